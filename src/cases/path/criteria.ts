// The grounds that a letter gives for a diagnosis, in the four categories of MSDiagnosis.
import { vocabulary } from "../../extraction/events/vocabulary.js";
import { evidenceAt } from "../../extraction/evidence.js";
import type { Letter } from "../../extraction/letter.js";
import { CATEGORIES, type Category } from "../../fields/annotation.js";
import type { Evidence } from "../../fields/values.js";
import { partAt } from "../../text/report.js";
import type { Sentence } from "../../text/sentences.js";
import { gapTo, type Span } from "../../text/spans.js";
import { termFinder } from "../../text/terms.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import { choice, list, readTable } from "../../text/word-list.js";

export interface Criterion {
  category: Category;
  evidence: Evidence;
}

const ROLES = [...CATEGORIES, "history-label", "symptoms-label", "signs-label", "other-label", "normal"] as const;
type Role = (typeof ROLES)[number];

/** What a label makes of the sentences under it. */
type Heading = Category | "plan" | "other";

/** In each category. A long letter tells of much else, and the nearest sentences are the likeliest grounds. */
const MOST = 4;
/** In characters, on either side of the diagnosis. */
const REACH = 4000;
/** In tokens. */
const LONGEST_LABEL = 6;

/**
 * The sentences around `diagnosis` and before `until` that report something, in text order. Normal findings and plans
 * are left out.
 */
export function criteriaIn(letter: Letter, diagnosis: Span, until = Infinity): Criterion[] {
  const gap = gapTo([diagnosis]);
  const found: Criterion[] = [];
  let heading: Heading = "other";
  const near = bodyOf(letter).filter((one) => gap(one) <= REACH && one.start < until);
  for (const sentence of near.flatMap((one) => splitAtStops(letter, one))) {
    const [label, statement] = splitLabel(sentence);
    const own = headingOf(letter, label);
    // A label alone on its line holds beyond a blank line.
    if (own || (sentence.line?.apart && statement.length > 0)) heading = own ?? "other";
    const category = categoryOf(letter, sentence, statement, heading);
    if (category) found.push({ category, evidence: evidenceAt(letter.reading, sentence) });
  }
  const nearest = found.toSorted((a, b) => gap(a.evidence) - gap(b.evidence));
  const kept = CATEGORIES.flatMap((category) => nearest.filter((one) => one.category === category).slice(0, MOST));
  return found.filter((one) => kept.includes(one));
}

const isColon = (token: Token): boolean => isMark(token, ":");

/** In sentences. */
const LONGEST_LETTERHEAD = 8;

/** Without margins, signatures and the letterhead: the first paragraph if that is short, else the first line. */
function bodyOf({ sentences }: Letter): Sentence[] {
  const body = sentences.slice(0, LONGEST_LETTERHEAD).findIndex(({ line }, index) => index > 0 && line?.apart);
  const head = body > 0 ? body : sentences[1]?.line ? 1 : 0;
  return sentences.filter(({ tokens, prose, section }, index) => {
    const isFrame = index < head || tokens.some((token) => has(token, "title"));
    return section?.kind !== "margin" && (prose || !isFrame || tokens.some(isColon));
  });
}

/** The rules read on after `8 kg.` or `Pol.`, which could be abbreviations. A quote had better end there. */
function splitAtStops({ reading: { text } }: Letter, sentence: Sentence): Sentence[] {
  const isLast = (token: Token, next: Token | undefined): boolean =>
    next !== undefined &&
    /^\.\s+\p{Lu}\p{Ll}*$/u.test(text.slice(token.end, next.end)) &&
    (has(token, "unit") || (/^\p{Lu}\p{Ll}{2}$/u.test(token.text) && token.roles.size === 0));
  return splitAfter(sentence.tokens, isLast).map((tokens, index) => ({
    ...{ ...sentence, tokens, line: index === 0 ? sentence.line : null },
    ...{ start: tokens[0]?.start ?? sentence.start, end: tokens.at(-1)?.end ?? sentence.end },
  }));
}

function splitAfter(tokens: Token[], isLast: (token: Token, next: Token | undefined) => boolean): Token[][] {
  const parts: Token[][] = [[]];
  for (const [at, token] of tokens.entries()) {
    parts.at(-1)?.push(token);
    if (isLast(token, tokens[at + 1])) parts.push([]);
  }
  return parts;
}

/** `Sonographie: 3 cm großer Herd` has both. A line that only names a heading or a date is all label. */
function splitLabel({ tokens, prose, line, section, end }: Sentence): [label: Token[], statement: Token[]] {
  const colon = tokens.slice(0, LONGEST_LABEL + 1).findIndex(isColon);
  if (colon >= 0) return [tokens.slice(0, colon), tokens.slice(colon + 1)];
  const isTitle = end <= (section?.heading?.end ?? 0) || (!prose && line && tokens.at(-1)?.kind === "date");
  return isTitle ? [tokens, []] : [[], tokens];
}

function headingOf(letter: Letter, label: Token[]): Heading | undefined {
  const roles = rolesIn(letter, label);
  if (roles.has("plan-label")) return "plan";
  if (roles.has("other-label")) return "other";
  return roles.has("tests") ? "tests" : CATEGORIES.find((one) => roles.has(`${one}-label`));
}

function categoryOf(letter: Letter, sentence: Sentence, statement: Token[], heading: Heading): Category | undefined {
  const clauses = splitAfter(statement, (token) => isMark(token, ","));
  const reported = clauses.filter((clause) => isReported(letter, clause));
  if (heading === "plan" || reported.length === 0) return undefined;
  const part = partAt(letter.report, sentence.start);
  // The sender's note is no result of the report, and its head and material are none either.
  if (letter.type === "pathology" && part !== "request") return part && part !== "material" ? "tests" : undefined;
  if (heading === "tests") return heading;
  const roles = rolesIn(letter, reported.flat());
  const worded = CATEGORIES.findLast((category) => roles.has(category));
  if (heading === "signs") {
    // `Befund` heads a radiologist's findings as well as those at the bedside.
    if (worded === "tests" || worded === "signs") return worded;
    return letter.type === "imaging" ? "tests" : heading;
  }
  return worded ?? (heading === "other" ? undefined : heading);
}

/** Whether the clause tells of something that was found. `Knoten ohne Rötung` does. */
function isReported(letter: Letter, clause: Token[]): boolean {
  const roles = rolesIn(letter, clause);
  const isDenied = (token: Token, at: number): boolean =>
    has(token, "healthy", "blank", "free", "ruled-out", "pending", "institution", "not") ||
    (has(token, "negation") && (at === 0 || token.text !== "ohne"));
  return (
    clause.some(({ kind }) => kind !== "date" && kind !== "mark") &&
    !clause.some(isDenied) &&
    !["normal", "plan", "advice"].some((role) => roles.has(role))
  );
}

/** The roles of `data/events/context.tsv` that mark what is still to come. */
const PLANS = ["plan", "advice", "plan-label"];

let findTerms: ((text: string) => { role: Role }[]) | undefined;

function rolesIn({ reading }: Letter, tokens: Token[]): Set<string> {
  if (tokens.length === 0) return new Set();
  findTerms ??= termFinder(
    readTable("cues/criteria").map((row) => ({ wordings: list(row, 1), meaning: { role: choice(row, 0, ROLES) } })),
  );
  const text = reading.text.slice(tokens[0]?.start, tokens.at(-1)?.end);
  const plans = vocabulary()
    .find(text)
    .filter(({ role, suits, value, isWeak }) => PLANS.includes(role) && !suits && !value && !isWeak);
  const roles = new Set<string>([...findTerms(text), ...plans].map(({ role }) => role));
  if (tokens.some((token) => has(token, "biopsy"))) roles.add("tests");
  if (tokens.some((token) => has(token, "relative"))) roles.add("history");
  return roles;
}

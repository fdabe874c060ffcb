import type { LineStart } from "../../text/lines.js";
import type { Sentence } from "../../text/sentences.js";
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { AssertedMention } from "../letter.js";
import { isUnknownName, tokensBefore, until } from "./neighbours.js";

/** Where a sentence stands in a list or a paragraph. */
export interface Context {
  /** Counts the sentences. */
  index: number;
  /** Counts the entries: a list item with its sub-lines, or a paragraph. */
  entry: number;
  /** The tumor that the entry was last about before this sentence. */
  topic: AssertedMention | null;
  /** Markers, indentation or a wrapped line put the sentence under the entry's first line. */
  nested: boolean;
  previous: Sentence | undefined;
}

export function contextsOf(
  sentences: Sentence[],
  mentionAt: ReadonlyMap<Token, AssertedMention>,
): Map<Sentence, Context> {
  const contexts = new Map<Sentence, Context>();
  let entry = 0;
  let head: LineStart | null = null;
  let topic: AssertedMention | null = null;
  let nested = false;
  let endsOnTumor = false;
  for (const [index, sentence] of sentences.entries()) {
    const { line, tokens } = sentence;
    const named = tokens.map((token) => mentionAt.get(token)).filter(isNamedTumor);
    if (line) {
      nested =
        head !== null &&
        topic !== null &&
        !line.apart &&
        (isUnder(line, head) || (endsOnTumor && named.length === 0 && mayBeWrapped(line, tokens)));
      const goesOn = nested || (topic !== null && (line.apart ? resumes(sentence) : addsDetail(sentence, mentionAt)));
      if (!goesOn) [entry, head, topic] = [entry + 1, line, null];
    }
    if (!nested && opensWithDisease(tokens)) topic = null;
    contexts.set(sentence, { index, entry, topic, nested, previous: sentences[index - 1] });
    topic = named.filter(isSpokenOf).at(nested || sentence.prose ? -1 : 0) ?? topic;
    endsOnTumor = named.length > 0;
    const lastClause = tokens.slice(tokens.findLastIndex((token) => isMark(token, ",")) + 1);
    if (!nested && opensWithDisease(lastClause) && !lastClause.some(({ kind }) => kind === "mention")) topic = null;
  }
  return contexts;
}

export function isNamedTumor(mention: AssertedMention | undefined): boolean {
  return mention?.status === "affirmed" && (mention.kind === "entity" || mention.kind === "tumor");
}

/** `… und gehört nicht zum Nierenkarzinom` leaves the subject as it was. */
function isSpokenOf(mention: AssertedMention | undefined): boolean {
  const [not, article] = mention ? tokensBefore(mention, 2) : [];
  return !(has(not, "not") && has(article, "definite", "preposition"));
}

function opensWithDisease(tokens: Token[]): boolean {
  return has(
    tokens.find((token) => token.kind !== "date" && !has(token, "known") && !isLowerCase(token)),
    "disease",
  );
}

/** The rest of a full line, unless it begins as an entry does. */
function mayBeWrapped(line: LineStart, tokens: Token[]): boolean {
  const beginsEntry = opensWithDisease(tokens) || has(tokens[0], "known", "suspicion");
  return line.afterFull && line.marker === null && !beginsEntry;
}

function isUnder(line: LineStart, head: LineStart): boolean {
  if (line.indent > head.indent + 1) return true;
  return line.marker !== head.marker && line.marker !== "#" && line.indent >= head.indent;
}

/** After a blank line or a heading, only the tumor's own data carry its entry on. */
function resumes({ tokens }: Sentence): boolean {
  const [first, second] = tokens;
  const isStage = until(tokens, ({ kind }) => kind === "mention")
    .slice(0, 4)
    .some(({ kind }) => kind === "stage");
  const isField =
    has(first, "detail") &&
    isMark(second, ":") &&
    !has(first, "heading") &&
    !/diagnose|anamnese|geschichte|befund/i.test(first?.text ?? "");
  return (
    isStage ||
    isField ||
    has(first, "first-diagnosis", "biopsy") ||
    (first?.kind === "date" && has(second, "first-diagnosis"))
  );
}

/** In a list without levels: whether a line tells more of the diagnosis above it, rather than naming the next. */
function addsDetail({ tokens, prose, line }: Sentence, mentionAt: ReadonlyMap<Token, AssertedMention>): boolean {
  if (prose) return true;
  for (const token of tokens) {
    const mention = mentionAt.get(token);
    if (mention) return !isNamedTumor(mention) || (mention.coding.doubts.includes("site-unknown") && !line?.marker);
    if (token.kind === "stage") return true;
    if (has(token, "first-diagnosis", "biopsy", "tumor-therapy", "therapy", "course", "examination", "detail"))
      return true;
    if (has(token, "disease") || isUnknownName(token)) return false;
  }
  return true;
}

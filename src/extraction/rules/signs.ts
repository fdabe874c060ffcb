// The signs of whether something that the text states (a date, a stage, a side, a site) belongs to a mention of a tumor.
import type { Coding } from "../../oncology/mention.js";
import type { Side } from "../../oncology/side.js";
import type { Role } from "../../text/cue-lists.js";
import { oncePer } from "../../text/remember.js";
import { partAt, specimensAt } from "../../text/report.js";
import { countWhile, type Span } from "../../text/spans.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { AssertedMention, Letter, TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isStrange, isUnknownName, openingOf, REACH, tokensAfter, tokensBefore } from "./neighbours.js";

/** What something may belong to. A word's first role in this list is its name in a sign. */
// biome-ignore format: a word list
const OWNERS: Role[] = [
  "first-diagnosis", "diagnosis", "course", "later-state", "biopsy", "tumor-therapy", "therapy", "endoscopy", "examination", "herald", "disease",
];
// biome-ignore format: a word list
const OTHER_ROLES: Role[] = [
  "proof", "known", "negation", "not", "suspicion", "relative", "pending", "incidental", "further-tumor", "spread-to", "origin", "since", "until",
  "each", "link", "turn", "and", "verb", "left", "right", "both", "lesion", "place", "healthy", "free", "unit", "history", "indefinite", "definite", "preposition", "detail",
];
const MARKS: Record<string, string> = {
  ",": "comma",
  ";": "comma",
  ":": "colon",
  "(": "opening bracket",
  ")": "closing bracket",
  "?": "question mark",
};

/** A tumor that something may be linked to. */
export interface LinkTarget {
  coding: Coding;
  /** All that speak of it, in text order: a bare `Karzinom` and a suspicion that came true too. */
  mentions: AssertedMention[];
  /** Where one wording names the tumors of both sides. */
  side?: Side | undefined;
}

/** Whether a mention speaks of the tumor that the signs are about. */
export type IsOwn = (mention: AssertedMention) => boolean;

/** Empty if there is none. All tokens of one word share their set of roles. */
const namingRole = oncePer((roles: Token["roles"]) => [...OWNERS, ...OTHER_ROLES].find((one) => roles.has(one)) ?? "");

/** The kind of word, as a sign names it. */
function kindOf(letter: Letter, token: Token | undefined, isOwn: IsOwn): string {
  if (!token) return "nothing";
  const mention = letter.mentionAt.get(token);
  if (mention) {
    if (isOwn(mention)) return has(token, "course") ? "its recurrence" : "this tumor";
    if (mention.kind === "metastasis" || has(token, "course")) return "course";
    return isNamedTumor(mention) ? "other tumor" : mention.status === "affirmed" ? "mass" : "tumor set aside";
  }
  if (token.kind === "mark") return MARKS[token.text] ?? "dash";
  if (token.kind === "stage") return /^[yr]/.test(token.text) ? "later stage" : "stage";
  if (token.kind !== "word") return token.kind;
  if (/transformation/i.test(token.text)) return "transformation";
  const role = namingRole(token.roles);
  if (role === "left" || role === "right" || role === "both") return "side";
  return role || (isStrange(token) || (isUnknownName(token) && !token.glued) ? "unknown name" : "word");
}

const OWNER_KINDS = new Set([
  ...OWNERS,
  "transformation",
  "this tumor",
  "its recurrence",
  "other tumor",
  "mass",
  "tumor set aside",
  "date",
]);

/** Kinds that stand in every other clause. */
const SMALL = /^(?:definite|indefinite|preposition|number|verb|and|side|dash|colon|comma|unknown name|.* bracket)$/;

interface Neighbour extends TokenPosition {
  kind: string;
  /** Its kind, and what parts it from where the search began. */
  name: string;
}

/** The nearest thing on one side that something may belong to. Closed brackets on the left are passed over. */
export function neighbourOf(
  letter: Letter,
  { sentence, at: from }: TokenPosition,
  step: 1 | -1,
  isOwn: IsOwn,
): Neighbour {
  const { tokens } = sentence;
  const passed = new Set<string>();
  let [at, kind] = [from + step, "nothing"];
  for (; tokens[at] && Math.abs(at - from) < REACH; at += step) {
    const here = kindOf(letter, tokens[at], isOwn);
    if (OWNER_KINDS.has(here)) {
      kind = here;
      break;
    }
    if (step === -1 && isMark(tokens[at], ")")) at = openingOf(tokens, at);
    else passed.add(here);
  }
  const isParted =
    passed.has("comma") || (step === 1 && (passed.has("closing bracket") || passed.has("opening bracket")));
  const beyond = isParted ? "a comma" : ["link", "and", "verb", "unknown name"].find((one) => passed.has(one));
  return { sentence, at, kind, name: beyond ? `${kind} beyond ${beyond}` : kind };
}

/** Few kinds, so that each is met often. */
function roughly({ kind, name }: Neighbour): string {
  const isFar = name.endsWith("a comma");
  if (kind === "this tumor") return isFar ? "this tumor, further off" : kind;
  if (isFar || kind === "nothing" || kind === "date") return "nothing";
  return /diagnosis|biopsy|endoscopy/.test(kind)
    ? "proof"
    : /examination|mass|herald/.test(kind)
      ? "finding"
      : "something else";
}

/** The tokens between the commas around a position. */
export function clauseAround(position: TokenPosition): Token[] {
  const isBorder = (token: Token): boolean => isMark(token, ",;");
  const [before, after] = [tokensBefore(position), tokensAfter(position)];
  const end = after.findIndex(isBorder);
  return [...before.slice(before.findLastIndex(isBorder) + 1), ...after.slice(0, end < 0 ? undefined : end)];
}

export function kindsIn(letter: Letter, tokens: Token[], isOwn: IsOwn): string[] {
  return [...new Set(tokens.map((token) => kindOf(letter, token, isOwn)))].filter((kind) => kind !== "word");
}

/** Of mentions in text order, the one that something most likely stands with: in its sentence, else the last before it. */
export function nearestOf(mentions: AssertedMention[], item: TokenPosition & Span): AssertedMention | undefined {
  const next = countWhile(mentions, ({ head }) => head.start <= item.start);
  const [before, after] = [mentions[next - 1], mentions[next]];
  if (after?.sentence !== item.sentence) return before ?? after;
  return before?.sentence === item.sentence && item.at - before.at <= 2 * (after.at - item.at) ? before : after;
}

/** In sentences. Of a longer way between two places, only the end near the item is read. */
const MOST_PASSED = 8;

const bucket = (count: number, limits: number[]): string => {
  const limit = limits.find((one) => count <= one);
  return limit === undefined ? "more" : `up to ${limit}`;
};

export function linkSigns(
  letter: Letter,
  item: TokenPosition & Span,
  mention: AssertedMention,
  isOwn: IsOwn,
): string[] {
  const { contexts, sentences, report } = letter;
  const [here, there] = [contexts.get(item.sentence), contexts.get(mention.sentence)];
  const distance = (here?.index ?? 0) - (there?.index ?? 0);
  const order = item.start < mention.head.start ? "before" : "after";
  const style = item.sentence.prose ? "prose" : "list";
  const where =
    distance === 0
      ? order
      : order === "before"
        ? "above"
        : here?.entry === there?.entry
          ? "below in its entry"
          : "below";
  const kinds = (tokens: Token[]): string[] => kindsIn(letter, tokens, isOwn);

  const [left, right] = [neighbourOf(letter, item, -1, isOwn), neighbourOf(letter, item, 1, isOwn)];
  const signs = [
    where,
    `${where}, ${style}`,
    `${where}: ${mention.kind}, ${mention.assertion}`,
    `left is ${left.name}`,
    `right is ${right.name}`,
    `follows ${kindOf(letter, item.sentence.tokens[item.at - 1], isOwn)}`,
    `left is ${left.name}, right is ${right.name}`,
    `roughly: left ${roughly(left)}`,
    `roughly: right ${roughly(right)}`,
    `roughly: left ${roughly(left)}, right ${roughly(right)}`,
    `roughly, ${where}: left ${roughly(left)}, right ${roughly(right)}`,
    ...(roughly(left) === "proof"
      ? [`roughly: left proof, then ${roughly(neighbourOf(letter, left, -1, isOwn))}`]
      : []),
    ...(roughly(right) === "proof"
      ? [`roughly: right proof, then ${roughly(neighbourOf(letter, right, 1, isOwn))}`]
      : []),
    `${style}: precedes ${kindOf(letter, item.sentence.tokens[item.at + 1], isOwn)}`,
    ...kinds(clauseAround(item))
      .filter((kind) => !SMALL.test(kind))
      .map((kind) => `clause has ${kind}`),
  ];
  if (left.kind !== "nothing") signs.push(`left is ${left.kind}, then ${neighbourOf(letter, left, -1, isOwn).name}`);
  if (right.kind !== "nothing")
    signs.push(`${style}: right is ${right.name}, then ${neighbourOf(letter, right, 1, isOwn).name}`);

  if (distance === 0) {
    const [from, to] = [Math.min(item.at, mention.at), Math.max(item.at, mention.at)];
    const between = item.sentence.tokens
      .slice(from + 1, Math.min(to, from + 3 * REACH))
      .filter(({ start, end }) => start < mention.start || end > mention.end);
    const [governor, follower] = [neighbourOf(letter, mention, -1, isOwn), neighbourOf(letter, mention, 1, isOwn)];
    signs.push(
      `${order}, ${style}: ${bucket(between.length, [0, 1, 3, 6, 12, 24])} words away`,
      `${order}: left of the tumor is ${governor.name}`,
      `${order}, ${style}: right of the tumor is ${follower.name}`,
      ...kinds(between).flatMap((kind) => [`between is ${kind}`, `${order}, ${style}: between is ${kind}`]),
      ...kinds(clauseAround(mention))
        .filter((kind) => OWNER_KINDS.has(kind))
        .map((kind) => `${order}: the tumor's clause has ${kind}`),
    );
  } else {
    const index = here?.index ?? 0;
    const passed = Math.min(Math.abs(distance) - 1, MOST_PASSED);
    const way = distance > 0 ? sentences.slice(index - passed, index) : sentences.slice(index + 1, index + 1 + passed);
    const [rest, lead] =
      distance > 0 ? [tokensAfter(mention), tokensBefore(item)] : [tokensAfter(item), tokensBefore(mention)];
    const between = [...rest, ...way.flatMap(({ tokens }) => tokens.slice(0, REACH)), ...lead];
    signs.push(
      `${where}, ${style}: ${bucket(Math.abs(distance), [1, 2, 4, 8])} sentences away`,
      `${where}: the topic is ${here?.topic ? (isOwn(here.topic) ? "this tumor" : "another tumor") : "open"}`,
      ...(here?.nested ? [`${where}: nested`] : []),
      ...kinds(between)
        .filter((kind) => /other tumor|disease|course|date|mass/.test(kind))
        .map((kind) => `on the way is ${kind}`),
      ...(distance === -1
        ? kinds(clauseAround(mention))
            .filter((kind) => !SMALL.test(kind))
            .map((kind) => `just above: the tumor's clause has ${kind}`)
        : []),
      `other sentence: the text names ${letter.hasOneCancer ? "one cancer" : "several cancers"}`,
    );
  }

  const [part, ownPart] = [partAt(report, item.start), partAt(report, mention.start)];
  const [numbers, ownNumbers] = [specimensAt(report, item.start), specimensAt(report, mention.start)];
  if (ownPart)
    signs.push(`${report.type}: in the ${part ?? "head"}`, `in the ${part ?? "head"}, the tumor in the ${ownPart}`);
  if (numbers.length > 0 && ownNumbers.length > 0)
    signs.push(numbers.some((one) => ownNumbers.includes(one)) ? "same specimen" : "other specimen");
  return signs;
}

// Answers a free question: search, have the model check the best passages, and have it read on only if none answers.
import { cross, max, sum } from "d3-array";
import { plainWords } from "../oncology/lexicon/stem.js";
import type { Span } from "../text/spans.js";
import { chanceOfAnswer, chanceOfConflict, findWords, type Reader, suggestTerms } from "./reader.js";
import { holds, type Passage, type RecordText, type Statement, textOf, toQuote, unreadIn } from "./record.js";
import { asksAboutOthers, isOfRelative } from "./relatives.js";
import { type Quote, type Reply, toReply } from "./reply.js";
import { passagesFor, search, take } from "./search.js";
import { searchTerms, wordsNamed } from "./search-terms.js";

/** In passages. */
const [MOST_CHECKED, MOST_QUOTED, MOST_RELATED] = [8, 4, 3];
/** In characters: what the model reads at once, and in all unless it is told to read the whole record. */
const [PART, MOST_READ] = [1000, 15_000];
/**
 * The least chance of an answer. A small model doubts a plain denial such as `Nichtraucher`, and yet takes any date for
 * the one in question. So a passage needs little if it names all that the question names, and much if it does not.
 */
const LEAST_CHANCE = { all: 0.15, some: 0.85, none: 0.95 };
/** Enough to look closer. */
export const LIKELY = 0.3;
const CONFLICTING = 0.7;

interface Verified {
  passage: Passage;
  words: Span | null;
}

interface Checked {
  found: Verified[];
  /** Where the model wrote something that does not stand in the passage. */
  unusable: Passage[];
  /** What does not count, although it has words of the question or the model half takes it for an answer. */
  related: { passage: Passage; rank: number }[];
}

export async function answerQuestion(
  reader: Reader,
  record: RecordText,
  question: string,
  { whole = false } = {},
): Promise<Reply> {
  let scores = search(record, searchTerms(question));
  const best = take(passagesFor(scores.keys()), MOST_CHECKED);
  const checked: Checked = { found: [], unusable: [], related: [] };
  const { found, unusable } = checked;
  await verify(reader, best, question, checked);
  // Where the record is too long to be read through, the model's own synonyms get a try.
  if (found.length === 0 && sum(partsOf(record), ({ start, end }) => end - start) > MOST_READ) {
    scores = search(record, searchTerms(`${question} ${await suggestTerms(reader, question)}`));
    const unchecked = [...scores.keys()].filter((statement) => !best.some((passage) => holds(passage, statement)));
    await verify(reader, take(passagesFor(unchecked), MOST_CHECKED), question, checked);
  }
  const unreached = found.length > 0 ? [] : await readOn(reader, record, question, scores, whole, checked);
  const conflict = await findConflict(reader, found, question);
  const shown = conflict ? [...conflict, ...found.filter((one) => !conflict.includes(one))] : found;
  const quotes = shown.map(({ passage, words }) => toQuote(passage, words));
  const unread = [...record.unread, ...unreadIn(unreached, "not-reached"), ...unreadIn(unusable, "unusable-answer")];
  return toReply({ question, unread, related: closest(checked.related) }, quotes, conflict !== undefined);
}

function closest(related: Checked["related"]): Quote[] {
  const kept: Passage[] = [];
  for (const { passage } of related.toSorted((a, b) => b.rank - a.rank))
    if (!kept.some((one) => holds(one, passage))) kept.push(passage);
  return kept.slice(0, MOST_RELATED).map((passage) => toQuote(passage, null));
}

/** Adds the passages that answer, the likeliest first. One from which the model then misquotes does not count. */
async function verify(
  reader: Reader,
  passages: Passage[],
  question: string,
  { found, unusable, related }: Checked,
): Promise<void> {
  const passed: { passage: Passage; chance: number }[] = [];
  for (const passage of passages) {
    const chance = await chanceOfAnswer(reader, passage, question);
    const named = wordsNamed(question, textOf(passage));
    if (chance >= LEAST_CHANCE[named]) passed.push({ passage, chance });
    else if (named !== "none" || chance >= LIKELY) related.push({ passage, rank: chance - LEAST_CHANCE[named] });
  }
  for (const { passage } of passed.sort((a, b) => b.chance - a.chance)) {
    if (found.length === MOST_QUOTED) break;
    const words = await findWords(reader, passage, question);
    if (words === "unusable") unusable.push(passage);
    else if (!asksAboutOthers(question) && isOfRelative(passage, words ?? passage)) related.push({ passage, rank: 0 });
    // Neighbouring passages share statements.
    else if (!found.some((one) => holds(one.passage, { ...passage, ...words }))) found.push({ passage, words });
  }
}

/**
 * The search knows only some synonyms, so "not documented" is said only after the model has read everything.
 * Gives the parts that it did not reach.
 */
async function readOn(
  reader: Reader,
  record: RecordText,
  question: string,
  scores: Map<Statement, number>,
  whole: boolean,
  checked: Checked,
): Promise<Passage[]> {
  const parts = partsOf(record)
    .map((part) => ({ ...part, score: max(part.statements, (one) => scores.get(one)) ?? 0 }))
    .sort((a, b) => b.score - a.score);
  const unreached: Passage[] = [];
  let read = 0;
  for (const part of parts) {
    read += part.end - part.start;
    if (checked.found.length === MOST_QUOTED || (read > MOST_READ && !whole)) unreached.push(part);
    else if ((await chanceOfAnswer(reader, part, question)) >= LIKELY)
      await verify(reader, [...passagesFor(part.statements)], question, checked);
  }
  return unreached;
}

function partsOf({ documents }: RecordText): (Passage & { statements: Statement[] })[] {
  const parts: ReturnType<typeof partsOf> = [];
  for (const statement of documents.flatMap(({ statements }) => statements)) {
    const { document, start, end } = statement;
    const last = parts.at(-1);
    if (last?.document === document && end - last.start <= PART) {
      last.end = end;
      last.statements.push(statement);
    } else parts.push({ document, start, end, statements: [statement] });
  }
  return parts;
}

/** The first two that contradict each other. The model is not asked about two that answer in the same words. */
async function findConflict(reader: Reader, found: Verified[], question: string): Promise<Verified[] | undefined> {
  const wordsOf = ({ passage, words }: Verified): string => plainWords(textOf({ ...passage, ...words }));
  for (const [a, b] of cross(found, found)) {
    if (found.indexOf(a) >= found.indexOf(b) || wordsOf(a) === wordsOf(b)) continue;
    if ((await chanceOfConflict(reader, [a.passage, b.passage], question)) >= CONFLICTING) return [a, b];
  }
  return undefined;
}

// Answers a free question: search, have the model check the best passages, and have it read on only if none answers.
import { cross, max, sum } from "d3-array";
import { plainWords } from "../oncology/lexicon/stem.js";
import type { Span } from "../text/spans.js";
import { chanceOfAnswer, chanceOfConflict, findWords, type Reader, suggestTerms } from "./reader.js";
import { holds, type Passage, type RecordText, type Statement, textOf, toQuote, unreadIn } from "./record.js";
import { type Reply, toReply, type Unread } from "./reply.js";
import { passagesFor, search, take } from "./search.js";
import { searchTerms, wordsNamed } from "./search-terms.js";

/** In passages. */
const [MOST_CHECKED, MOST_QUOTED] = [8, 4];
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

export async function answerQuestion(
  reader: Reader,
  record: RecordText,
  question: string,
  { whole = false } = {},
): Promise<Reply> {
  let scores = search(record, searchTerms(question));
  const best = take(passagesFor(scores.keys()), MOST_CHECKED);
  let found = await verify(reader, best, question);
  // Where the record is too long to be read through, the model's own synonyms get a try.
  if (found.length === 0 && sum(partsOf(record), ({ start, end }) => end - start) > MOST_READ) {
    scores = search(record, searchTerms(`${question} ${await suggestTerms(reader, question)}`));
    const unchecked = [...scores.keys()].filter((statement) => !best.some((passage) => holds(passage, statement)));
    found = await verify(reader, take(passagesFor(unchecked), MOST_CHECKED), question);
  }
  const further = found.length > 0 ? { found, unread: [] } : await readOn(reader, record, question, scores, whole);
  const conflict = await findConflict(reader, further.found, question);
  const shown = conflict ? [...conflict, ...further.found.filter((one) => !conflict.includes(one))] : further.found;
  const quotes = shown.map(({ passage, words }) => toQuote(passage, words));
  return toReply(question, quotes, [...record.unread, ...further.unread], conflict !== undefined);
}

async function verify(reader: Reader, passages: Passage[], question: string): Promise<Verified[]> {
  const passed: { passage: Passage; chance: number }[] = [];
  for (const passage of passages) {
    const chance = await chanceOfAnswer(reader, passage, question);
    if (chance >= LEAST_CHANCE[wordsNamed(question, textOf(passage))]) passed.push({ passage, chance });
  }
  const found: Verified[] = [];
  for (const { passage } of passed.sort((a, b) => b.chance - a.chance).slice(0, MOST_QUOTED)) {
    const words = await findWords(reader, passage, question);
    // Neighbouring passages share statements.
    if (!found.some((one) => holds(one.passage, { ...passage, ...words }))) found.push({ passage, words });
  }
  return found;
}

/** The search knows only some synonyms, so "not documented" is said only after the model has read everything. */
async function readOn(
  reader: Reader,
  record: RecordText,
  question: string,
  scores: Map<Statement, number>,
  whole: boolean,
): Promise<{ found: Verified[]; unread: Unread[] }> {
  const parts = partsOf(record)
    .map((part) => ({ ...part, score: max(part.statements, (one) => scores.get(one)) ?? 0 }))
    .sort((a, b) => b.score - a.score);
  const found: Verified[] = [];
  const unreached: Passage[] = [];
  let read = 0;
  for (const part of parts) {
    read += part.end - part.start;
    if (found.length >= MOST_QUOTED || (read > MOST_READ && !whole)) unreached.push(part);
    else if ((await chanceOfAnswer(reader, part, question)) >= LIKELY)
      found.push(...(await verify(reader, [...passagesFor(part.statements)], question)));
  }
  return { found: found.slice(0, MOST_QUOTED), unread: unreadIn(unreached, "not-reached") };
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

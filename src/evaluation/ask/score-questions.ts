// Scores `ask` on questions whose answers are labelled.
import { mean } from "d3-array";
import { answerQuestion } from "../../ask/answer.js";
import { LONGEST_QUESTION, type Quote, type Reply } from "../../ask/reply.js";
import { TumordokuError } from "../../errors.js";
import { parseJsonLines } from "../../files/json-lines.js";
import { list, object, STRING, shape, TEXT } from "../../files/json-shape.js";
import { RETRY, readBytes } from "../../files/read-file.js";
import { plainWords } from "../../oncology/lexicon/stem.js";
import { isPartialDate } from "../../text/partial-date.js";
import { type Cost, noCost } from "../bench.js";
import { estimate, type Share } from "../statistics.js";
import { runTrial, type TrialOptions } from "./trial.js";

const EXPECTED = ["answer", "not documented", "conflict"] as const;

interface LabelledQuestion {
  question: string;
  expect: (typeof EXPECTED)[number];
  /** The words that a right quote holds. An answer needs one of them, and a conflict all. */
  quotes: { document: string; text: string }[];
}

interface Row {
  patient: string;
  documents: { id: string; date?: string | null; text: string }[];
  questions: LabelledQuestion[];
}

const isRow = shape<Row>(
  object({
    patient: STRING,
    documents: list(object({ id: STRING, text: STRING }, { date: TEXT })),
    questions: list(
      object({
        question: { ...STRING, minLength: 1, maxLength: LONGEST_QUESTION },
        expect: { enum: EXPECTED },
        quotes: list(object({ document: STRING, text: { ...STRING, minLength: 1 } })),
      }),
    ),
  }),
);

export interface JudgedQuestion extends LabelledQuestion {
  patient: string;
  reply: Reply;
  /** How many of the reply's quotes stand in their document, letter for letter. */
  standing: number;
}

export interface QuestionScores {
  run: number;
  model: string;
  scores: Record<keyof typeof MEASURES | "quotesInText", Share>;
  /** In characters. Longer quotes would make every score easier. */
  meanQuoteLength: number | null;
  cost: Cost;
  questions: JudgedQuestion[];
}

const shows = (quotes: Quote[], { document, text }: LabelledQuestion["quotes"][number]): boolean =>
  quotes.some((quote) => quote.document.file === document && plainWords(quote.text).includes(plainWords(text)));
const showsBoth = ({ quotes, reply }: JudgedQuestion): boolean => quotes.every((one) => shows(reply.quotes, one));

/** Each is a share of the questions that expect one thing. */
const MEASURES = {
  rightQuote: ["answer", ({ quotes, reply }) => quotes.some((one) => shows(reply.quotes, one))],
  rightFirstQuote: ["answer", ({ quotes, reply }) => quotes.some((one) => shows(reply.quotes.slice(0, 1), one))],
  rightOrRelated: [
    "answer",
    ({ quotes, reply }) => quotes.some((one) => shows([...reply.quotes, ...reply.related], one)),
  ],
  wronglyNotDocumented: ["answer", ({ reply }) => reply.status === "not-documented"],
  wronglyConflict: ["answer", ({ reply }) => reply.status === "conflict"],
  notDocumented: ["not documented", ({ reply }) => reply.status === "not-documented"],
  unclear: ["not documented", ({ reply }) => reply.status === "unclear"],
  bothQuotes: ["conflict", showsBoth],
  calledConflict: ["conflict", (judged) => showsBoth(judged) && judged.reply.status === "conflict"],
} satisfies Record<string, [LabelledQuestion["expect"], (judged: JudgedQuestion) => boolean]>;

export async function scoreQuestions(
  file: string,
  options: TrialOptions & { whole?: boolean } = {},
): Promise<QuestionScores> {
  const [patients, cost, whole] = [await readPatients(file), noCost(), options.whole ?? false];
  const request = { command: "score questions", file, patients, settings: { whole } };
  const { results, ...run } = await runTrial(request, options, async (row, record, readerFor) => {
    const judged: JudgedQuestion[] = [];
    const stands = ({ document, text }: Quote): boolean => row.documents[document.id]?.text.includes(text) ?? false;
    for (const labelled of row.questions) {
      const reply = await answerQuestion(readerFor(cost), record, labelled.question, { whole });
      judged.push({ patient: row.patient, ...labelled, reply, standing: reply.quotes.filter(stands).length });
    }
    return judged;
  });
  const questions = results.flat();
  const shares = Object.entries(MEASURES).map(([name, [expect, isSo]]) => {
    const among = questions.filter((one) => one.expect === expect);
    return [name, estimate(among.map((one) => ({ cluster: one.patient, count: Number(isSo(one)), of: 1 })))];
  });
  const quotesInText = estimate(
    questions.map(({ patient, standing, reply }) => ({ cluster: patient, count: standing, of: reply.quotes.length })),
  );
  const meanQuoteLength = mean(questions.flatMap(({ reply }) => reply.quotes.map(({ text }) => text.length))) ?? null;
  return { ...run, scores: { ...Object.fromEntries(shares), quotesInText }, meanQuoteLength, cost, questions };
}

async function readPatients(path: string) {
  const lines = parseJsonLines(path, await readBytes(path));
  if (lines.length === 0) throw new TumordokuError(`${path} holds no patient. Name another file.`);
  return lines.map((line) => {
    const refuse = (problem: string): never => {
      throw new TumordokuError(`Line ${line.row} of ${path} is invalid: ${problem}. Correct it, ${RETRY}`);
    };
    if ("problem" in line) return refuse(`it ${line.problem}`);
    const { value, row } = line;
    if (!isRow(value)) return refuse(`${isRow.errors?.[0]?.instancePath || "it"} ${isRow.errors?.[0]?.message}`);
    const { patient, documents, questions } = value;
    if (documents.some(({ date }) => date && !isPartialDate(date))) refuse("a date is not like 2019-03-12");
    for (const [at, { expect, quotes }] of questions.entries()) {
      const isEnough = { answer: quotes.length > 0, conflict: quotes.length > 1, "not documented": !quotes[0] }[expect];
      if (!isEnough) refuse(`the quotes of question ${at + 1} do not fit what it expects`);
      const stands = ({ document, text }: (typeof quotes)[number]): boolean =>
        documents.some(({ id, text: whole }) => id === document && plainWords(whole).includes(plainWords(text)));
      if (!quotes.every(stands)) refuse(`a quote of question ${at + 1} does not stand in its document`);
    }
    const annotation = { tumors: [], optional: [] };
    return {
      ...{ patient, questions },
      documents: documents.map(({ id, date, text }) => ({
        source: { id, path, row, patient },
        text,
        date,
        annotation,
      })),
    };
  });
}

// Checks that the processor time to read a text grows no faster than its length.

import { parseArgs } from "node:util";
import { DocumentReader } from "../../dist/documents/reader.js";
import type { Draft } from "../../dist/extraction/draft.js";
import { readByRules } from "../../dist/extraction/draft.js";
import { findWording } from "../../dist/extraction/evidence.js";
import { dateCandidates } from "../../dist/extraction/guided/candidates.js";
import { holds, occurrences } from "../../dist/extraction/guided/excerpt.js";
import { tumorExcerpt } from "../../dist/extraction/guided/passages.js";
import { dateBaseline } from "../../dist/extraction/paper/first-diagnosis.js";
import { parseCode, parseDate, parseDiagnoses } from "../../dist/extraction/paper/parsers.js";
import { toGbnf } from "../../dist/model/gguf/grammar.js";
import { diagnosisPassages } from "../../dist/text/passages.js";
import type { Line, Reading } from "../../dist/text/reading.js";
import { LONG_INPUTS, type TextOfLength, tuningTexts } from "./long-inputs.js";
import { cpuTime } from "./resources.js";

const { values } = parseArgs({
  options: {
    small: { type: "string", default: "25000" },
    large: { type: "string", default: "200000" },
    only: { type: "string", default: "" },
  },
});
const [small, large] = [Number(values.small), Number(values.large)];
const inputs = Object.entries(LONG_INPUTS).filter(([name]) => name.includes(values.only));
if (!(small > 0 && large >= 4 * small) || inputs.length === 0) {
  console.error(
    "Usage: node dist-scripts/bench/long-lines.js [--small N] [--large 4N OR MORE] [--only PART-OF-A-NAME]",
  );
  process.exit(2);
}

/** How much faster than the length the time may grow, since a larger heap is slower to collect. */
const TOLERANCE = 2.5;
/** In milliseconds. A shorter time is mostly noise, and counts as this. */
const SHORTEST = 5;
const ATTEMPTS = 3;
const STAGES = ["reader", "rules", "guided", "paper"] as const;

type Stage = (typeof STAGES)[number];

interface Growth {
  stage: Stage;
  /** In milliseconds, for the large text. */
  time: number;
  growth: number;
}

const reader = new DocumentReader({ maxCharacters: 2 * large });

/** One line for each of the text's, as a PDF has them. */
const linesOf = (text: string): Line[] =>
  [...text.matchAll(/.+/g)].map(({ 0: line, index }) => ({
    start: index,
    end: index + line.length,
    page: 1,
    box: [0, 0, 0, 0],
  }));

function prepareGuided(reading: Reading, findings: Draft): void {
  const excerpt = tumorExcerpt(reading, findings);
  const shown = findings.dates.filter((date) => holds(excerpt, date));
  for (const { mentions } of findings.tumors) dateCandidates(reading.text, shown, mentions);
  occurrences(excerpt, "Melanom");
  toGbnf({ kind: "span", text: excerpt.text, most: 8, none: "keine" });
}

function preparePaper(reading: Reading): void {
  const { text } = reading;
  diagnosisPassages(reading);
  findWording(text, { start: 0, end: text.length }, "Seminom");
  dateBaseline(text, "Seminom");
  for (const parse of [parseDiagnoses, parseCode, parseDate]) parse(text);
}

/** Milliseconds by stage. */
async function measure(text: string): Promise<Record<Stage, number>> {
  const read = await cpuTime(() => reader.read({ format: "snippet", bytes: Buffer.from(text) }, "The text"));
  const reading = { ...read.result, lines: linesOf(read.result.text) };
  const rules = await cpuTime(() => readByRules(reading));
  const guided = await cpuTime(() => prepareGuided(reading, rules.result));
  const paper = await cpuTime(() => preparePaper(reading));
  return { reader: read.ms, rules: rules.ms, guided: guided.ms, paper: paper.ms };
}

/** A stage counts as superlinear only if it is so in each attempt. */
async function growthOf(textOf: TextOfLength): Promise<Growth[]> {
  const stages = new Map<Stage, Growth>();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const [short, long] = [await measure(textOf(small)), await measure(textOf(large))];
    for (const stage of STAGES) {
      const growth = long[stage] / Math.max(SHORTEST, short[stage]);
      if (growth < (stages.get(stage)?.growth ?? Infinity)) stages.set(stage, { stage, time: long[stage], growth });
    }
    if (![...stages.values()].some(isSuperlinear)) break;
  }
  return [...stages.values()];
}

const isSuperlinear = ({ growth }: Growth) => growth > (TOLERANCE * large) / small;

await measure(tuningTexts(small));
console.log(`CPU time at ${large} characters, and its growth from ${small}. Linear growth is x${large / small}.`);
for (const [name, textOf] of inputs) {
  const stages = await growthOf(textOf);
  const cells = stages.map(({ stage, time, growth }) => `${stage} ${time.toFixed(0)} ms x${growth.toFixed(1)}`);
  const verdict = stages.some(isSuperlinear) ? "SUPERLINEAR" : "";
  console.log(`${name.padEnd(36)}${cells.map((cell) => cell.padEnd(23)).join("")}${verdict}`.trimEnd());
  if (verdict) process.exitCode = 1;
}
reader.close();

// Compares what the rules find in texts of fixtures/tuning.jsonl with what they find in simulated scans of them.
// node scripts/measure-ocr.js [--from 0] [--count 15] [--kind letter] [--qualities clean,fine,fax] [--show]
// The recognition was tuned on rows below 700; the figures in docs/measurements/inputs.md are from later rows.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { DocumentReader } from "../dist/documents/reader.js";
import { readByRules } from "../dist/extraction/draft.js";
import { withReadingDoubts } from "../dist/extraction/reading-doubts.js";
import { failure, toOutcome } from "../dist/fields/result.js";
import { FONTS, faxOf, scanOf, typeset } from "./simulated-scan.js";

const { values } = parseArgs({
  options: {
    from: { type: "string", default: "700" },
    count: { type: "string", default: "15" },
    kind: { type: "string", default: "letter" },
    qualities: { type: "string", default: "clean,fine,fax" },
    show: { type: "boolean", default: false },
  },
});
const QUALITIES = {
  clean: (scan) => scan,
  fine: (scan, seed) => faxOf(scan, { rows: 196, seed }),
  fax: (scan, seed) => faxOf(scan, { rows: 98, seed }),
};
/** So that a text fits one page. */
const MAX_CHARACTERS = 2500;

const reader = new DocumentReader();
async function extract(format, bytes) {
  try {
    const reading = await reader.read({ format, bytes }, "sample");
    const findings = readByRules(reading);
    const tumors = findings.tumors.map(({ tumor }) => tumor);
    return { reading, ...toOutcome(withReadingDoubts({ ...findings, tumors }, reading)) };
  } catch (error) {
    return failure(error.message);
  }
}
const listed = ({ tumors, error }, fields) =>
  error ?? String(tumors.map((tumor) => fields.map((field) => tumor[field]).join(" ")).sort());
const CORE = ["icd10", "firstDiagnosis"];
const DETAILS = [...CORE, "side", "tnm", "grading", "gleason"];

function show(id, quality, expected, found) {
  const { text = "", ocr } = found.reading ?? {};
  const doubts = ocr?.doubts.map(({ start, end, confidence }) => `${text.slice(start, end)}[${confidence}]`);
  const flags = [...found.warnings, ...found.tumors.flatMap((tumor) => tumor.reasons)];
  console.log(`\n${id} ${quality}: ${flags} pages ${ocr?.doubtfulPages}; ${doubts?.join(" ")}`);
  if (listed(expected, DETAILS) === listed(found, DETAILS)) return;
  console.log(`text: ${listed(expected, DETAILS)}\nscan: ${listed(found, DETAILS)}\n${text}`);
}

const rows = readFileSync(new URL("../fixtures/tuning.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .slice(Number(values.from))
  .map((line) => JSON.parse(line))
  .filter(({ kind, text }) => kind === values.kind && text.length <= MAX_CHARACTERS);
const samples = [];
for (const { id, text } of rows) {
  if (samples.length === Number(values.count)) break;
  const pdf = await typeset(text, { font: FONTS[samples.length % FONTS.length] }).catch(() => null);
  if (pdf) samples.push({ id, scan: await scanOf(pdf), expected: await extract("snippet", Buffer.from(text)) });
}

const table = {};
for (const quality of values.qualities.split(",")) {
  const results = [];
  for (const [index, { id, scan, expected }] of samples.entries()) {
    const bytes = await QUALITIES[quality](scan, index + 1);
    const started = performance.now();
    const found = await extract("image", bytes);
    results.push({ expected, found, seconds: (performance.now() - started) / 1000 });
    if (values.show) show(id, quality, expected, found);
  }
  const count = (test) => results.filter(test).length;
  const differs = ({ expected, found }, fields) => listed(expected, fields) !== listed(found, fields);
  table[quality] = {
    pages: results.length,
    same: count((result) => !differs(result, CORE)),
    "same details": count((result) => !differs(result, DETAILS)),
    flagged: count(({ found }) => found.needsReview),
    "text flagged": count(({ expected }) => expected.needsReview),
    "differs unflagged": count((result) => differs(result, CORE) && !result.found.needsReview),
    "details unflagged": count((result) => differs(result, DETAILS) && !result.found.needsReview),
    "s a page": Number((results.reduce((sum, { seconds }) => sum + seconds, 0) / results.length).toFixed(1)),
  };
}
console.table(table);
reader.close();

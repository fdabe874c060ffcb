// Compares what the rules find in texts of fixtures/tuning.jsonl with what they find in simulated scans of them.
// Usage: node dist-scripts/measure/ocr.js [--from 700] [--count 15] [--kind letter]
//   [--qualities clean,fine,fax] [--show]
// The recognition was tuned on rows below 700; the manual's figures are from later rows.
import { parseArgs } from "node:util";
import type { Content } from "../../dist/documents/document.js";
import { DocumentReader } from "../../dist/documents/reader.js";
import { failure, type Outcome } from "../../dist/fields/result.js";
import type { Tumor } from "../../dist/fields/tumor.js";
import type { Reading } from "../../dist/text/reading.js";
import { annotatedRows } from "../fixtures/rows.js";
import { rulesOutcome } from "../rules-outcome.js";
import { FONTS, faxOf, scanOf, typeset } from "../simulated/scan.js";

type Extracted = Outcome & { reading?: Reading };

interface Result {
  expected: Extracted;
  found: Extracted;
  seconds: number;
}

const { values } = parseArgs({
  options: {
    from: { type: "string", default: "700" },
    count: { type: "string", default: "15" },
    kind: { type: "string", default: "letter" },
    qualities: { type: "string", default: "clean,fine,fax" },
    show: { type: "boolean", default: false },
  },
});
const QUALITIES: Record<string, (scan: Buffer, seed: number) => Buffer | Promise<Buffer>> = {
  clean: (scan) => scan,
  fine: (scan, seed) => faxOf(scan, { rows: 196, seed }),
  fax: (scan, seed) => faxOf(scan, { rows: 98, seed }),
};
const qualities = values.qualities.split(",").map((quality) => {
  const degrade = QUALITIES[quality];
  if (degrade) return { quality, degrade };
  console.error(`--qualities takes some of ${Object.keys(QUALITIES).join(",")}.`);
  return process.exit(2);
});
/** So that a text fits one page. */
const MAX_CHARACTERS = 2500;

const reader = new DocumentReader();
async function extract(format: Content["format"], bytes: Uint8Array): Promise<Extracted> {
  try {
    const reading = await reader.read({ format, bytes }, "sample");
    return { reading, ...rulesOutcome(reading) };
  } catch (error) {
    return failure(error instanceof Error ? error.message : String(error));
  }
}
const listed = ({ tumors, error }: Outcome, fields: (keyof Tumor)[]) =>
  error ?? String(tumors.map((tumor) => fields.map((field) => tumor[field]).join(" ")).sort());
const CORE: (keyof Tumor)[] = ["icd10", "firstDiagnosis"];
const DETAILS: (keyof Tumor)[] = [...CORE, "side", "tnm", "grading", "gleason"];

function show(id: string, quality: string, expected: Extracted, found: Extracted): void {
  const { text = "", ocr } = found.reading ?? {};
  const doubts = ocr?.doubts.map(({ start, end, confidence }) => `${text.slice(start, end)}[${confidence}]`);
  const flags = [...found.warnings, ...found.tumors.flatMap((tumor) => tumor.reasons)];
  console.log(`\n${id} ${quality}: ${flags} pages ${ocr?.doubtfulPages}; ${doubts?.join(" ")}`);
  if (listed(expected, DETAILS) === listed(found, DETAILS)) return;
  console.log(`text: ${listed(expected, DETAILS)}\nscan: ${listed(found, DETAILS)}\n${text}`);
}

const rows = annotatedRows("tuning")
  .slice(Number(values.from))
  .filter(({ kind, text }) => kind === values.kind && text.length <= MAX_CHARACTERS);
const samples: { id: string; scan: Buffer; expected: Extracted }[] = [];
for (const { id, text } of rows) {
  if (samples.length === Number(values.count)) break;
  const pdf = await typeset(text, { font: FONTS[samples.length % FONTS.length] }).catch(() => null);
  if (pdf) samples.push({ id, scan: await scanOf(pdf), expected: await extract("snippet", Buffer.from(text)) });
}

const table: Record<string, Record<string, number>> = {};
for (const { quality, degrade } of qualities) {
  const results: Result[] = [];
  for (const [index, { id, scan, expected }] of samples.entries()) {
    const bytes = await degrade(scan, index + 1);
    const started = performance.now();
    const found = await extract("image", bytes);
    results.push({ expected, found, seconds: (performance.now() - started) / 1000 });
    if (values.show) show(id, quality, expected, found);
  }
  const count = (test: (result: Result) => boolean) => results.filter(test).length;
  const differs = ({ expected, found }: Result, fields: (keyof Tumor)[]) =>
    listed(expected, fields) !== listed(found, fields);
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

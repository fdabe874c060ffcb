import assert from "node:assert";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomLcg } from "d3-random";
import { findDocuments } from "../../dist/documents/find.js";
import { DocumentReader } from "../../dist/documents/reader.js";
import { TumordokuError } from "../../dist/errors.js";
import { failure, type Outcome } from "../../dist/fields/result.js";
import { rulesOutcome } from "../rules-outcome.js";
import { oneOf } from "./mutators.js";
import { FORMATS, type Seed } from "./seeds.js";

/**
 * - `found`: every tumor is reported with its code, each row's in a document of its own.
 * - `refused`, `flagged`: one is not, and a document has failed or needs review, or a part is skipped by name.
 * - `destroyed`: one is missing without a word, and the mutation has destroyed its wording.
 * - `silent`: the same, but the wording is still in the file.
 * - `crash`: an error that is not a refusal, or a dead parser.
 * - `hang`: a parser passed the limit of time or memory, or the whole case took that long.
 */
export const VERDICTS = ["found", "refused", "flagged", "destroyed", "silent", "crash", "hang"] as const;
type Verdict = (typeof VERDICTS)[number];
export const FAULTS: Verdict[] = ["silent", "crash", "hang"];

const LIMITS = { maxSeconds: 60 };
const CRASH = /stopped its parser|does not start|unknown cause/;
const HANG = /--max-seconds|--max-memory-mb/;

/** Yields each case with its verdict. A case depends on `seed` and its number alone. */
export async function* trials(format: string, { cases, seed }: { cases: number; seed: number }) {
  const { extension, hasRows = false, seeds: makeSeeds } = FORMATS[format] ?? assert.fail(`${format} is no format.`);
  const seeds = await makeSeeds();
  const folder = mkdtempSync(join(tmpdir(), "tumordoku-"));
  const path = join(folder, `mutant.${extension}`);
  const reader = new DocumentReader(LIMITS);
  const judge = async (bytes: Buffer, sound: Seed): Promise<Verdict> => {
    writeFileSync(path, bytes);
    const started = performance.now();
    const outcomes = await outcomesOf(path, reader).catch(() => null);
    if (performance.now() - started > LIMITS.maxSeconds * 1000) return "hang";
    return outcomes ? verdictOf(outcomes, bytes, sound, hasRows) : "crash";
  };
  try {
    for (const sound of seeds)
      if ((await judge(sound.bytes, sound)) !== "found") throw new Error(`A sound ${format} file is not read.`);
    const starts = randomLcg(seed);
    for (let number = 1; number <= cases; number++) {
      const random = randomLcg(Math.imul(starts() * 2 ** 32, 0x9e3779b1) >>> 0);
      const pick = (count: number) => Math.floor(random() * count);
      const sound = oneOf(seeds, pick);
      const bytes = await sound.mutate(sound.bytes, pick);
      yield { number, name: `${format}-${number}.${extension}`, bytes, verdict: await judge(bytes, sound) };
    }
  } finally {
    reader.close();
    rmSync(folder, { recursive: true });
  }
}

async function outcomesOf(path: string, reader: DocumentReader): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const onSkippedPart = () => outcomes.push(failure("A part is named as skipped."));
  for (const { load } of await findDocuments([path], { ...LIMITS, onSkippedPart })) {
    try {
      const reading = await reader.read(await load(), "The file");
      outcomes.push(rulesOutcome(reading));
    } catch (error) {
      if (!(error instanceof TumordokuError)) throw error;
      outcomes.push(failure(error.message));
    }
  }
  return outcomes;
}

async function verdictOf(
  outcomes: Outcome[],
  bytes: Buffer,
  { codes, intactIn }: Seed,
  hasRows: boolean,
): Promise<Verdict> {
  const errors = outcomes.flatMap(({ error }) => error ?? []);
  if (errors.some((error) => CRASH.test(error))) return "crash";
  if (errors.some((error) => HANG.test(error))) return "hang";
  const left = [...outcomes];
  const missing = codes.filter((code) => {
    const at = left.findIndex(({ tumors }) => tumors.some(({ icd10 }) => icd10 === code));
    if (hasRows && at >= 0) left.splice(at, 1);
    return at < 0;
  });
  if (missing.length === 0) return "found";
  if (errors.length > 0) return "refused";
  if (outcomes.some(({ needsReview }) => needsReview)) return "flagged";
  return missing.some(await intactIn(bytes)) ? "silent" : "destroyed";
}

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { median } from "d3-array";
import { SNIPPET_LENGTH } from "../../../dist/text/passages.js";
import { annotatedRows } from "../../fixtures/rows.js";
import { allowedCores, tumordokuCommand } from "../pinned.js";
import { sampleLetter, samplePdf } from "../sample-letters.js";

const COUNTS = { snippets: 5000, letters: 700, PDFs: 200 };

/** Runs a whole command. Gives its seconds, those at which each line came, and the hash of its output. */
async function time(args: string[], cores?: number) {
  const started = performance.now();
  const seconds = (): number => (performance.now() - started) / 1000;
  const child = spawn(...tumordokuCommand(args, cores), { stdio: ["ignore", "pipe", "ignore"] });
  const [lines, hash] = [[] as number[], createHash("sha256")];
  createInterface(child.stdout).on("line", (line) => {
    lines.push(seconds());
    hash.update(line);
  });
  const [code] = await once(child, "close");
  if (code !== 0) throw new Error(`\`${args[0]}\` ended with code ${code}.`);
  return { whole: seconds(), lines, hash: hash.digest("hex") };
}

/** No two documents are the same, so that none is answered from the store. */
async function writeInput(kind: keyof typeof COUNTS, count: number, folder: string): Promise<string> {
  const input = join(folder, kind);
  mkdirSync(input);
  if (kind === "snippets") {
    const texts = annotatedRows("tuning").flatMap(({ text }) => (text.length <= SNIPPET_LENGTH ? [text] : []));
    const row = (_: unknown, index: number) => JSON.stringify({ text: `${texts[index % texts.length]}\nNr. ${index}` });
    writeFileSync(join(input, "snippets.jsonl"), Array.from({ length: count }, row).join("\n"));
    return input;
  }
  for (let index = 0; index < count; index++) {
    if (kind === "letters") writeFileSync(join(input, `${index}.txt`), sampleLetter(index));
    else writeFileSync(join(input, `${index}.pdf`), await samplePdf(index));
  }
  return input;
}

/**
 * Times `extract --method rules` pinned to one core and to two, or unpinned where that is impossible. The second half
 * of a batch shows what a long one gets, whose start and warm-up no longer count. `size` multiplies the documents.
 */
export async function measureWithoutModel(folder: string, size = 1): Promise<Record<string, number>> {
  const figures: Record<string, number> = {};
  for (const kind of ["snippets", "letters", "PDFs"] as const) {
    const count = Math.ceil(COUNTS[kind] * size);
    const input = await writeInput(kind, count, folder);
    const extract = async (cores?: number) => {
      const db = `${input}-${cores}.sqlite`;
      const { whole, lines, hash } = await time(["extract", input, "--method", "rules", "--json", "--db", db], cores);
      return { whole, hash, secondHalf: (lines.at(-1) ?? 0) - (lines[count >> 1] ?? 0) };
    };
    const what = `rules, ${count} ${kind}`;
    if (allowedCores().length < 2) {
      figures[`${what}, a second`] = count / (await extract()).whole;
      continue;
    }
    const [one, two] = [await extract(1), await extract(2)];
    if (one.hash !== two.hash) throw new Error(`Two cores gave other results for the ${kind} than one.`);
    figures[`${what}, a second on one core`] = count / one.whole;
    figures[`${what}, a second on two cores`] = count / two.whole;
    figures[`${what}, two cores against one, %`] = (100 * one.whole) / two.whole;
    figures[`${what}, two cores against one in the second half, %`] = (100 * one.secondHalf) / two.secondHalf;
  }
  const helps: number[] = [];
  while (helps.length < 11) helps.push((await time(["--help"])).whole);
  return { ...figures, "--help, ms": 1000 * (median(helps) ?? Number.NaN) };
}

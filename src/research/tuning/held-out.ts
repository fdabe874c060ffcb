import { sort } from "d3-array";
import { type Comparison, compare, isClear, type JudgedRun } from "../../evaluation/comparison.js";
import type { GuidedPrompts } from "../../extraction/guided/prompts.js";
import { hashJson, sha256 } from "../../files/hash.js";
import { textHashOf } from "../../memory/entry.js";
import type { Outcome, Subject } from "./bench.js";
import { race, type Track } from "./race.js";

/** Half of the patients each; an odd one is held out. A text that is searched on is not held out for another patient. */
export function splitByPatient(subjects: Subject[], seed: number): Record<"search" | "heldOut", Subject[]> {
  const patients = sort(new Set(subjects.map(({ cluster }) => cluster)), (cluster) => sha256(`${seed} ${cluster}`));
  const searched = new Set(patients.slice(0, Math.floor(patients.length / 2)));
  const search = subjects.filter(({ cluster }) => searched.has(cluster));
  const seen = new Set(search.map(({ reading }) => textHashOf(reading.text)));
  return {
    search,
    heldOut: subjects.filter(({ cluster, reading }) => !searched.has(cluster) && !seen.has(textHashOf(reading.text))),
  };
}

export function isGain(tested: Comparison["accuracy"]): boolean {
  return tested !== null && isClear(tested) && (tested.difference.interval?.[0] ?? 0) > 0;
}

/** A is the starting prompt and B the best candidate. */
export async function testBest(
  track: Track,
  start: GuidedPrompts,
  best: GuidedPrompts,
): Promise<Comparison["accuracy"]> {
  // Run side by side, two system messages would each be evaluated anew for every letter.
  const heats = hashJson(start.letter) === hashJson(best.letter) ? [[start, best]] : [[start], [best]];
  const results: Outcome[][] = [];
  for (const heat of heats) results.push(...(await race(track, start === best ? [start] : heat)));
  const [before = [], after = before] = results;
  const side = (name: string, outcomes: Outcome[]): JudgedRun => ({
    name,
    measure: track.question,
    verdicts: outcomes.map(({ subject: { id, cluster }, item: { expected }, answer, right }, at) => {
      return { key: String(at), id, cluster, answer, expected, right };
    }),
  });
  return compare(side("start", before), side("best", after)).accuracy;
}

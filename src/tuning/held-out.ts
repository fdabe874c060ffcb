import { sort } from "d3-array";
import { type Comparison, compare, type Side } from "../evaluation/comparison.js";
import type { GuidedPrompts } from "../extraction/guided/prompts.js";
import { hashJson, sha256 } from "../hash.js";
import type { Outcome, Subject } from "./bench.js";
import { race, type Track } from "./race.js";

/** Half of the patients each; an odd one is held out. */
export function splitByPatient(subjects: Subject[], seed: number): Record<"search" | "heldOut", Subject[]> {
  const patients = sort(new Set(subjects.map(({ cluster }) => cluster)), (cluster) => sha256(`${seed} ${cluster}`));
  const searched = new Set(patients.slice(0, Math.floor(patients.length / 2)));
  return {
    search: subjects.filter(({ cluster }) => searched.has(cluster)),
    heldOut: subjects.filter(({ cluster }) => !searched.has(cluster)),
  };
}

/** A is the starting prompt and B the winner. */
export async function testWinner(
  track: Track,
  start: GuidedPrompts,
  winner: GuidedPrompts,
): Promise<Comparison["accuracy"]> {
  // Side by side, two system messages would each be evaluated anew for every letter.
  const heats = hashJson(start.letter) === hashJson(winner.letter) ? [[start, winner]] : [[start], [winner]];
  const results: Outcome[][] = [];
  for (const heat of heats) results.push(...(await race(track, start === winner ? [start] : heat)));
  const [before = [], after = before] = results;
  const side = (name: string, outcomes: Outcome[]): Side => ({
    name,
    measure: track.question,
    verdicts: outcomes.map(({ subject: { id, cluster }, item: { expected }, answer, right }, at) => {
      return { key: String(at), id, cluster, answer, expected, right };
    }),
  });
  return compare(side("start", before), side("winner", after)).accuracy;
}

import { codes } from "../../oncology/registry.js";
import { flatMap } from "../../text/flat-map.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import type { Group } from "./groups.js";
import { isTreatment, tokensBefore, until } from "./neighbours.js";
import { type StatedSide, sideIn, toSide } from "./sides.js";

/** Each role of `data/cues/events.tsv` that names an operation, and the tumors for which it is done. */
const DONE_FOR = [
  ["on-prostate", codes("C61 D29")],
  ["on-kidney", codes("C64-C66 C74 D09 D17 D30 D41")],
  ["on-bladder", codes("C18-C21 C51-C55 C65-C68 D09 D30 D41")],
  ["on-breast", codes("C50 D05 D24 D48")],
] as const;

/** Whether the diagnoses list a cancer operation, but not the tumor that it removed. */
export function hasUnexplainedOperation({ sentences }: Letter, groups: Group[]): boolean {
  const unexplained = DONE_FOR.filter(([, fits]) => !groups.some(({ coding }) => fits(coding.icd10))).map(
    ([role]) => role,
  );
  return sentences.some(
    ({ tokens, section }) => section?.kind === "diagnosis" && tokens.some((token) => has(token, ...unexplained)),
  );
}

const SIDED = [
  ["side-of-kidney", codes("C64-C66 D09.1 D30.0-D30.2 D41.0-D41.2")],
  ["side-of-breast", codes("C50 D05 D24 D48.6")],
  ["side-of-testis", codes("C62 D29.2 D40.1")],
  ["side-of-lung", codes("C34 D38.1")],
  ["side-of-adrenal", codes("C74 D35.0 D44.1")],
  ["side-of-thyroid", codes("C73 D34 D44.0")],
  ["side-of-parotid", codes("C07 D11.0")],
  ["side-of-ovary", codes("C56 D27 D39.1")],
  ["side-of-brain", codes("C70 C71 D32 D33 D42 D43")],
] as const;

/** `Nephrektomie links bei Nierenzellkarzinom`: the side of an operation that was done on the tumor. */
export function operatedSide(sighting: Sighting, code: string): StatedSide | null {
  const near = tokensBefore(sighting, 10);
  const at = near.findIndex(
    (token, index) => isTreatment(token) && sideIn(near[index + 1]) && !isElsewhere(token, code),
  );
  const side = at < 0 ? null : toSide(near.slice(at + 1, at + 2));
  return side?.value === "B" ? null : side;
}

function isElsewhere(operation: Token, code: string): boolean {
  const organs = SIDED.filter(([role]) => has(operation, role));
  // An enucleation or an ablation is done on other organs too.
  const isOfOtherOrgan = /ektomie$/.test(operation.text) && organs.length > 0 && !organs.some(([, fits]) => fits(code));
  return has(operation, "off-site") || isOfOtherOrgan;
}

/** The side on which the tumor's organ was operated, if the text names only one. */
export function sideOfOperation({ sentences }: Letter, code: string): StatedSide | null {
  const role = SIDED.find(([, fits]) => fits(code))?.[0];
  if (!role) return null;
  const sides = flatMap(sentences, ({ tokens, section }) =>
    flatMap(tokens, (token, at) => {
      if (!has(token, role) || section?.kind === "family-history") return [];
      const after = until(tokens.slice(at + 1, at + 5), (other) => isMark(other, ",;") || has(other, "link", "and"));
      const before = tokens.slice(Math.max(0, at - 2), at).filter(({ text }) => /seitig/.test(text));
      return [...before, ...after].filter(sideIn).slice(0, 1);
    }),
  );
  const values = new Set(sides.map(sideIn));
  return values.size === 1 && !values.has("B") ? toSide(sides.slice(0, 1)) : null;
}

import { fold } from "../text/spelling.js";
import { codes } from "./registry.js";

/** Left, right, both, midline. */
export type Side = "L" | "R" | "B" | "M";

/** The sites whose side a registry requires, with their in-situ, benign and uncertain counterparts. */
export const isPaired = codes(`
  C07 C09 C30.0 C34 C38.4 C40 C41.3 C41.4 C43.1 C43.2 C43.6 C43.7 C44.1 C44.2 C44.6 C44.7 C45.0 C50 C56 C57.0 C57.4
  C62 C63.0 C63.1 C64-C66 C69 C74 D05 D09.1 D11.0 D24 D27 D29.2 D30.0-D30.2 D35.0 D38.1 D39.1 D40.1 D41.0-D41.2
  D44.1 D48.6`);

/** In these, left and right name a lobe, a wall or a lymph node, but no side of the tumor. */
export const hasNoSide = codes("C15-C26 C53-C55 C61 C67 C80-C96 D01 D06 D09.0 D12 D13 D25 D37 D40.0 D41.4 D45-D47");

/** Single organs, in which a tumor may still lie to one side. */
export const isUnpaired = codes("C00-C06 C10-C14 C32 C33 C37 C48 C51 C52 C58 C60 C68 C73 D00 D07 D34 D35.2-D35.4");

const ONE_ON_BOTH_SIDES = codes("C56 C57.0 C69.2 D39.1");

/** Both sides are two tumors, except in the ovary and tube, and for a Wilms tumor or a retinoblastoma. */
export function countsBySide(code: string, wording: string): boolean {
  return isPaired(code) && !ONE_ON_BOTH_SIDES(code) && !/wilms|nephroblastom/.test(fold(wording));
}

const SIDE_WORDS = {
  L: /\s*(?<!\p{L})(?:li\.?|linke[mnrs]?|links(?:seitig\p{L}*)?)(?!\p{L})/giu,
  R: /\s*(?<!\p{L})(?:re\.?|rechte[mnrs]?|rechts(?:seitig\p{L}*)?)(?![\p{L}-])/giu,
  B: /\s*(?<!\p{L})(?:bds\.?|beidseit\p{L}*|beiderseits|bilateral\p{L}*)(?!\p{L})/giu,
};

/** The wording of a left or a right tumor, without the words that put it elsewhere. */
export function withoutOtherSide(wording: string, side: string | null): string {
  if (side !== "L" && side !== "R") return wording;
  return wording
    .replace(SIDE_WORDS[side === "L" ? "R" : "L"], "")
    .replace(SIDE_WORDS.B, "")
    .trim();
}

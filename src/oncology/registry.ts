// The German cancer registries' coding rules, after Plattform § 65c and the IARC checks.

export type Reportable = "yes" | "no" | "depends";
export type Sex = "male" | "female";

/** A test for codes in a list such as `C00-C26 D35.2-D35.4 D45`. A category is in it only if all its codes are. */
export function codes(list: string): (code: string) => boolean {
  const ranges = list
    .trim()
    .split(/\s+/)
    .map((range) => range.split("-"))
    .map(([first = "", last = first]) => ({ first, last }));
  return (code) => ranges.some(({ first, last }) => code >= first && (code <= last || code.startsWith(last)));
}

const REPORTABLE = codes(
  "C00-C43 C45-C76 C80-C96 D00-D03 D05-D09 D32 D33 D35.2-D35.4 D39.1 D41.4 D42 D43 D44.3-D44.5 D45 D46 D47.1 D47.3-D47.5",
);
const DEPENDS = codes("C44 D04 D37-D48");

/** Takes the terminal code where there is one: D35 is reportable for the pituitary, not for the adrenal gland. */
export function reportability(code: string): Reportable {
  if (REPORTABLE(code)) return "yes";
  return DEPENDS(code) || code === "D35" ? "depends" : "no";
}

/** Invasive, in situ, or one of the blood's neoplasms that are treated as cancer. */
export const isCancer = codes("C00-C97 D00-D09 D45 D46 D47.1 D47.3-D47.5");
export const isInSitu = codes("D00-D09");
export const isBenign = codes("D10-D36");
export const isUrothelial = codes("C65-C68");
export const isSystemic = codes("C81-C96 D45-D47");

const MALE = codes("C60-C63 D07.4-D07.6 D29 D40");
const FEMALE = codes("C51-C58 D06 D07.0-D07.3 D25-D28 D39");

export function sexOf(code: string): Sex | null {
  return MALE(code) ? "male" : FEMALE(code) ? "female" : null;
}

const ONE_SITE = [
  "C01 C02",
  "C00 C03-C06",
  "C09 C10 C12-C14",
  "C19 C20",
  "C23 C24",
  "C33 C34",
  "C40 C41",
  "C65-C68",
].map(codes);

/** Different categories that the IARC counts as one site. */
export function arePossiblyOne(a: string, b: string): boolean {
  return a !== b && ONE_SITE.some((site) => site(a) && site(b));
}

/** Each subsite of the skin and of the colon can have a tumor of its own. */
export const countsBySubsite = codes("C18 C43 C44 D03 D04");

/** The code of a urothelial tumor that has not invaded; null for other sites. */
export function nonInvasiveCode(category: string): string | null {
  if (category === "C67") return "D09.0";
  return isUrothelial(category) ? "D09.1" : null;
}

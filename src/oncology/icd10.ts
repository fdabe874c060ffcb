/** The three-character categories of ICD-10-GM chapter II, C00 to D48, are these ranges. */
const RANGES = "C00-C26 C30-C34 C37-C41 C43-C58 C60-C86 C88-C88 C90-C97 D00-D07 D09-D48";

export const CATEGORIES: readonly string[] = RANGES.split(" ").flatMap((range) => {
  const [first, last] = [Number(range.slice(1, 3)), Number(range.slice(5))];
  return Array.from({ length: last - first + 1 }, (_, index) => range[0] + String(first + index).padStart(2, "0"));
});

export function isCategory(code: string): boolean {
  return CATEGORIES.includes(code);
}

export function isMetastasisCode(code: string): boolean {
  return /^C7[789]/.test(code);
}

/** Registries never take a metastasis or C97 (several primaries) for a primary tumor. */
export function isPrimaryCategory(code: string): boolean {
  return isCategory(code) && !isMetastasisCode(code) && code !== "C97";
}

/** C94.8 and C95.8 only ever stand beside another code. */
export function isPrimaryCode(code: string): boolean {
  return isPrimaryCategory(code.slice(0, 3)) && !/^C9[45]\.8/.test(code);
}

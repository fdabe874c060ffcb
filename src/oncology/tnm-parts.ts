// A TNM formula as its parts. `findTnm` finds a formula in a text; this takes one apart that is known to be one.

export interface TnmCategory {
  /** Clinical, pathological or by ultrasound. Absent means clinical. */
  prefix?: string | undefined;
  /** Without its letter: `2a`, `1(sn)`. */
  value: string;
}

export interface Tnm extends Partial<Record<"T" | "N" | "M", TnmCategory | undefined>> {
  /** During or after the initial therapy. */
  y: boolean;
  /** At a recurrence. */
  r: boolean;
  /** At an autopsy. */
  a: boolean;
  /** Several primary tumors: `m`, their number or `is`. */
  m?: string | undefined;
}

/** A range such as `cT2-3` is no category, and neither is `N+`. */
const VAGUE = String.raw`[0-4][a-e\d]{0,2}-\w{1,2}|\+`;
const part = (letter: string, category: string): string =>
  String.raw`(?:([yra]{0,2})(mr|[cpu])?${letter} ?(?:${VAGUE}|(${category}))((?: ?\([^()]{1,12}\)){0,3})[ ,]*)?`;
const FORMULA = new RegExp(
  `^${part("T", String.raw`1mic?|is(?:pu|pd)?|[a0-4Xx][a-e\d]{0,3}`)}` +
    `${part("N", String.raw`1mic?|[0-3Xx][a-d\d]{0,3}`)}${part("M", "[01Xx][a-d]?[12]?")}$`,
);
const MULTIPLE = /^(?:(?:m|[2-9]|[1-9]\d\d?)(?:,is)?|is)$/;
/** What belongs to a category. Counts of nodes and sites of metastases do not. */
const SUFFIXES = { T: /^[A-Za-z]{2,6}$/, N: /^[a-z]{1,3}[-+]?$/, M: /^(?:[01]|[a-z]{1,3}[-+])$/ };

/** Null if it is no formula. A part that names no single category is left out. */
export function parseTnm(formula: string): Tnm | null {
  const [, ...found] = FORMULA.exec(formula.trim().replace(/\s+/g, " ")) ?? [];
  if (!found.some(Boolean)) return null;
  const symbols = [found[0], found[4], found[8]].join("");
  const tnm: Tnm = { y: symbols.includes("y"), r: symbols.includes("r"), a: symbols.includes("a") };
  for (const [index, letter] of (["T", "N", "M"] as const).entries()) {
    const [, written, category, brackets = ""] = found.slice(index * 4);
    if (!category) continue;
    const suffixes = brackets.replaceAll(" ", "").match(/[^()]+/g) ?? [];
    const m = letter === "T" ? suffixes.find((suffix) => MULTIPLE.test(suffix)) : undefined;
    const kept = suffixes.filter((suffix) => suffix !== m && SUFFIXES[letter].test(suffix));
    // In `pT2 N1 M0` the p holds for the nodes too. It does not for M, which is pathological only where it says so.
    const prefix = written === "mr" ? "c" : (written ?? (letter === "N" && found[1] === "p" ? "p" : undefined));
    tnm[letter] = { prefix, value: category.replace("x", "X") + kept.map((suffix) => `(${suffix})`).join("") };
    if (m) tnm.m = m;
  }
  return tnm;
}

/** `parseTnm` reads it back with the same meaning. */
export function formatTnm(tnm: Tnm): string {
  const { T, N, m } = tnm;
  const symbols = (["a", "r", "y"] as const).filter((symbol) => tnm[symbol]).join("");
  const parts = (["T", "N", "M"] as const).flatMap((letter) => (tnm[letter] ? { letter, ...tnm[letter] } : []));
  return parts
    .map(({ letter, prefix = letter === "N" && N && T?.prefix === "p" ? "c" : "", value }, index) => {
      const lead = index === 0 || (letter === "N" && prefix) ? symbols : "";
      return lead + prefix + letter + value + (letter === "T" && m ? `(${m})` : "");
    })
    .join(" ");
}

/** Whether it rests on an operation's specimen. A clinical stage may have a pM1 from a biopsy, or a sentinel's pN. */
export function isPathological({ T, N }: Tnm): boolean {
  return (T ?? N)?.prefix === "p";
}

/** Whether it is the stage at the diagnosis, before any therapy but an operation. */
export function isInitial({ y, r, a }: Tnm): boolean {
  return !y && !r && !a;
}

// A tumor has one TNM of each kind: clinical, pathological, after a therapy, at a recurrence. A value of such a field
// lists them, as in `cT2 cN0; ypT1 ypN0`.

const KINDS = ["c", "p", "yc", "yp", "rc", "rp", "ryc", "ryp", "ac", "ap"];

/** A formula is of the kind of its first part. Without a prefix it is clinical, and so is one by ultrasound. */
function kindOf(formula: string): string {
  const prefix = /^[a-z]*/.exec(formula)?.[0] ?? "";
  const has = (letter: string): string => (prefix.includes(letter) ? letter : "");
  return (has("a") || has("r") + has("y")) + (has("p") || "c");
}

/** The formulas by their kind. */
export function stagesIn(value: string | null): Map<string, string> {
  const formulas = value?.split(";").flatMap((formula) => formula.trim() || []) ?? [];
  const stages = new Map<string, string>();
  for (const formula of formulas) {
    const kind = kindOf(formula);
    stages.set(kind, [stages.get(kind) ?? [], formula].flat().join("; "));
  }
  return stages;
}

export function joinStages(stages: Map<string, string>): string | null {
  return KINDS.flatMap((kind) => stages.get(kind) ?? []).join("; ") || null;
}

/** `pT2 pN0` and `pT2 pN0 cM0` agree, and `pT2` and `pT3` do not. */
export function formulasDiffer(a: string, b: string): boolean {
  const part = (formula: string, letter: string): string =>
    new RegExp(`${letter}([^\\s,]*)`).exec(formula)?.[1]?.replace(/^X$/i, "") ?? "";
  return ["T", "N", "M"].some((letter) => {
    const [one, other] = [part(a, letter), part(b, letter)];
    return !one.startsWith(other) && !other.startsWith(one);
  });
}

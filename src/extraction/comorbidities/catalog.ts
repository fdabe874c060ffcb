// The imported catalogue's other chapters: which codes there are, and what they are called.
import { group } from "d3-array";
import type { Comorbidity } from "../../fields/comorbidity.js";
import type { CatalogEntry, Wording } from "../../oncology/catalog/catalog.js";
import type { CodeEntry } from "../../oncology/code-list.js";
import { isCategory } from "../../oncology/icd10.js";
import { isWord } from "./vocabulary.js";

export type Coded = Pick<Comorbidity, "icd10" | "icd10Full" | "title">;

export interface DiagnosisCatalog {
  codes: Map<string, CodeEntry>;
  /** The titles and the alphabetical index. */
  wordings: Wording[];
  /** The catalogue's code that comes closest without saying more. Null if it lacks the category. */
  resolve(code: string): Coded | null;
}

/** Not tumors, symptoms (R), codes for special purposes (U), external causes (V to Y) or reasons for a visit (Z). */
export function isDisease(code: string): boolean {
  return /^[A-QST]/.test(code) && !isCategory(code.slice(0, 3));
}

export function diagnosisCatalog(entries: CatalogEntry[]): DiagnosisCatalog {
  const systematic = entries.filter((entry) => entry.kind === "code");
  const year = systematic.reduce((latest, entry) => Math.max(latest, entry.year ?? 0), 0);
  const current = systematic.filter((entry) => !entry.year || entry.year === year);
  const indexed = entries.filter((entry) => entry.kind === "wording");
  // The alphabetical index knows terminal codes only, and stands in for a catalogue that was not imported.
  const listed: CodeEntry[] =
    current.length > 0
      ? current
      : indexed.toReversed().map(({ code, text }) => ({ code, title: text, terminal: true }));
  const codes = new Map(listed.map((entry) => [entry.code, entry]));
  const categories = group(codes.values(), ({ code }) => code.slice(0, 3));

  /** A code that is subdivided stands for its part that says nothing more, if it has one. */
  const terminalOf = (code: string, family: CodeEntry[]): CodeEntry | undefined => {
    const own = codes.get(code);
    if (own?.terminal) return own;
    if (code.length > 5) return undefined;
    const [unspecified, without] = ["9", "0"].map((digit) => code + (code.length === 3 ? "." : "") + digit);
    const saysNothing = (part = ""): boolean => {
      const title = (codes.get(part) ?? family.find((one) => one.code.startsWith(part)))?.title ?? "";
      return part === without
        ? /^(?:ohne|nicht als) /i.test(title.split(": ").at(-1) ?? "")
        : (title.match(/\p{L}+/gu) ?? []).some((word) => isWord(word, "unspecific"));
    };
    const next = [unspecified, without].find(saysNothing);
    return next ? terminalOf(next, family) : undefined;
  };

  return {
    codes,
    wordings: [...current.map(({ code, title }) => ({ code, text: title })), ...indexed].filter(({ code }) =>
      categories.has(code.slice(0, 3)),
    ),
    resolve(code) {
      const icd10 = code.slice(0, 3);
      const family = categories.get(icd10);
      if (!family) return null;
      const shorter = [code, code.slice(0, 5), icd10];
      const closest = shorter.find((prefix) => family.some((one) => one.code.startsWith(prefix))) ?? icd10;
      // A subdivision that this catalogue lacks is not its "unspecified" one.
      const terminal = closest === code || codes.get(closest)?.terminal ? terminalOf(closest, family) : undefined;
      const title = (terminal ?? codes.get(closest) ?? codes.get(icd10))?.title ?? "";
      return { icd10, icd10Full: terminal?.code ?? null, title };
    },
  };
}

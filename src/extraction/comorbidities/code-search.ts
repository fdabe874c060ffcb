import { group } from "d3-array";
import type { CodeEntry } from "../../oncology/code-list.js";
import { plainWords } from "../../oncology/lexicon/stem.js";
import { oncePer } from "../../text/remember.js";
import type { DiagnosisCatalog } from "./catalog.js";
import { lexiconWordings } from "./lexicon.js";
import { resembling } from "./wordings.js";

const AS_CODE = /^[a-z]\d[\d.,-]*$/i;
const bare = (code: string): string => code.toUpperCase().replace(/[.,-]/g, "");

/** The terminal codes, in their order. */
const indexOf = oncePer(({ codes, wordings }: DiagnosisCatalog) => {
  const byCode = group([...wordings, ...lexiconWordings()], ({ code }) => code);
  return [...codes.values()]
    .filter(({ terminal }) => terminal)
    .sort((a, b) => a.code.localeCompare(b.code))
    .map(({ code, title, terminal }) => {
      const texts = (byCode.get(code) ?? []).map(({ text }) => text);
      return { entry: { code, title, terminal }, bareCode: bare(code), words: plainWords([title, ...texts].join(" ")) };
    });
});

/** Terminal codes for what a person types: the beginning of a code, or a disease's name. The likeliest first. */
export function searchDiagnoses(catalog: DiagnosisCatalog, typed: string, limit: number): CodeEntry[] {
  const query = typed.trim();
  const index = indexOf(catalog);
  const under = (code: string): CodeEntry[] => {
    const prefix = bare(code);
    return index.flatMap(({ entry, bareCode }) => (bareCode.startsWith(prefix) ? entry : []));
  };
  if (AS_CODE.test(query)) return under(query).slice(0, limit);
  const words = plainWords(query).split(" ").filter(Boolean);
  if (words.length === 0) return [];
  const [closest, ...alike] = resembling(catalog, query).map(({ code }) => catalog.resolve(code)?.icd10Full ?? code);
  const named = index.flatMap((one) => (words.every((word) => one.words.includes(word)) ? one.entry : []));
  return [...new Set([...(closest ? under(closest) : []), ...named, ...alike.flatMap(under)])].slice(0, limit);
}

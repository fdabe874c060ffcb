import { readWording } from "../coding/wording.js";
import { plainWords } from "../lexicon/stem.js";
import type { Lexicon } from "../lexicon.js";
import type { Mention } from "../mention.js";
import { has, type Word } from "../reading/words.js";
import { advise } from "./advice.js";
import type { Catalog } from "./catalog.js";

const LONGEST = 200;
/** A second line or diagnosis, a sentence, a stage or a date makes a text more than a wording. */
const MORE =
  /[\r\n;]|\p{Ll}{4}[.:] \p{Lu}|, \p{Lu}\p{Ll}{3}|(?:19|20)\d\d|\d[./]\d\d|\p{L}{3}\.$|Patient|Diagnose|\b[cp]T[0-4]/u;

/**
 * The mentions of a text that is one wording and nothing else, as a table of diagnoses has them. The catalogue is a
 * list of just such texts, so here it is asked about the whole, even where the lexicon is sure or finds nothing.
 * Undefined for any other text, and where the catalogue has nothing to add.
 */
export function asLoneWording(
  mentions: Mention[],
  words: Word[],
  text: string,
  catalog: Catalog,
  lexicon: Lexicon,
): Mention[] | undefined {
  const wording = text.trim();
  if (catalog.wordings.length === 0 || wording.length > LONGEST || MORE.test(wording)) return undefined;
  const named = mentions.filter(({ kind }) => kind === "entity" || kind === "tumor");
  if (mentions.some(({ kind }) => kind === "metastasis") || named.length > 1) return undefined;
  const own = readWording(wording, "", lexicon).coding;
  // The lexicon has passed over an ambiguous abbreviation, which `readWording` presumes to be a diagnosis.
  if (own && mentions.length === 0) return undefined;
  const advised = advise(wording, own, catalog, lexicon);
  if (!advised) return undefined;
  // Where the wording names no site, the catalogue's is a default too.
  const isSiteless = own?.doubts.includes("site-unknown") && advised.doubts.length > 0;
  const coding = isSiteless
    ? { ...advised, doubts: [...new Set([...advised.doubts, "site-unknown" as const])] }
    : advised;

  const found = named[0] ?? mentions[0];
  if (found && named.length > 0)
    return [{ ...found, coding, kind: coding.icd10 === found.coding.icd10 ? found.kind : "entity" }];
  const isListed = catalog.exact.has(plainWords(wording));
  // `Rezidiv` and `Tumornachsorge` are no diagnoses, whatever code a tumor has.
  const isPlain = words.length > 1 && !words.some((word) => has(word, "tail") || has(word, "stop"));
  if (coding.icd10 === own?.icd10 && !isPlain && !isListed) return undefined;
  // A mass is no diagnosis, unless the catalogue lists these very words.
  if (found?.kind === "mass" && !isListed) return undefined;
  const word = found?.head ?? longestNoun(words);
  if (!word) return undefined;
  // Cues such as `V.a.` and `kein` stay outside the mention, where they can govern it.
  const { start, end } = found ?? word;
  const doubts = coding.doubts.length > 0 ? coding.doubts : (["code-uncertain"] as const);
  return [
    {
      start,
      end,
      head: { start: word.start, end: word.end },
      kind: "entity",
      coding: { ...coding, doubts: [...doubts] },
    },
  ];
}

/** It most likely names the disease. */
function longestNoun(words: Word[]): Word | undefined {
  const nouns = words.filter(
    (word) => /^\p{Lu}/u.test(word.raw) && !/^(?:Verdacht|Ausschluss|Remission)/.test(word.raw),
  );
  return nouns.toSorted((a, b) => b.end - b.start - (a.end - a.start))[0];
}

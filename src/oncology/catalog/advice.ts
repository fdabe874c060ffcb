import { category } from "../coding/site.js";
import { readWording, type WordingReading } from "../coding/wording.js";
import { isPrimaryCategory } from "../icd10.js";
import { plainWords } from "../lexicon/stem.js";
import type { Lexicon } from "../lexicon.js";
import type { Coding } from "../mention.js";
import { allowsCode, type Catalog } from "./catalog.js";
import { gatherSigns, lexiconCoding, RESIDUAL } from "./evidence.js";
import { sameSubjects, similarWordings } from "./similar-wordings.js";
import { likeliest } from "./weights.js";

const TWINS = 12;
/** From this strength on, similar wordings that the lexicon miscodes put its code in doubt. */
const CONTESTED = 0.25;
/** The similarity at which a wording that the lexicon does not know is taken for a tumor. */
const CLOSE_ENOUGH = { tumorLike: 0.4, other: 0.55 };

/** The catalogue has its own ideas here (C68.9 for any urothelial carcinoma); the registries' rules come first. */
const UROTHELIUM = /urothel|transitional|ubergangs ?(cell|epithel)|punlmp|\bp?t(a|is)\b/;
const TUMOR_LIKE = /(?<!syndr|sympt|st|chromos)oma?\b|omatos[ei]|blastos|reticulos|leucam|malign|bosartig/;
/** The catalogue codes it D29.1, but a letter means the hyperplasia. */
const HYPERPLASIA = /prostata ?adenom|adenom der prostata/;

/** The lexicon's coding of a wording, improved by the catalogue's wordings. `coding` may rest on context too. */
export function advise(wording: string, coding: Coding | null, catalog: Catalog, lexicon: Lexicon): Coding | null {
  const plain = plainWords(wording);
  if (catalog.wordings.length === 0 || (coding ? UROTHELIUM : HYPERPLASIA).test(plain)) return coding;
  const alone = readWording(wording, "", lexicon);
  const contextDecided =
    coding !== null && (alone.coding?.icd10 !== coding.icd10 || coding.doubts.length < alone.coding.doubts.length);
  if (contextDecided || alone.kind === "metastasis") return coding;

  const exact = catalog.exact.get(plain);
  if (exact) return isPrimaryCategory(category(exact.code)) ? adopt(exact.code, coding, true) : coding;
  const known = alone.unknown.length === 0;
  // `Adenokarzinom` lacks a site, and no neighbour can supply it.
  if (coding && known && !wording.trim().includes(" ") && RESIDUAL.test(coding.icd10Full ?? "")) return coding;
  if (!coding && ((alone.harmless && known) || !resemblesTumor(wording, alone, catalog, lexicon))) return null;
  const signs = gatherSigns(wording, alone, catalog, lexicon);
  const code = likeliest(signs);
  if (code && code !== coding?.icd10) return adopt(code, coding, false);
  const isContested = [...signs].some(
    ([rival, own]) => rival !== code && (own.get("wording twin-misread remote") ?? 0) >= CONTESTED,
  );
  return isContested && coding?.doubts.length === 0 ? { ...coding, doubts: ["code-uncertain"] } : coding;
}

/** Drops a terminal code that the catalogue's year does not have. */
export function validIn(catalog: Catalog, coding: Coding): Coding {
  return coding.icd10Full && !allowsCode(catalog, coding.icd10Full) ? { ...coding, icd10Full: null } : coding;
}

function adopt(code: string, coding: Coding | null, exact: boolean): Coding {
  const icd10 = category(code);
  if (coding?.icd10 === icd10) {
    const unspecific = /\.9|^D18\.00/.test(coding.icd10Full ?? ".9") && !/^C(88|9[0-5])/.test(code);
    return unspecific && !code.endsWith(".9") ? { ...coding, icd10Full: code } : coding;
  }
  // Where the two contradict each other, a person should look.
  const unopposed = exact && (coding === null || coding.doubts.includes("site-unknown"));
  return {
    icd10,
    icd10Full: exact ? code : null,
    alternatives: coding ? [coding.icd10, ...coding.alternatives].filter((other) => other !== icd10) : [],
    doubts: unopposed && !/^(C76|C80|D3[7-9]|D4[0-48])/.test(code) ? [] : ["code-uncertain"],
  };
}

/** Any disease of an organ resembles that organ's tumors. Only a close wording that is as unknown speaks for it. */
function resemblesTumor(wording: string, { harmless }: WordingReading, catalog: Catalog, lexicon: Lexicon): boolean {
  if (TUMOR_LIKE.test(plainWords(wording)) && !harmless) {
    return sameSubjects(catalog, wording, 1).some(({ similarity }) => similarity >= CLOSE_ENOUGH.tumorLike);
  }
  // One word is too little to go by: `Stromale Endometriose` is a neoplasm, and `Endometriose` is none.
  if (!/[ -]/.test(wording.trim())) return false;
  return similarWordings(catalog, wording, TWINS).some(
    ({ similarity, text }) => similarity >= CLOSE_ENOUGH.other && !lexiconCoding(text, lexicon),
  );
}

import { compose } from "../coding/compose.js";
import { category } from "../coding/site.js";
import { readWording, type WordingReading } from "../coding/wording.js";
import { isPrimaryCategory } from "../icd10.js";
import type { Behaviour } from "../lexicon/senses.js";
import { plainWords } from "../lexicon/stem.js";
import type { Lexicon } from "../lexicon.js";
import type { Coding } from "../mention.js";
import { allowsCode, type Catalog } from "./catalog.js";
import { type SimilarWording, sameSubjects, similarWordings } from "./similar-wordings.js";

const NEIGHBOURS = 12;
/** A neighbour's vote is its similarity to this power, so that one close wording outweighs many remote ones. */
const SHARPNESS = 6;
/** The similarity that a single neighbour needs to outvote the lexicon. Set on the tuning part of the Alpha-ID. */
const TO_OUTVOTE = { nothing: 0.5, unsure: 0.5, sure: 0.7 };

/** The catalogue has its own ideas here (C68.9 for any urothelial carcinoma); the registries' rules come first. */
const UROTHELIUM = /urothel|transitional|ubergangs ?(cell|epithel)|punlmp|\bp?t(a|is)\b/;
const TWIN = 0.6;
const TUMOR_LIKE = /(?<!syndr|sympt|st|chromos)oma?\b|omatos[ei]|blastos|reticulos|leucam|malign|bosartig/;
/** The catalogue codes it D29.1, but a letter means the hyperplasia. */
const HYPERPLASIA = /prostata ?adenom|adenom der prostata/;

/** The lexicon's coding of a wording, improved by the catalogue's wordings. `coding` may rest on context too. */
export function advise(wording: string, coding: Coding | null, catalog: Catalog, lexicon: Lexicon): Coding | null {
  const plain = plainWords(wording);
  if (catalog.wordings.length === 0 || (coding ? UROTHELIUM : HYPERPLASIA).test(plain)) return coding;
  const alone = readWording(wording, "", lexicon);
  const contextDecided = coding !== null && alone.coding?.icd10 !== coding.icd10;
  if (contextDecided || alone.kind === "metastasis") return coding;

  const exact = catalog.exact.get(plain);
  if (exact) return isPrimaryCategory(category(exact.code)) ? adopt(exact.code, coding, true) : coding;
  // `Adenokarzinom` lacks a site, and no neighbour can supply it.
  if (coding && alone.known && /^(C80|D09.9|D36.9|D48.9)/.test(coding.icd10Full ?? "")) return coding;
  if (!coding && alone.harmless && alone.known) return null;
  // Any disease of an organ resembles that organ's tumors. Only a close wording that is as unknown speaks for it.
  const isTwin = ({ similarity, text }: SimilarWording): boolean =>
    similarity >= TWIN && !readWording(text, "", lexicon).coding;
  const neighbours =
    coding || (TUMOR_LIKE.test(plain) && !alone.harmless)
      ? sameSubjects(catalog, wording, NEIGHBOURS)
      : similarWordings(catalog, wording, NEIGHBOURS).filter(isTwin);
  const code = vote(alone, neighbours, lexicon);
  return code && category(code) !== coding?.icd10 ? adopt(code, coding, false) : coding;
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

function vote(own: WordingReading, neighbours: SimilarWording[], lexicon: Lexicon): string | undefined {
  const votes = new Map<string, number>();
  const cast = (code: string, weight: number): void => {
    if (isPrimaryCategory(category(code))) votes.set(category(code), (votes.get(category(code)) ?? 0) + weight);
  };
  for (const neighbour of neighbours) {
    const codes = [...new Set(proposals(own.coding, neighbour, lexicon).map(category))];
    // A code such as D37.0 stands for many sites. If ours is among them, it is no dissent.
    const agreeing = codes.filter((code) => code === own.coding?.icd10);
    for (const code of agreeing.length > 0 ? agreeing : codes)
      cast(code, neighbour.similarity ** SHARPNESS / codes.length);
  }
  const standing = !own.coding ? "nothing" : own.coding.doubts.length === 0 && own.known ? "sure" : "unsure";
  const prior = TO_OUTVOTE[standing] ** SHARPNESS + (votes.get(own.coding?.icd10 ?? "") ?? 0);
  const [best] = [...votes].sort((a, b) => b[1] - a[1]);
  return best && best[1] > prior ? best[0] : undefined;
}

/**
 * What a neighbour says about our wording. If the lexicon reads both alike, the neighbour's code carries over.
 * If it reads the same site with another behaviour, the site does. Otherwise they are about different things.
 */
function proposals(own: Coding | null, neighbour: SimilarWording, lexicon: Lexicon): string[] {
  const theirs = readWording(neighbour.text, "", lexicon).coding;
  if (own?.icd10 === theirs?.icd10) return [neighbour.code];
  if (!own?.icd10Full || !theirs?.icd10Full) return own ? [] : [neighbour.code];
  const [ownSites, theirSites] = [sitesOf(own.icd10Full, lexicon), sitesOf(theirs.icd10Full, lexicon)];
  const sameSite = ownSites.some((site) => theirSites.some((other) => category(other) === category(site)));
  if (!sameSite && !own.doubts.includes("site-unknown")) return [];
  const behaviour = behaviourOf(own.icd10);
  if (behaviour === behaviourOf(neighbour.code)) return [neighbour.code];
  // A benign tumor of the knee is taken to be of its skin, and a malignant one is not.
  if (own.icd10 === "C76") return [];
  return sitesOf(neighbour.code, lexicon).map((site) => compose(site, behaviour, "", lexicon));
}

function behaviourOf(code: string): Behaviour {
  if (code.startsWith("C")) return "malignant";
  return code < "D10" ? "in situ" : code < "D37" ? "benign" : "uncertain";
}

function sitesOf(code: string, lexicon: Lexicon): string[] {
  if (code.startsWith("C")) return code < "C81" ? [code] : [];
  const fits = (listed: string): boolean => listed !== "" && code.startsWith(listed.replace("*", ""));
  return [...lexicon.behaviours].flatMap(([site, codes]) => (Object.values(codes).some(fits) ? [site] : []));
}

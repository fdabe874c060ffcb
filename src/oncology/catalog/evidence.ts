import { compose } from "../coding/compose.js";
import { category } from "../coding/site.js";
import { readWording, type WordingReading } from "../coding/wording.js";
import { isPrimaryCategory } from "../icd10.js";
import type { Behaviour } from "../lexicon/senses.js";
import type { Lexicon } from "../lexicon.js";
import type { Coding } from "../mention.js";
import type { Catalog } from "./catalog.js";
import { type SimilarWording, sameSubjects, similarWordings, wordingsWith } from "./similar-wordings.js";

/** What speaks for one category, by the signs that data/lexicon/catalog-weights.tsv describes. */
export type Signs = Map<string, number>;

const NEIGHBOURS = 12;
/** The codes for an unknown site. */
export const RESIDUAL = /^(C80|D09.9|D36.9|D48.9)/;

const readings = new WeakMap<Lexicon, Map<string, Coding | null>>();

/** The categories that the lexicon or a similar wording of the catalogue proposes, each with its signs. */
export function gatherSigns(
  wording: string,
  own: WordingReading,
  catalog: Catalog,
  lexicon: Lexicon,
): Map<string, Signs> {
  const found = new Map<string, Signs>();
  const add = (code: string, sign: string, strength: number): void => {
    if (!isPrimaryCategory(category(code))) return;
    const signs = found.get(category(code)) ?? new Map();
    // Ten wordings of one family are not ten witnesses.
    found.set(category(code), signs.set(sign, Math.hypot(signs.get(sign) ?? 0, strength)));
  };
  const standing = standingOf(own);
  if (own.coding) add(own.coding.icd10, `lexicon ${standing}`, 1);
  for (const code of own.coding?.alternatives ?? []) add(code, "lexicon alternative", 1);

  const searches = {
    wording: similarWordings(catalog, wording, NEIGHBOURS),
    subject: sameSubjects(catalog, wording, NEIGHBOURS),
    word: own.unknown.length > 0 ? wordingsWith(catalog, own.unknown.join(" "), NEIGHBOURS) : [],
  };
  for (const [search, neighbours] of Object.entries(searches)) {
    for (const neighbour of neighbours) {
      const strength = neighbour.similarity ** 2;
      for (const { relation, codes } of proposals(own.coding, neighbour, lexicon)) {
        for (const code of codes) {
          add(code, `${search} ${relation}`, strength ** 2 / codes.length);
          add(code, `${search} ${relation} remote`, strength / codes.length);
          if (standing !== "sure") add(code, `${search} ${standing}`, strength / codes.length);
        }
      }
    }
  }
  if (!own.coding) return found;
  const basis = own.coding.doubts.includes("behaviour-unknown")
    ? "guessed"
    : own.unknown.length > 0
      ? "likely"
      : "known";
  const placed = standing !== "siteless" && !isGuessed(own.coding);
  for (const code of found.keys()) {
    if (placed && /^(C76|C80|D36|D48)/.test(code) && code !== own.coding.icd10) add(code, "site lost", 1);
    if (behaviourOf(code) === behaviourOf(own.coding.icd10)) add(code, `behaviour ${basis}`, 1);
  }
  return found;
}

/** How the lexicon codes a wording of the catalogue. */
export function lexiconCoding(text: string, lexicon: Lexicon): Coding | null {
  const cache = readings.get(lexicon) ?? new Map<string, Coding | null>();
  readings.set(lexicon, cache);
  if (!cache.has(text)) cache.set(text, readWording(text, "", lexicon).coding);
  return cache.get(text) ?? null;
}

function standingOf({ coding, unknown }: WordingReading): "silent" | "siteless" | "unsure" | "sure" {
  if (!coding) return "silent";
  if (RESIDUAL.test(coding.icd10Full ?? "")) return "siteless";
  return coding.doubts.length > 0 || unknown.length > 0 ? "unsure" : "sure";
}

/**
 * What a neighbour says about our wording. If the lexicon reads both alike, the neighbour's code carries over.
 * If it reads the same site with another behaviour, the site does.
 */
function proposals(
  own: Coding | null,
  { code, text }: SimilarWording,
  lexicon: Lexicon,
): { relation: string; codes: string[] }[] {
  const theirs = lexiconCoding(text, lexicon);
  const misread = theirs?.icd10 !== category(code);
  // `tubuläres Adenom` is only guessed to be in the colon, and says nothing about one that is stated to be.
  const lacksOurSite = isGuessed(theirs) && !isGuessed(own);
  if (own?.icd10 === theirs?.icd10 && !lacksOurSite)
    return [{ relation: misread ? "twin-misread" : "twin", codes: [code] }];
  const direct = { relation: misread ? "other-misread" : "other", codes: [code] };
  if (!own?.icd10Full || !theirs?.icd10Full || behaviourOf(own.icd10) === behaviourOf(code)) return [direct];
  const ownSites = sitesOf(own.icd10Full, lexicon).map(category);
  const sameSite = sitesOf(theirs.icd10Full, lexicon).some((site) => ownSites.includes(category(site)));
  if (!sameSite && !RESIDUAL.test(own.icd10Full)) return [direct];
  const codes = sitesOf(code, lexicon).map((site) => category(compose(site, behaviourOf(own.icd10), "", lexicon)));
  // A code such as D37.0 stands for many sites. If ours is among them, it is no dissent.
  return [direct, { relation: "analogy", codes: codes.includes(own.icd10) ? [own.icd10] : [...new Set(codes)] }];
}

function isGuessed(coding: Coding | null): boolean {
  return coding?.doubts.includes("site-unknown") ?? false;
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

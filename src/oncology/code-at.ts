import { validIn } from "./catalog/advice.js";
import { canArise, codePhrase } from "./coding/code-phrase.js";
import { siteOf } from "./coding/site.js";
import type { Surroundings } from "./coding/surroundings.js";
import type { CodingOptions } from "./find-mentions.js";
import type { Entity } from "./lexicon/senses.js";
import { defaultLexicon } from "./lexicon.js";
import type { Coding } from "./mention.js";
import { findCandidates } from "./reading/candidates.js";
import { type Head, isSite } from "./reading/heads.js";
import { type Piece, readWords } from "./reading/words.js";
import { arePossiblyOne, codes, isSystemic } from "./registry.js";

/** Entities of the skin that also arise in inner organs. */
const ALSO_INSIDE = ["melanoma", "haemangioma", "papilloma", "kaposi"];
/** A carcinoma found here has spread there: spleen, heart, mediastinum, pleura, meninges and brain. */
const holdsOnlyMetastases = codes("C26.1 C38 C70-C72");
const isUrinary = codes("C64-C68");

/**
 * The code of a wording that names no site, at a site that `findSites` has found: `Adenokarzinom` at `Magenbiopsie`.
 * Null if the wording names no tumor, or one that cannot arise there. The code never has the doubt `site-unknown`.
 */
export function codeAt(wording: string, siteWord: string, options: CodingOptions = {}): Coding | null {
  const { catalog, lexicon = defaultLexicon() } = options;
  const candidates = findCandidates(readWords(wording, lexicon, wording.length), wording, lexicon);
  const candidate = candidates.find(({ head }) => head.senses.entity.kind !== "metastasis");
  if (!candidate) return null;
  const { phrase } = candidate;
  const head = asDiagnosis(candidate.head);
  const { entity } = head.senses;
  const written = readWords(siteWord, lexicon, siteWord.length).flatMap(({ pieces }) => pieces);
  const sites = written.some(isSite) ? written : written.map(asOrgan);
  const site = siteOf(sites, entity.tissue, entity.site);
  if (!site || !canArise(entity, site) || (entity.group === "carcinoma" && holdsOnlyMetastases(site.code))) return null;
  if (entity.group === "urothelial" && !isUrinary(site.code)) return null;

  const around: Surroundings = { words: [], tail: [], text: wording, earlierSite: [] };
  const alone = codePhrase(head, phrase, around, lexicon).coding;
  const { coding } = codePhrase(head, { ...phrase, sites, furtherSites: [] }, around, lexicon);
  if (coding.doubts.includes("site-unknown")) return null;
  const isBound = !alone.doubts.includes("site-unknown") && (phrase.sites.some(isSite) || !arisesAnywhere(entity));
  const here =
    entity.tissue === "fixed" && !isSystemic(alone.icd10) && alone.icd10 < "D" ? site.code.slice(0, 3) : coding.icd10;
  if (isBound && here !== alone.icd10 && !arePossiblyOne(here, alone.icd10)) return null;

  if (sites !== written && written.some(({ senses }) => senses.implies?.endsWith("?")))
    coding.doubts = [...new Set([...coding.doubts, "code-uncertain" as const])];
  return catalog ? validIn(catalog, coding) : coding;
}

/** `Rezidiv` and `Primärtumor` take no site from their own words, but they do from the caller. */
function asDiagnosis(head: Head): Head {
  const { entity } = head.senses;
  return entity.kind === "bare" ? { ...head, senses: { entity: { ...entity, kind: "cancer" } } } : head;
}

function asOrgan(piece: Piece): Piece {
  const code = piece.senses.implies?.replace("?", "");
  return code ? { ...piece, senses: { organ: { code, yieldsTo: [], vague: false } } } : piece;
}

function arisesAnywhere({ tissue, group }: Entity): boolean {
  return tissue === "soft" || tissue === "nerve" || ALSO_INSIDE.includes(group);
}

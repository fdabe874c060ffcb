import type { Organ, Region, Tissue } from "../lexicon/senses.js";
import type { Piece } from "../reading/words.js";

export interface Site {
  /** The code of a carcinoma there. */
  code: string;
  /** Other organs that the wording names. */
  rivals: string[];
}

/** Words such as `Haut` and `Knochen`, which say what a region stands for. */
const TISSUE_SITES: Record<string, Tissue> = { "C44.9": "skin", "C49.9": "soft", "C41.9": "bone", "C47.9": "nerve" };

export function category(code: string): string {
  return code.slice(0, 3);
}

/** The site that these pieces name. `usual` is the entity's own site, of which a lone subsite is a part. */
export function siteOf(pieces: Piece[], tissue: Tissue, usual: string): Site | undefined {
  const named = pieces.flatMap(({ senses }) => (senses.organ ? [senses.organ.code] : []));
  const isPartOfOther = ({ senses }: Piece): boolean =>
    (senses.subsites ?? []).some(
      (part) =>
        category(part) !== category(senses.organ?.code ?? "") &&
        [...named, usual].some((organ) => category(organ) === category(part)),
    );
  const own = pieces.filter((piece) => !isPartOfOther(piece));
  const regions = own.flatMap(({ senses }) => senses.region ?? []);
  const stated = own.flatMap(({ senses }) => TISSUE_SITES[senses.organ?.code ?? ""] ?? [])[0];
  const organs = own.flatMap(({ senses }) => (senses.organ && !TISSUE_SITES[senses.organ.code] ? [senses.organ] : []));
  const exact = organs.filter((organ) => !organs.some((other) => yields(organ, other)));

  const [organ] = exact;
  if (organ) {
    const others = exact.map(({ code }) => category(code)).filter((other) => other !== category(organ.code));
    const parts = pieces.filter(({ senses }) => category(senses.organ?.code ?? "") === category(organ.code));
    return { code: withSubsite(organ.code, [...parts, ...pieces]), rivals: [...new Set(others)] };
  }
  const code = regionCode(regions, stated ?? tissue);
  const inOrgan = !stated && tissue === "organ" && usual !== "" && !usual.endsWith("?");
  if (code && !(inOrgan && category(code) === "C76")) return { code: withSubsite(code, pieces), rivals: [] };
  const general = named.find((candidate) => TISSUE_SITES[candidate]);
  return general ? { code: general, rivals: [] } : undefined;
}

/** A more exact code in the same category, if the pieces give one. */
export function withSubsite(code: string, pieces: Piece[]): string {
  if (!isUnspecific(code)) return code;
  const candidates = pieces.flatMap(({ senses }) => [
    ...(senses.subsites ?? []),
    ...(senses.organ ? [senses.organ.code] : []),
    ...(senses.region ? [senses.region.skin] : []),
  ]);
  return candidates.find((part) => category(part) === category(code) && !isUnspecific(part)) ?? code;
}

function isUnspecific(code: string): boolean {
  return code.endsWith(".9") || code === "C21.0" || code === "C38.3" || code === "C48.2";
}

function yields(organ: Organ, other: Organ): boolean {
  return other.code !== organ.code && organ.yieldsTo.some((prefix) => other.code.startsWith(prefix));
}

function regionCode(regions: Region[], tissue: Tissue): string | undefined {
  const column = tissue === "nerve" ? "soft" : tissue === "fixed" ? "organ" : tissue;
  const code = regions.map((region) => region[column] || region.organ).find(Boolean);
  return tissue === "nerve" ? code?.replace("C49", "C47") : code;
}

import { flatMap } from "../../text/flat-map.js";
import type { Organ, Region, Tissue } from "../lexicon/senses.js";
import { isSite } from "../reading/heads.js";
import type { Piece } from "../reading/words.js";

export interface Site {
  /** The code of a carcinoma there. */
  code: string;
  /** Other organs that the wording names. */
  rivals: string[];
}

/** Words such as `Haut` and `Knochen`, which say what a region stands for. */
const TISSUE_SITES: Record<string, Tissue> = { "C44.9": "skin", "C49.9": "soft", "C41.9": "bone", "C47.9": "nerve" };

const ADJECTIVE = /(al|ar|in|isch)e[mnrs]?$/;

export const LYMPH_NODES = "C77.9";

export function category(code: string): string {
  return code.slice(0, 3);
}

/** The site that these pieces name. `usual` is the entity's own site, of which a lone subsite is a part. */
export function siteOf(pieces: Piece[], tissue: Tissue, usual: string): Site | undefined {
  if (!pieces.some(isSite)) return undefined;
  const named = flatMap(pieces, ({ senses }) => (senses.organ ? [senses.organ.code] : []));
  const isPartOfOther = ({ senses }: Piece): boolean =>
    (senses.subsites ?? []).some(
      (part) =>
        category(part) !== category(senses.organ?.code ?? "") &&
        [...named, usual].some((organ) => category(organ) === category(part)),
    );
  const own = pieces.filter((piece) => !isPartOfOther(piece));
  const regions = own.map(({ senses }) => senses.region).filter((region) => region !== undefined);
  const stated = own.map(({ senses }) => TISSUE_SITES[senses.organ?.code ?? ""]).find(Boolean);
  // `Sternum` is a bone for a sarcoma, and a stretch of skin for a basalioma.
  const asRegion =
    stated !== undefined ||
    own.some(({ stem }) => /^(regio|gegend)/.test(stem)) ||
    tissue === "skin" ||
    tissue === "surface";
  const organs = flatMap(own, ({ senses }) => (senses.organ && !(senses.region && asRegion) ? [senses.organ] : []))
    .filter(({ code }) => !TISSUE_SITES[code] && (stated !== "nerve" || /^C(47|69|7[012])/.test(code)))
    .filter(({ code }) => stated !== "skin" || !/^C4[01]/.test(code))
    .map((organ) => (stated === "bone" ? { ...organ, code: boneAt(organ.code) } : organ));
  const exact = organs.filter((organ) => !organs.some((other) => yields(organ, other)));

  const [organ] = exact;
  // `bronchiale Lymphknoten` are not the lung.
  const nouns = own.filter(
    ({ senses }, index) =>
      senses.organ && !ADJECTIVE.test((own[index + 1]?.fused ? own[index + 1] : own[index])?.text ?? ""),
  );
  const [noun] = nouns[1]?.fused ? nouns.slice(1) : nouns;
  if ([nouns[0], noun].some((piece) => piece?.senses.organ?.code === LYMPH_NODES))
    return { code: LYMPH_NODES, rivals: [] };
  if (organ) {
    const others = exact
      .map(({ code }) => category(code))
      .filter((other) => other !== category(organ.code) && other !== category(LYMPH_NODES));
    const parts = pieces.filter(({ senses }) => category(senses.organ?.code ?? "") === category(organ.code));
    return {
      code: withSubsite(organ.code, [...parts, ...pieces]),
      rivals: [...new Set([...others, ...(organ.vague ? organ.yieldsTo.filter((to) => to.length === 3) : [])])],
    };
  }
  const code = regionCode(regions, stated ?? tissue);
  const inOrgan = !stated && tissue === "organ" && usual !== "" && !usual.endsWith("?");
  if (code && !((inOrgan || stated) && category(code) === "C76"))
    return { code: withSubsite(code, pieces), rivals: [] };
  const general = named.find((candidate) => TISSUE_SITES[candidate]);
  return general ? { code: general, rivals: [] } : undefined;
}

/** A more exact code in the same category, if the pieces give one. */
export function withSubsite(code: string, pieces: Piece[]): string {
  if (!isUnspecific(code)) return code;
  const candidates = flatMap(pieces, ({ senses }) => [
    ...(senses.subsites ?? []),
    ...(senses.organ ? [senses.organ.code] : []),
    ...(senses.region ? [senses.region.skin] : []),
  ]);
  return candidates.find((part) => category(part) === category(code) && !isUnspecific(part)) ?? code;
}

/** The bone around an organ of the head. */
function boneAt(code: string): string {
  if (/^C(31.[123]|30.1|69.6|71|75.1)/.test(code)) return "C41.01";
  return /^C(03|05|30|31)/.test(code) ? "C41.02" : code;
}

function isUnspecific(code: string): boolean {
  return code.endsWith(".9") || code === "C21.0" || code === "C38.3" || code === "C48.2";
}

function yields(organ: Organ, other: Organ): boolean {
  return (
    other.code !== organ.code &&
    !(other.vague && !organ.vague) &&
    organ.yieldsTo.some((prefix) => other.code.startsWith(prefix))
  );
}

function regionCode(regions: Region[], tissue: Tissue): string | undefined {
  // `Stirn` says more than `Kopf`.
  const region = regions.find(({ organ }) => category(organ) !== "C76") ?? regions[0];
  if (!region || tissue === "organ" || tissue === "fixed") return region?.organ;
  if (tissue === "surface") return /^C(00|50)/.test(region.organ) ? region.organ : region.skin;
  return tissue === "nerve"
    ? region.soft.replace("C49", "C47").replace("C50.9", "C47.3")
    : region[tissue] || region.organ;
}

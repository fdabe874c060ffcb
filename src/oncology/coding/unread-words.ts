import { type Head, isSite } from "../reading/heads.js";
import type { Phrase } from "../reading/phrase.js";
import { has, type Piece, spelling, type Word } from "../reading/words.js";

/** The endings of a Greek or Latin term, in folded spelling. Those of `vorbekanntes` and `neuerliches` are not among them. */
const TECHNICAL = /(?:[tlnmrdp]isch|[lnt]ar|oid|[tnlrb]os|[^m]al|ogen|form|cellig|phil)e[mnrs]?$/;
const LATIN = /^\p{Ll}{5,}(?:um|us|ica|osa|ae|ans|ens|alis|aris)$/u;
/** `periurethral` is beside the organ, and ICD-10 files it elsewhere. */
const BESIDE = /^(?:sub|para|peri|retro|pra|supra|infra|extra|iuxta|juxta)$/;

/** Whether the tumor's name holds a term that the lexicon does not know, and that may make it another entity. */
export function hasUnreadName(head: Head, { words }: Phrase, following: Word | undefined): boolean {
  const at = words.findIndex(({ pieces }) => pieces.includes(head));
  const own = words[at]?.pieces ?? [];
  // In `vitale Lymphommanifestation` the adjective is not the tumor's.
  if (own.at(-1)?.senses.use === "tail") return false;
  const hasPrefix = head.fused && own.slice(0, own.indexOf(head)).some(isUnknown);
  return hasPrefix || words.slice(0, Math.max(at, 0)).some(isUnknownTerm) || isLatin(following);
}

/** Whether the words for the site say more than the lexicon has read in them. */
export function hasUnreadSite(head: Head, { words, sites }: Phrase, following: Word | undefined): boolean {
  const at = words.findIndex(({ pieces }) => pieces.includes(head));
  // An organ in the head word is the site, whatever follows.
  const own = words[at]?.pieces ?? [];
  if (own.some(({ senses }) => senses.organ)) return false;
  const isBeside = sites.some(
    (piece, index) => BESIDE.test(piece.text) && sites[index + 1]?.fused && sites[index + 1]?.senses.organ,
  );
  const after = words.slice(at + 1);
  const isPartlyKnown = ({ pieces }: Word): boolean => pieces.some(isSite) && pieces.some(isUnknown);
  return (
    isBeside ||
    isTissueOfOrgan(sites) ||
    after.some((word) => isPartlyKnown(word) || isUnknownTerm(word)) ||
    (after.length > 0 && isLatin(following))
  );
}

/** `Adenom mit maligner Entartung`: the words after `mit` that speak of another behaviour. */
export function transformation([mit, ...rest]: Word[]): Word[] {
  if (mit?.raw !== "mit" || mit.gap !== "space") return [];
  return rest
    .slice(0, 1)
    .filter((word) => has(word, "malignant") || has(word, "borderline") || word.raw === "maligner");
}

/** The connective tissue of an organ is coded as the organ at some sites, and as soft tissue at others. */
function isTissueOfOrgan(sites: Piece[]): boolean {
  const codes = sites.flatMap(({ senses }) => (senses.organ && !senses.region ? [senses.organ.code] : []));
  return codes.includes("C49.9") && codes.some((code) => !/^C4[4789]/.test(code));
}

function isUnknown({ match, stem }: Piece): boolean {
  return match === "none" && stem.length >= 4;
}

function isUnknownTerm(word: Word): boolean {
  return word.pieces.some(isUnknown) && TECHNICAL.test(spelling([word]));
}

function isLatin(word: Word | undefined): boolean {
  return word?.gap === "space" && LATIN.test(word.raw) && word.pieces.some(isUnknown);
}

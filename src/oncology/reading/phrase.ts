import { isSite } from "./heads.js";
import { has, type Piece, spelling, type Word } from "./words.js";

/** The noun phrase around a head word. */
export interface Phrase {
  words: Word[];
  /** Indexes of its first and last word. */
  first: number;
  last: number;
  /** The pieces that may name the site, the most binding first. */
  sites: Piece[];
  /** Sites after an `und`. */
  furtherSites: Piece[];
}

const REACH = 14;
const ADJECTIVE =
  /(isch|iv|ar|al|ig|os|iert|end|lich|oid|ent|ell|an|gen|form|phil|phob|enil|ign|kut|ge\w+t|bar)e[mnrs]?$/;
const STAGE = /^(?:G[1-4X]|(?:[yr]?[cpu])?(?:T(?:[0-4xX]|is|a$)|[NM][0-3xX])|[LVR][0-2xX]$|Pn[01]|p16|HPV)/;
/** In folded spelling. */
const REMOVAL = /^(?:resect|excis|exstirp|entfern|enucle|abtrag|operat|op$|ectom|biops|teil resect)/;

/** `from` and `to` fence the phrase in: they are the words next to the neighbouring mentions. */
export function phraseAround(words: Word[], head: number, from: number, to: number): Phrase {
  const own = (words[head] as Word).pieces;
  const before = readBefore(words, head, Math.max(from, head - REACH));
  if (own.some(({ senses }) => senses.entity?.kind === "metastasis")) {
    const end = own.findIndex(({ senses }) => senses.entity);
    const { last } = readAfter(words, head, Math.min(to, head + REACH), own);
    return {
      words: words.slice(before.first, last + 1),
      first: before.first,
      last,
      sites: own.slice(0, end),
      furtherSites: [],
    };
  }
  // In `Metastase eines Karzinoms in der Leber` the place is that of the metastasis.
  const ofMetastasis =
    /^(eine[rs]|de[rs])$/.test(words[before.first - 1]?.raw ?? "") && speaksOfSpread(words[before.first - 2]);
  const reach = ofMetastasis && /^(i[nm]|a[nm])$/.test(words[head + 1]?.raw ?? "") ? 0 : REACH;
  const after = readAfter(words, head, Math.min(to, head + reach), [...own, ...before.sites]);
  const access = accessIn(words.slice(before.first, after.last + 1), own);
  const near = [...own, ...after.sites, ...before.sites].filter((piece) => !access.includes(piece));
  const label = near.some(isSite) ? undefined : readLabel(words, before.first, from);
  const first = label?.first ?? before.first;
  return {
    words: words.slice(first, after.last + 1),
    first,
    last: after.last,
    sites: [...near, ...(label?.sites ?? [])],
    furtherSites: after.further,
  };
}

/** In `enorale Tumorresektion` the adjective says how the surgeon got there, not where the tumor was. */
function accessIn(phrase: Word[], head: Piece[]): Piece[] {
  const isRemoval = head.some(({ senses }) => senses.entity?.kind === "tumor") && REMOVAL.test(head.at(-1)?.stem ?? "");
  if (!isRemoval) return [];
  const isAccess = (word: Word, index: number): boolean =>
    word.pieces !== head &&
    (isLowerCase(word) || isAdjective(word)) &&
    !(index > 0 && phrase[index + 1] && has(phrase[index - 1], "link"));
  return phrase.filter(isAccess).flatMap(({ pieces }) => pieces);
}

/** A word that is a site and nothing else: `Leberlappen`, but not `Leberzirrhose`. */
export function namesSite(word: Word): boolean {
  const last = word.pieces.at(-1) as Piece;
  const placeLike = isSite(last) || last.senses.subsites !== undefined || last.senses.use === "part";
  return placeLike && last.stem !== "typ" && word.pieces.some((piece) => isSite(piece) || piece.senses.subsites);
}

export function speaksOfSpread(word: Word | undefined): boolean {
  return has(word, "spread") || has(word, "metastatic") || word?.pieces.at(-1)?.senses.entity?.kind === "metastasis";
}

function isLowerCase({ raw }: Word): boolean {
  return /^\p{Ll}/u.test(raw);
}

export function isAdjective(word: Word): boolean {
  const last = word.pieces.at(-1) as Piece;
  if (has(word, "stop") || has(word, "link") || has(word, "and") || last.senses.implies) return false;
  if (last.senses.use === "tail" && !isLowerCase(word)) return false;
  if (isLowerCase(word) && /^\p{L}{4,}e[mnrs]?$/u.test(word.raw)) return true;
  if (/^(ar|isch)es$/.test(last.ending) || (isSite(last) && /(al|är|isch|gen)e$/.test(word.raw))) return true;
  if (last.senses.use === "not-tumor" || (isSite(last) && last.ending.length < 3)) return false;
  return ADJECTIVE.test(spelling([word])) && !last.senses.entity;
}

/** Unlike `features`, which may end the line before. */
function isKnownAdjective(word: Word): boolean {
  return qualifies(word) || ADJECTIVE.test(spelling([word])) || word.pieces.at(-1)?.match === "exact";
}

function qualifies(word: Word): boolean {
  const use = word.pieces.at(-1)?.senses.use;
  return use !== undefined && !["not-tumor", "not-tail", "tail", "link", "and", "stop", "spread"].includes(use);
}

function readBefore(words: Word[], head: number, limit: number): { first: number; sites: Piece[] } {
  const sites: Piece[] = [];
  let [first, spread] = [head, false];
  for (let index = head - 1; index >= limit; index--) {
    const [word, next] = [words[index] as Word, words[index + 1] as Word];
    const adjective = isAdjective(word);
    const goesOn = adjective
      ? (isLowerCase(word) && (!/es$/.test(word.raw) || isKnownAdjective(word))) || (word.startsLine && qualifies(word))
      : (index + 1 === head && isLowerCase(next)) || isShortenedAdjective(word);
    const wrapped = next.gap === "line" && (goesOn || (index + 1 === head && isSplitCompound(words, index)));
    const listed = (next.gap === "comma" || next.gap === "slash") && index + 1 < head && (adjective || spread);
    if (word.elliptic || !(next.gap === "space" || wrapped || (listed && !next.startsLine))) break;
    if (has(word, "and") && index + 1 < head) continue;
    const site = namesSite(word) && (adjective || spread || index + 1 === head || namesSite(next));
    if (!(adjective || site || qualifies(word))) break;
    // In `hepatisch metastasiertes Karzinom` the liver is not the site.
    spread ||= speaksOfSpread(word);
    if (!spread && namesSite(word)) sites.push(...word.pieces);
    first = index;
  }
  return { first, sites };
}

/** `lymphat.`, which the lexicon has spelt out. */
function isShortenedAdjective(word: Word): boolean {
  return isLowerCase(word) && has(word, "histology") && spelling([word]).trim().length > word.raw.length;
}

/** `bei Sigma` at the end of a line and `Carcinom` on the next, but not `Zyste der Niere` above `Karzinom des ...`. */
export function isSplitCompound(words: Word[], index: number): boolean {
  const [word, head] = [words[index] as Word, words[index + 1] as Word];
  const general = head.pieces.length === 1 && head.pieces[0]?.senses.entity?.kind === "cancer";
  return (
    general &&
    head.gap === "line" &&
    namesSite(word) &&
    !has(words[index - 1], "link") &&
    !has(words[index + 2], "link")
  );
}

/** `Prostata:` or `Mamma links:` before the diagnosis. */
function readLabel(words: Word[], first: number, limit: number): { first: number; sites: Piece[] } | undefined {
  if (words[first]?.gap !== "colon") return undefined;
  let start = first;
  while (start > Math.max(limit, first - REACH)) {
    const word = words[start - 1] as Word;
    if (!(namesSite(word) || has(word, "side") || has(word, "part"))) break;
    start--;
    if (word.gap !== "space") break;
  }
  const sites = words.slice(start, first).flatMap((word) => word.pieces);
  const ofSpread = words[start]?.gap === "space" && [1, 2].some((back) => speaksOfSpread(words[start - back]));
  return sites.some(isSite) && !ofSpread ? { first: start, sites } : undefined;
}

function readAfter(
  words: Word[],
  head: number,
  limit: number,
  known: Piece[],
): { last: number; sites: Piece[]; further: Piece[] } {
  const [sites, further]: [Piece[], Piece[]] = [[], []];
  let [last, linked, aside, target] = [head, false, false, sites];
  for (let index = head + 1; index <= limit; index++) {
    const isSiteless = !known.some(isSite) && !sites.some(isSite);
    const link = isSiteless && !linked && !aside ? linkAfterStage(words, index, limit) : undefined;
    if (link !== undefined) {
      [index, linked] = [link, true];
      continue;
    }
    const [previous, word] = [words[index - 1] as Word, words[index] as Word];
    const awaitsSite =
      linked && (isAdjective(previous) || (!sites.some(isSite) && word.gap === "line" && leadsOn(previous)));
    const open = (index - 1 > last && !qualifies(previous)) || awaitsSite;
    // `in die Blase` is where it grows to.
    if (/^(?:in|auf)$/.test(previous.raw) && /^(?:die|das)$/.test(word.raw)) break;
    if (word.gap === "stop" || speaksOfSpread(word) || (word.elliptic && !linked)) break;
    if (word.startsLine && !open && !continuesLine(words, index)) break;
    if (word.gap !== "space" && word.gap !== "line") {
      if (open && word.gap !== "slash") break;
      const placed = [...known, ...sites].filter(isSite);
      if (word.gap === "slash" && sites.some(isSite)) target = further;
      else if (word.gap !== "slash") [aside, linked] = [true, false];
      // What follows a comma may be the next diagnosis; only a missing site is looked for there.
      const refines = word.gap === "bracket" && placed.some((site) => isPartOf(word, site));
      const endsInSitu =
        has(word, "in situ") &&
        words[index + 1]?.gap !== "space" &&
        words[index + 1]?.gap !== "hyphen" &&
        word.pieces.length === 1;
      if (aside && placed.length > 0 && !refines && !endsInSitu && !has(word, "side")) break;
    }
    const isArticle = /^eine[rs]$/.test(word.raw) || (linked && word.raw === "einem");
    if ((has(word, "link") && word.pieces.length === 1) || (isArticle && isSiteless)) linked = true;
    else if (has(word, "and")) {
      if (!sites.some(isSite) && linked && has(previous, "side")) continue;
      if (!sites.some(isSite)) break;
      [target, linked] = [further, false];
    } else if (namesSite(word) || (linked && holdsSite(word))) {
      if (describesOther(words, index, linked, aside || target === further)) break;
      target.push(...word.pieces);
      [last, linked] = [index, linked && isAdjective(word)];
    } else if (qualifies(word)) {
      if (!linked && !has(word, "side") && isAdjective(word) && describesOther(words, index, false, false)) break;
      if (!(linked && isAdjective(word)) && target === sites && !/^(Typ|Grad)$/.test(word.raw)) last = index;
    } else if (linked && !aside && target === sites && leadsToSite(words, index)) continue;
    else if (!(linked && (isLowerCase(word) || /^\d{1,2}$/.test(word.raw)) && !has(word, "stop"))) break;
  }
  return { last, sites, further };
}

/** Where a stage or grade stands between the head and its site, the `im` of `Karzinom G2 pT1 im Sigma`. */
function linkAfterStage(words: Word[], index: number, limit: number): number | undefined {
  let next = index;
  for (; next <= limit; next++) {
    const { raw, gap } = words[next] as Word;
    if (gap === "stop" || gap === "line" || !(STAGE.test(raw) || (next > index && /^(?:\d\d?|sn|m)$/.test(raw)))) break;
  }
  const word = words[next];
  const isLink = has(word, "link") && word?.pieces.length === 1 && ["space", "bracket", "line"].includes(word.gap);
  return next > index && next < limit && isLink && isLowerCase(word) ? next : undefined;
}

/** `der re`, `des prox.`, `der Gl.`, `im Bereich`: the site is yet to come. */
function leadsOn(word: Word): boolean {
  return qualifies(word) && (isLowerCase(word) || /^(?:Gll?|Gland|Glandula|Reg|Regio|Lig|Bereich)$/.test(word.raw));
}

/** `Oropharynxkarzinom (Tonsille)`. */
function isPartOf(word: Word, { senses }: Piece): boolean {
  const code = word.pieces.find((piece) => piece.senses.organ)?.senses.organ?.code ?? "";
  return senses.organ?.yieldsTo.some((prefix) => code.startsWith(prefix)) ?? false;
}

/** An unknown part of the body with its owner after it: `der Adduktorenloge des Oberschenkels`. */
function leadsToSite(words: Word[], index: number): boolean {
  const [before, word, next] = [words[index - 1] as Word, words[index] as Word, words[index + 1]];
  if (next?.gap !== "space" || !/^(de[rs]|\p{Ll}{3,}en)$/u.test(before.raw) || /(ung|tion|ie)$/.test(word.raw))
    return false;
  const other = word.pieces.some(({ senses }) => senses.implies || ["not-tumor", "tail"].includes(senses.use ?? ""));
  return !other && (/^de[rs]$/.test(next.raw) || (isLowerCase(next) && namesSite(next)));
}

/** A line goes on with the phrase if it opens in lower case with `des`, `rechts` or the like. */
function continuesLine(words: Word[], index: number): boolean {
  const word = words[index] as Word;
  return isLowerCase(word) && (has(word, "link") || has(word, "side") || (namesSite(word) && !isAdjective(word)));
}

/** `des Prostatabetts`: an unknown part of a known organ. */
export function holdsSite(word: Word): boolean {
  const [first] = word.pieces;
  const other = word.pieces.some(
    ({ senses }) => senses.implies || senses.use === "not-tumor" || senses.use === "not-tail",
  );
  return (
    first !== undefined &&
    !other &&
    word.pieces.at(-1)?.stem !== "typ" &&
    (isSite(first) || word.pieces.some((piece) => isSite(piece) && piece.stem.length > 6))
  );
}

/** `pulmonal metastasiert`, `zerebrale Ischämie`, `, Leber unauffällig`: the site belongs to what follows. */
function describesOther(words: Word[], index: number, linked: boolean, aside: boolean): boolean {
  const word = words[index] as Word;
  let after = index + 1;
  const listed = (next?: Word): boolean =>
    next !== undefined && isLowerCase(next) && (namesSite(next) || has(next, "and"));
  while (isLowerCase(word) && after < index + REACH && listed(words[after])) after++;
  const next = words[after];
  if (next?.gap !== "space") return false;
  if (next.raw === "Typ" && isAdjective(word)) return true;
  if (speaksOfSpread(next)) return isLowerCase(word) || aside;
  if (namesSite(next) || qualifies(next) || has(next, "link")) return false;
  const isNoun = /^\p{Lu}\p{Ll}{3}/u.test(next.raw);
  if (isAdjective(word) && isLowerCase(word)) return isNoun && !linked;
  return aside && !linked && (isNoun || /^\p{Ll}{4}/u.test(next.raw));
}

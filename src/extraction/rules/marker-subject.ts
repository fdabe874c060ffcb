import { oncePer } from "../../text/remember.js";
import type { Sentence } from "../../text/sentences.js";
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { Letter, Sighting, TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isStrange, neighbour, openingOf, REACH, sightingsIn, tokensAfter, tokensBefore, until } from "./neighbours.js";
import { type Owner, own } from "./owner.js";

/** A noun on no list that opens the marker's clause or its sentence. It may name another disease. */
interface Stranger {
  token: Token;
  /** In the marker's own clause. */
  near: boolean;
}

/** A metastasis, a recurrence or another disease between the marker and the tumor. */
interface Rival extends Stranger {
  /** It hangs on the tumor: `Karzinom mit Metastasen`. */
  linked: boolean;
}

export function subjectBehind(letter: Letter, marker: TokenPosition): Owner | null {
  const tokens = tokensBefore(marker, 3 * REACH);
  const firstTumor = tokens.findIndex((token) => isNamedTumor(letter.sightingAt.get(token)));
  let rival: Rival | null = null;
  let stranger: Stranger | undefined;
  let unnamed: Sighting | undefined;
  let commas = 0;
  let rivalCommas = 0;
  for (let at = tokens.length - 1; at >= 0; at--) {
    const token = tokens[at] as Token;
    const sighting = letter.sightingAt.get(token);
    const opening = isMark(token, ")") ? openingOf(tokens, at) : at;
    if (opening < at && (firstTumor < opening || firstTumor > at)) at = opening;
    else if (isMark(token, ",;")) commas++;
    else if (sighting && (isNamedTumor(sighting) || (commas === 0 && !rival && sighting.kind === "entity"))) {
      if (rival) return despiteRival(sighting, rival, tokens.slice(Math.max(0, at - 3)));
      const origin = commas > 0 ? arisenFrom(letter, sighting) : undefined;
      if (origin) return own(origin, "marked", true);
      return own(
        sighting,
        "marked",
        isSpreadOfUnnamed(letter, sighting) || (stranger !== undefined && stranger.token.start >= sighting.end),
      );
    } else if (sighting && sighting.status !== "affirmed") continue;
    else if (
      sighting?.kind === "metastasis" ||
      has(token, "course", "disease") ||
      (commas === 0 && has(token, "later-state") && !(/^metast/i.test(token.text) && isMark(tokens[at + 1], "(")))
    ) {
      // "HCC bei Zirrhose (Zirrhose ED 2014)".
      if (commas === 0 && at === tokens.length - 1 && has(token, "disease") && isMark(tokens[at - 1], "(")) return null;
      if (!rival || (has(token, "disease") && commas > rivalCommas && !rival.near)) {
        [rival, rivalCommas] = [{ token, near: commas === 0, linked: false }, commas];
      }
      unnamed ??= sighting;
    } else if (sighting) unnamed ??= sighting;
    else if (rival && has(token, "link")) rival.linked ||= commas === rivalCommas || !has(rival.token, "disease");
    else if (
      isStrange(token) &&
      opensClause(tokens, at) &&
      (commas === 0 || !tokens.slice(0, at).some((other) => isMark(other, ",;")))
    )
      stranger ??= { token, near: commas === 0 };
  }
  if (rival) return unnamed?.kind === "metastasis" ? own(unnamed, "marked") : null;
  return subjectElsewhere(letter, marker, unnamed, stranger);
}

/** In `AML aus MDS, ED 2019` the entry is about the first tumor. */
function arisenFrom(letter: Letter, precursor: Sighting): Sighting | undefined {
  const before = tokensBefore(precursor, 12).filter(({ end }) => end <= precursor.start);
  const link = before.findLast(
    (token) => !has(token, "definite", "indefinite") && (has(token, "preposition", "link") || !isLowerCase(token)),
  );
  const earlier = sightingsIn(letter, before).findLast(isNamedTumor);
  return link?.text === "aus" && earlier?.coding.icd10 !== precursor.coding.icd10 ? earlier : undefined;
}

/** In `Metastasen eines Adenokarzinoms ED 2012` the histology is the metastases', and so may the date be. */
function isSpreadOfUnnamed(letter: Letter, sighting: Sighting): boolean {
  return (
    sighting.coding.doubts.includes("site-unknown") && neighbour(letter, sighting, -1).sighting?.kind === "metastasis"
  );
}

function opensClause(tokens: Token[], at: number): boolean {
  const before = until(
    tokens.slice(Math.max(0, at - 4), at).reverse(),
    (token) => isMark(token, ",;") || endsHeading(tokens, token),
  );
  return before.length < 4 && before.every((token) => token.kind === "word" && !has(token, "preposition", "definite"));
}

function endsHeading(tokens: Token[], token: Token): boolean {
  return isMark(token, ":") && /diagnosen?$/i.test(tokens[tokens.indexOf(token) - 1]?.text ?? "");
}

function despiteRival(tumor: Sighting, rival: Rival, between: Token[]): Owner | null {
  if (rival.linked) {
    const isContested = rival.near && !between.some((token) => has(token, "synchronous"));
    return own(tumor, isContested ? "adjacent" : "marked", isContested);
  }
  if (rival.near) return null;
  return has(rival.token, "disease") ? own(tumor, "unclear") : own(tumor, "marked", true);
}

const hasDate = oncePer(({ tokens }: Sentence) => tokens.some(({ kind }) => kind === "date"));

/** The line above, at the same level and without a bullet, names only a metastasis or a recurrence. */
function followsRival(letter: Letter, sentence: Sentence): boolean {
  const previous = letter.contexts.get(sentence)?.previous;
  if (!previous || sentence.line?.marker || hasDate(previous)) return false;
  const tokens = previous.tokens.slice(-REACH);
  const named = sightingsIn(letter, tokens).filter(({ status }) => status === "affirmed");
  return (
    !named.some(isNamedTumor) &&
    named.some(({ kind, sentence: { tokens }, at }) => kind === "metastasis" || has(tokens[at], "course"))
  );
}

/** The marker's sentence names no tumor: `ED 4/16` on a line of its own. */
function subjectElsewhere(
  letter: Letter,
  marker: TokenPosition,
  unnamed: Sighting | undefined,
  stranger: Stranger | undefined,
): Owner | null {
  const { sentence } = marker;
  const context = letter.contexts.get(sentence);
  // "BRCA1-Mutation (ED 04/19)" as an entry of its own.
  const [noun, opening] = tokensBefore(marker, 2);
  if (!context?.nested && !unnamed && /mutation$/i.test(noun?.text ?? "") && isMark(opening, "("))
    return own(context?.topic, "unclear");
  const isLabel =
    stranger &&
    !stranger.near &&
    isMark(sentence.tokens[sentence.tokens.lastIndexOf(stranger.token, marker.at) + 1], ":");
  if (stranger && !sentence.prose && !(isLabel && context?.topic)) {
    const above = sightingsIn(letter, context?.previous?.tokens.slice(-REACH) ?? []).findLast(isNamedTumor);
    if (context?.nested)
      return own(context.topic, above && !stranger.near && !sentence.line?.marker ? "marked" : "unclear", true);
    return stranger.near || sentence.line?.marker ? null : own(above, "unclear");
  }
  if (context?.topic) return own(context.topic, "marked", unnamed?.kind === "mass" || followsRival(letter, sentence));
  const subject = unnamed ?? sightingsIn(letter, tokensAfter(marker)).find(isNamedTumor);
  if (subject) return own(subject, "marked", subject !== unnamed);
  if (!/^E(?:D|rstd)/.test(sentence.tokens[marker.at]?.text ?? "") && !speaksOfDisease(marker)) return null;
  // In a chronology, or in prose, it is the letter's main tumor. Below another disease it is more likely that one's.
  const standsFree = sentence.prose || sentence.tokens[0]?.kind === "date" || sentence.line?.apart;
  const { mainTumor, lists } = letter;
  const isUnlisted = mainTumor?.sentence.section?.kind !== "diagnosis" && lists.size > 0;
  const isBelow = (mainTumor?.start ?? 0) > sentence.start;
  return own(
    mainTumor,
    standsFree && !isUnlisted ? "adjacent" : "unclear",
    sentence.prose || isBelow || !letter.hasOneCancer,
  );
}

/** `Die Erkrankung ist seit 2015 bekannt`, `Die Diagnose wurde 2015 gestellt`. */
export function speaksOfDisease(marker: TokenPosition): boolean {
  const tokens = [...tokensBefore(marker), ...marker.sentence.tokens.slice(marker.at, marker.at + 2)];
  return tokens.some(
    ({ text }, at) =>
      /^(?:(?:Grunde|E)rkrankung|Diagnose(?:stellung)?)$/.test(text) &&
      has(tokens[at - 1], "definite") &&
      !has(tokens[at + 1], "definite", "indefinite"),
  );
}

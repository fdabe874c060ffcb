import type { Sentence } from "../../text/sentences.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter, Sighting, TokenPosition } from "../letter.js";
import { clausesOf } from "./clauses.js";
import { isNamedTumor } from "./entries.js";
import {
  isMarker,
  isTreatment,
  isUnknownName,
  REACH,
  sightingsIn,
  tokensAfter,
  tokensBefore,
  until,
} from "./neighbours.js";
import { type Owner, own } from "./owner.js";

/** In sentences. */
const LOOK_BACK = 6;
/** So many dates make a chronology, even without a word that points to a tumor. */
const FEWEST_DATES = 3;

const isDate = ({ kind }: Token): boolean => kind === "date";
const isOncological = (token: Token): boolean => has(token, "biopsy", "tumor-therapy");

/**
 * `Hämaturie 12/2022, Zystoskopie 01/2023, ED 02/2023` below a tumor. The marker has no subject of its own, and all
 * that stands between it and the tumor has its own date, so these are steps of the tumor's history.
 */
export function chronologyOwner(letter: Letter, marker: TokenPosition, date: TokenPosition): Owner | null {
  const token = marker.sentence.tokens[marker.at] as Token;
  if (marker.sentence.prose || !isMarker(token) || /seit$/.test(token.text)) return null;
  if (!has(token, "first-diagnosis") && !has(tokensAfter(marker, 1)[0], "proof")) return null;
  const way = wayBack(letter, marker);
  const lead = way?.clauses.pop();
  if (!way || !lead || hasSubject(lead) || namesSubject(letter, marker)) return null;
  if (lead.some(({ text }) => /mutation$/i.test(text))) return null;
  const passed = way.clauses.flat();
  if (!passed.some(isDate) && !lead.some(isOncological)) return null;
  if (passed.some((other) => has(other, "first-diagnosis")) || way.clauses.some(isUndatedRival)) return null;
  if (way.beside.some((other) => has(other, "first-diagnosis"))) return null;
  const diseases = passed.filter((other) => has(other, "disease") && !has(other, "herald"));
  if (diseases.some(({ start }) => start >= way.tumor.sentence.end)) return null;
  if (sightingsIn(letter, passed).some(({ status }) => status === "suspected")) return null;

  // A symptom comes before the diagnosis. A complaint dated after it may be the disease that was diagnosed.
  const marked = letter.dateAt.get(date.sentence.tokens[date.at] as Token) ?? "";
  const isLater = (other: Token): boolean => (letter.dateAt.get(other)?.slice(0, marked.length) ?? "") > marked;
  if (way.clauses.some((clause, at) => isComplaint(clause, at === 0) && clause.some(isLater))) return null;
  const all = [...passed, ...lead, ...tokensAfter(marker)];
  const isSure = all.some((other) => isOncological(other) || has(other, "course"));
  const isSame = (other: Token): boolean => letter.dateAt.get(other) === marked;
  const isShared = way.clauses.some((clause) => clause.some(isSame) && clause.some((other) => has(other, "course")));
  const isThin = !isSure && all.filter(isDate).length < FEWEST_DATES;
  return own(way.tumor, "marked", isThin || isShared || diseases.length > 0);
}

interface Way {
  tumor: Sighting;
  /** The tumor's own description: what follows it on its line, up to the first disease or date. */
  beside: Token[];
  /** From there to the marker, whose own clause is the last. */
  clauses: Token[][];
}

function wayBack(letter: Letter, marker: TokenPosition): Way | null {
  const clauses: Token[][] = [];
  let sentence: Sentence | undefined = marker.sentence;
  for (let passed = 0; sentence && passed < LOOK_BACK; passed++) {
    const tokens = passed === 0 ? tokensBefore(marker, 3 * REACH) : sentence.tokens.slice(-3 * REACH);
    const named = sightingsIn(letter, tokens).filter(isNamedTumor);
    const tumor = named.at(-1);
    if (tumor) {
      const rest = clausesOf(
        tokens.filter(({ start }) => start >= tumor.end),
        letter.reading.text,
      );
      const isStep = (clause: Token[]): boolean => clause.some((other) => isDate(other) || has(other, "disease"));
      const first = rest.findIndex((clause, at) => isStep(clause) || (passed === 0 && at === rest.length - 1));
      const beside = rest.splice(0, first < 0 ? rest.length : first).flat();
      const isOne = named.every(({ coding }) => coding.icd10 === tumor.coding.icd10 || coding.doubts.length > 0);
      const main = tumor.coding.doubts.includes("site-unknown") ? named[0] : isOne ? tumor : undefined;
      return main ? { tumor: main, beside, clauses: [...rest, ...clauses] } : null;
    }
    // The start of so long a sentence has not been read, and may name anything.
    if (marker.at > 3 * REACH) return null;
    clauses.unshift(...clausesOf(tokens, letter.reading.text));
    const context = letter.contexts.get(sentence);
    // The number of "1. Rezidiv" is no list's.
    const isItem = sentence.line?.marker && !context?.nested && !has(sentence.tokens[0], "course");
    if ((sentence.line?.apart && !isLabelledStep(letter, sentence)) || isItem) return null;
    sentence = context?.previous;
  }
  return null;
}

/** `Bildgebung: CT 02/2022` directly below a tumor looks like a new section, and is not. */
function isLabelledStep({ contexts, reading }: Letter, sentence: Sentence): boolean {
  const [label, colon, content] = sentence.tokens;
  const gap = reading.text.slice(contexts.get(sentence)?.previous?.end ?? 0, sentence.start);
  const isStep = has(label, "examination", "biopsy") || isTreatment(label) || label?.text === "Verlauf";
  return isStep && isMark(colon, ":") && content !== undefined && !/\n\s*\n|\r\s*\r/.test(gap);
}

function isSubject(token: Token): boolean {
  return token.kind === "mention" || has(token, "disease", "course", "later-state");
}

/** Beside a biopsy, an unknown name is more likely its means: `URS mit PE`. */
function hasSubject(clause: Token[]): boolean {
  return clause.some(isSubject) || (clause.some(isUnknownName) && !clause.some(isOncological));
}

/** `ED der KHK 2010`, `ED 2010 Sarkoidose`. A histology without a site is no other subject. */
function namesSubject({ sightingAt }: Letter, marker: TokenPosition): boolean {
  const after = until(tokensAfter(marker, 6), (token) => isMark(token, ",;()→-") || has(token, "link"));
  const direct = until(after, (token) => has(token, "preposition"));
  const isHistology = (token: Token): boolean =>
    /^(?:adeno|plattenepithel)?[ck]ar[cz]inoms?$/i.test(token.text) &&
    sightingAt.get(token)?.coding.doubts.includes("site-unknown") === true;
  return after.some((token) => isSubject(token) && !isHistology(token)) || direct.some(isUnknownName);
}

function isUndatedRival(clause: Token[]): boolean {
  // "Leistungsknick seit Anfang Juli" has a time, if not a date.
  return hasSubject(clause) && !clause.some((token) => isDate(token) || has(token, "since"));
}

/** Further on in a chronology, an unknown name is more likely a treatment's. */
function isComplaint(clause: Token[], isFirst: boolean): boolean {
  const isOfTumor = (token: Token): boolean => token.kind === "mention" || isTreatment(token) || has(token, "course");
  const isNamed = isFirst ? hasSubject(clause) : clause.some((token) => has(token, "disease"));
  return isNamed && !clause.some(isOfTumor);
}

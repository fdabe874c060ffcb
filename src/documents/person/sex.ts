import type { Sex } from "../../oncology/registry.js";
import { matchesOf } from "../../text/matches.js";
import type { Reading } from "../../text/reading.js";
import { findLabelled, labelPattern } from "./labels.js";
import type { Naming } from "./names.js";
import { anyOf, is, isOfAnother } from "./words.js";

const FEMALE = /\b(?:Patientin|Frau(?! (?:Dr|Prof|Koll|PD|Priv|O[AÄ]|Ober|Chef|Dipl)))\b/g;
const MALE = /\b(?:Patient(?:en)?(?![\p{L}:*/-])|Herrn?(?! (?:Dr|Prof|Koll|PD|Priv|OA|Ober|Chef|Dipl))\b)/gu;
const SALUTATION = /geehrte[^\n]{0,100}/g;

/** The sex that most words for the patient point to. Up to the salutation they name addressees. */
export function sexIn(text: string): Sex | null {
  const body = text.slice(Math.max(0, text.search(SALUTATION))).replace(SALUTATION, "");
  const [female, male] = [body.match(FEMALE)?.length ?? 0, body.match(MALE)?.length ?? 0];
  if (female > 2 * male) return "female";
  return male > 2 * female ? "male" : null;
}

/** Forms call a woman `der Patient` too, but nobody calls her `unser Patient` or `67-jähriger Patient`. */
const SURE_WORDS =
  /\b(?:([Dd]ie|[Dd]er|[Uu]nserer?|Ihrer?|gemeinsamen?|genannten?|g\.|jährigen?) Patientin|(?:[Uu]nser(?:e[mn])?(?: gemeinsame[nr])?|jähriger|[Dd]er \d\d?[ -]?jährige) Patient(?:en)?)(?![\p{L}:*/(-])/gu;

let label: RegExp | undefined;

/** The sex that a label, the form of address or a sure wording gives, if nothing speaks against it. */
export function statedSex(reading: Reading, namings: Naming[]): Naming["sex"] {
  const { text } = reading;
  label ??= labelPattern(anyOf("sex"));
  const labelled = findLabelled(text, label).flatMap(({ value, start }): Naming["sex"][] => {
    // An unticked form offers both: `m / w`.
    const words = value.split(/[,;:]/, 1)[0]?.match(/\p{L}+/gu) ?? [];
    const stated = words.filter((word) => is(word, "female", "male"));
    if (stated.length !== 1 || stated[0] !== words[0] || isOfAnother(reading, start)) return [];
    return [is(stated[0], "female") ? "W" : "M"];
  });
  const named = [...labelled, ...namings.flatMap(({ sex }) => sex ?? [])];
  if (named.length > 0) return named.every((sex) => sex === named[0]) ? (named[0] ?? null) : null;
  const worded = new Set(matchesOf(SURE_WORDS, text).map(([, female]) => (female ? "female" : "male")));
  const [sex] = worded;
  return worded.size === 1 && sex === sexIn(text) ? (sex === "female" ? "W" : "M") : null;
}

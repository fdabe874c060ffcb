// What a letter holds and no tumor accounts for. Each is a reason to flag it, with the words to look at.

import { findPatientNumbers } from "../../documents/person/numbers.js";
import type { Warning } from "../../fields/reasons.js";
import { isMetastasisCode } from "../../oncology/icd10.js";
import { codes, isCancer } from "../../oncology/registry.js";
import { isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { assert } from "../../text/assertion.js";
import type { Role } from "../../text/cue-lists.js";
import type { Span } from "../../text/spans.js";
import { has, isLowerCase, isMark, type Token } from "../../text/tokens.js";
import type { AssertedMention, Letter } from "../letter.js";
import type { Group } from "./groups.js";
import type { Details } from "./link-details.js";
import { hidesPastTumor, isLoose, isLooseEntry, isSwelling } from "./loose-mentions.js";
import { isOfPatient, tokensAfter, tokensBefore, tokensOutside, until } from "./neighbours.js";
import { lacksSite } from "./settle-codes.js";
import { sideOf } from "./sides.js";
import { openSuspicion } from "./suspicions.js";
import { unreadName } from "./unread-words.js";
import type { WrittenCode } from "./written-codes.js";

interface Leftovers {
  details: Details;
  /** Codes in the text that belong to no tumor. */
  strayCodes: WrittenCode[];
  /** Affirmed mentions that were set aside for their low chance. */
  unlikely: Set<AssertedMention>;
  unplacedSecond: Span | undefined;
}

/** Each role of `data/cues/events.tsv` that names an operation, and the tumors for which it is done. */
const DONE_FOR = [
  ["on-prostate", codes("C61 D29")],
  ["on-kidney", codes("C64-C66 C74 D09 D17 D30 D41")],
  ["on-bladder", codes("C18-C21 C51-C55 C65-C68 D09 D30 D41")],
  ["on-breast", codes("C50 D05 D24 D48")],
  ["for-cancer", isCancer],
] as const;

export function leftOpen(
  letter: Letter,
  groups: Group[],
  { details, strayCodes, unlikely, unplacedSecond }: Leftovers,
): [Warning, Span][] {
  const { mentions } = letter;
  const hasCancer = groups.some(({ coding }) => isCancer(coding.icd10) || coding.icd10Full === "D39.1");
  const ofPatient = (key: keyof Details): Span | undefined =>
    details[key].find(({ owner }) => owner?.status !== "relative");
  const unexplained = DONE_FOR.filter(([, fits]) => !groups.some(({ coding }) => fits(coding.icd10))).map(
    ([role]) => role,
  );
  const operation = firstAffirmed(letter, unexplained, hasCancer);
  const suspicion = openSuspicion(letter, groups, hasCancer);
  const cancerSign = hasCancer
    ? undefined
    : (ofPatient("tnm") ??
      ofPatient("gleason") ??
      mentions.find(
        (one) =>
          (one.kind === "metastasis" && one.status === "affirmed") || (isLoose(one) && isCancer(one.coding.icd10)),
      ) ??
      strayCodes.find(({ code }) => isCancer(code)) ??
      operation ??
      firstAffirmed(letter, ["cancer-sign"], false));
  const loose = hasCancer
    ? (operation ??
      (groups.some(({ coding }) => coding.icd10 === "C61") ? undefined : ofPatient("gleason")) ??
      mentions.find((mention) => isLooseEntry(mention, letter)) ??
      (groups.filter(({ coding }) => isCancer(coding.icd10)).length === 1 ? unplacedSecond : undefined) ??
      groups.find(hidesPastTumor)?.members[0].mention)
    : mentions.find(
        (mention) =>
          groups.length === 0 && !suspicion && !cancerSign && isLoose(mention) && !isSwelling(mention, letter),
      );
  const unaccounted =
    [...unlikely][0] ??
    loose ??
    strayCodes.find(({ code }) => !isMetastasisCode(code) && code !== "C97" && (hasCancer || !isCancer(code))) ??
    mentions.find((mention) => isDoubtfullyAside(mention, groups))?.scope ??
    unreadName(letter);
  const found: [Warning, Span | undefined][] = [
    ["suspicion-unresolved", suspicion],
    ["cancer-signs", cancerSign],
    ["mention-unaccounted", unaccounted],
    ["several-patients", letter.dates.otherBirth ?? findPatientNumbers(letter.reading)[1]],
  ];
  return found.filter((entry): entry is [Warning, Span] => entry[1] !== undefined);
}

/** The first word of these roles that is said of the patient, and not denied or only planned. */
function firstAffirmed({ sentences }: Letter, roles: Role[], onlyInDiagnoses: boolean): Token | undefined {
  for (const sentence of sentences) {
    if (!isOfPatient({ sentence }) || (onlyInDiagnoses && sentence.section?.kind !== "diagnosis")) continue;
    const isAffirmed = (token: Token, at: number): boolean =>
      has(token, ...roles) &&
      !["negation", "family"].includes(assert({ start: token.start, end: token.end, sentence, at }).assertion);
    const token = sentence.tokens.find(isAffirmed);
    if (token) return token;
  }
  return undefined;
}

/** In words: how far a cue surely reaches. */
const SURE_REACH = 8;

/** A cancer that is none of the tumors found was set aside, by a cue that may not be meant for it. */
function isDoubtfullyAside(mention: AssertedMention, groups: Group[]): boolean {
  const { kind, status, coding, scope, sentence } = mention;
  if ((kind !== "entity" && kind !== "tumor") || !isCancer(coding.icd10)) return false;
  if (status === "affirmed" || status === "suspected" || sentence.section?.kind === "margin") return false;
  const accounts = (group: Group): boolean =>
    isCancer(group.coding.icd10) &&
    (lacksSite(mention) || isVaguer(coding, group.coding) || shareOrgan(group.coding, coding));
  if (groups.some(accounts)) return false;
  const between = tokensBefore(mention).filter(({ start, end }) => start > scope.start && end <= mention.start);
  const after = until(tokensAfter(mention, 12), (token) => token.kind === "mention");
  const isStaged = after.some((token) => token.kind === "stage");
  const isDated = after.some((token) => has(token, "first-diagnosis") && !isLowerCase(token));
  if (mention.isWeak || isStaged || (isDated && sentence.section?.kind !== "family-history")) return true;
  if (status === "relative") {
    const startsItem =
      sentence.section?.kind !== "family-history" &&
      between.some((token) => isMark(token, ",;")) &&
      !between.some((token) => token.kind === "mention" || isMark(token, ":"));
    return startsItem || between.some((token) => has(token, "reporting", "known"));
  }
  // Nobody calls it "the" tumor, gives its side or says that it is no longer there, if the patient never had it.
  const isDescribed =
    has(tokensOutside(mention).before[0], "definite") ||
    (status === "hypothetical" && sideOf(mention) !== null) ||
    after.slice(0, 4).some((token) => has(token, "for-now")) ||
    tokensBefore(mention, 4).some((token) => has(token, "course", "first-diagnosis"));
  return (
    isDescribed ||
    (between.filter((token) => token.kind === "word").length > SURE_REACH && !between.some((token) => has(token, "or")))
  );
}

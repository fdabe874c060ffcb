import { isCancer } from "../../oncology/registry.js";
import { fold } from "../../text/spelling.js";
import { has, type Token } from "../../text/tokens.js";
import type { AssertedMention, Letter } from "../letter.js";
import { hasDiagnosisList } from "./diagnosis-list.js";
import { isNamedTumor } from "./entries.js";
import type { Group } from "./groups.js";
import { isUnknownName, mentionsIn, tokensAfter, tokensBefore } from "./neighbours.js";
import { lacksSite } from "./settle-codes.js";

/** A `Rezidiv` alone is as often a hernia's or a cyst's. */
export function isLoose({ kind, status, sentence, at }: AssertedMention): boolean {
  return (
    kind === "bare" &&
    status === "affirmed" &&
    !/^(?:lokal|früh|spät)?re[zc]idiv/i.test(sentence.tokens[at]?.text ?? "")
  );
}

/** To an examiner any lump is a `Tumor`. The list of diagnoses says what it turned out to be. */
export function isSwelling({ coding, sentence }: AssertedMention, letter: Letter): boolean {
  return hasDiagnosisList(letter) && !isCancer(coding.icd10) && sentence.section?.kind !== "diagnosis";
}

/** A bare `Karzinom` in an entry of the diagnoses that names no tumor. Its site may be a word that no list knows. */
export function isLooseEntry(mention: AssertedMention, letter: Letter): boolean {
  const { sentence, coding } = mention;
  const isOwnEntry = sentence.section?.kind === "diagnosis" && !sentence.prose && !letter.contexts.get(sentence)?.topic;
  const [cue] = tokensBefore(mention, 1);
  if (isLoose(mention) && isCancer(coding.icd10) && saysPast(cue)) return true;
  if (!isOwnEntry || !isLoose(mention) || !isCancer(coding.icd10)) return false;
  return (
    !mentionsIn(letter, [...tokensBefore(mention), ...tokensAfter(mention)]).some(isNamedTumor) &&
    tokensBefore(mention, 1).some(isUnknownName)
  );
}

/** `Z.n. Plattenepithelkarzinom` without a site joins the only cancer there is, but may well be an earlier one. */
export function hidesPastTumor({ members: [first, ...others] }: Group): boolean {
  return (
    !lacksSite(first) &&
    others.some(({ mention, coding, head, listed }) => {
      const cue = tokensBefore(mention).findLast(({ end }) => end <= mention.start);
      const isPast = saysPast(cue);
      return (
        isPast &&
        lacksSite({ coding }) &&
        (listed || coding.icd10 !== "C26") &&
        coding.icd10 !== first.coding.icd10 &&
        !fold(first.wording).includes(fold(head).replace(/e?s$/, "")) &&
        isCancer(coding.icd10)
      );
    })
  );
}

/** The entry that first names it begins with `Z.n.`. */
export function isPast({ members }: Group): boolean {
  const { mention } = members.reduce((first, next) => (next.mention.start < first.mention.start ? next : first));
  return isNamedAsPast(mention);
}

export function isNamedAsPast(mention: AssertedMention): boolean {
  return tokensBefore(mention).some((token) => saysPast(token) || has(token, "history"));
}

function saysPast(cue: Token | undefined): boolean {
  return has(cue, "known") && /^(?:Z|St)/i.test(cue?.text ?? "");
}

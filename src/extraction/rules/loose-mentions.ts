import { isCancer } from "../../oncology/registry.js";
import { fold } from "../../text/spelling.js";
import { has, type Token } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import { hasDiagnosisList } from "./diagnosis-list.js";
import { isNamedTumor } from "./entries.js";
import type { Group } from "./groups.js";
import { isUnknownName, sightingsIn, tokensAfter, tokensBefore } from "./neighbours.js";
import { lacksSite } from "./settle-codes.js";

/** A `Rezidiv` alone is as often a hernia's or a cyst's. */
export function isLoose({ kind, status, sentence, at }: Sighting): boolean {
  return (
    kind === "bare" &&
    status === "affirmed" &&
    !/^(?:lokal|früh|spät)?re[zc]idiv/i.test(sentence.tokens[at]?.text ?? "")
  );
}

/** To an examiner any lump is a `Tumor`. The list of diagnoses says what it turned out to be. */
export function isSwelling({ coding, sentence }: Sighting, letter: Letter): boolean {
  return hasDiagnosisList(letter) && !isCancer(coding.icd10) && sentence.section?.kind !== "diagnosis";
}

/** A bare `Karzinom` in an entry of the diagnoses that names no tumor. Its site may be a word that no list knows. */
export function isLooseEntry(sighting: Sighting, letter: Letter): boolean {
  const { sentence, coding } = sighting;
  const isOwnEntry = sentence.section?.kind === "diagnosis" && !sentence.prose && !letter.contexts.get(sentence)?.topic;
  const [cue] = tokensBefore(sighting, 1);
  if (isLoose(sighting) && isCancer(coding.icd10) && saysPast(cue)) return true;
  if (!isOwnEntry || !isLoose(sighting) || !isCancer(coding.icd10)) return false;
  return (
    !sightingsIn(letter, [...tokensBefore(sighting), ...tokensAfter(sighting)]).some(isNamedTumor) &&
    tokensBefore(sighting, 1).some(isUnknownName)
  );
}

/** `Z.n. Plattenepithelkarzinom` without a site joins the only cancer there is, but may well be an earlier one. */
export function hidesPastTumor({ members: [first, ...others] }: Group): boolean {
  return (
    !lacksSite(first) &&
    others.some(({ sighting, coding, head, listed }) => {
      const cue = tokensBefore(sighting).findLast(({ end }) => end <= sighting.start);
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
  const { sighting } = members.reduce((first, next) => (next.sighting.start < first.sighting.start ? next : first));
  return isNamedAsPast(sighting);
}

export function isNamedAsPast(sighting: Sighting): boolean {
  return tokensBefore(sighting).some(saysPast);
}

function saysPast(cue: Token | undefined): boolean {
  return has(cue, "known") && /^(?:Z|St)/i.test(cue?.text ?? "");
}

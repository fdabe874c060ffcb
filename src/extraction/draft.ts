import type { Findings } from "../fields/result.js";
import type { Tumor } from "../fields/tumor.js";
import { pick } from "../fields/values.js";
import type { DateMention } from "../text/dates.js";
import type { Reading } from "../text/reading.js";
import type { Proposals, TumorCandidate } from "./extractor.js";
import { analyse, type Letter, type LetterOptions } from "./letter.js";
import { rulesExtractor } from "./rules/extractor.js";
import { byTumor, settleTumor } from "./settle.js";

/** What the proposals so far come to, with the places in the letter that a further question needs. */
export interface Draft extends Pick<Findings, "setAside" | "warnings" | "inDoubt"> {
  tumors: DraftTumor[];
  /** The text's dates, without the letter's own, the date of birth and look-alikes. */
  dates: DateMention[];
}

export interface DraftTumor extends Pick<TumorCandidate, "mentions" | "alternatives"> {
  candidate: TumorCandidate;
  tumor: Tumor;
  /** How likely the rules' date is right. */
  dateChance: number;
}

export function draftOf(letter: Letter, { values, setAside, warnings, inDoubt }: Proposals): Draft {
  const tumors = byTumor(values).map((proposed) => {
    const { candidate } = proposed;
    return {
      candidate,
      ...pick(candidate, ["mentions", "alternatives"]),
      tumor: settleTumor(letter, proposed, []),
      dateChance: proposed.rules.firstDiagnosis?.chance ?? 0,
    };
  });
  return { tumors, setAside, warnings, ...(inDoubt && { inDoubt }), dates: letter.dates.events };
}

export function readByRules(reading: Reading, options?: LetterOptions): Draft {
  const letter = analyse(reading, options);
  return draftOf(letter, rulesExtractor(letter));
}

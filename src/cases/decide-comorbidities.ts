// What an action decides about comorbidities. It is entered on each letter that names the category, so that it goes
// where the letter goes.
import type { Coded } from "../extraction/comorbidities/catalog.js";
import type { Comorbidity } from "../fields/comorbidity.js";
import type { Evidence } from "../fields/values.js";
import type { Span } from "../text/spans.js";
import { type Action, ActionRefused } from "./actions.js";
import type { Case } from "./case.js";
import {
  comorbiditiesOf,
  flagged,
  isOutdated,
  isStruck,
  mayBe,
  type NewComorbidityDecision,
  namedIn,
  type PatientComorbidity,
} from "./comorbidities.js";
import type { Patient } from "./patient.js";

export interface ComorbiditySources {
  /** A terminal code of the imported catalogue. */
  coded(code: string): Coded | undefined;
  /** Words of the letter on which the action is entered. */
  quoted(words: Span): Evidence | undefined;
}

const LONGEST_QUOTE = 300;
const NOT_NAMED = "Diese Begleiterkrankung nennt kein Brief mehr.";
const NO_CODE = "Das ist kein endständiger Code einer Begleiterkrankung. Bitte wählen Sie aus der Suche.";

export function comorbidityDecisionsOf(
  action: Action,
  on: Case,
  patient: Patient,
  sources: ComorbiditySources,
): NewComorbidityDecision[] {
  const decide = (
    icd10: string,
    verdict: NewComorbidityDecision["verdict"],
    shownIn = (found: Case): Comorbidity[] => entriesOf(found, icd10),
    letters = patient.cases,
  ): NewComorbidityDecision[] => {
    const decided = letters.flatMap((found) => {
      const shown = shownIn(found);
      return shown.length + entriesOf(found, icd10).length > 0 ? { case: found.id, icd10, verdict, shown } : [];
    });
    return decided.length > 0 ? decided : refuse(NOT_NAMED);
  };
  const merged = (icd10: string): PatientComorbidity | undefined =>
    comorbiditiesOf(patient).find((one) => one.icd10 === icd10);
  /** Confirms the code for these words, beside the other diseases of its category that `standing` gives. */
  const enter = (code: string, wordsIn: (found: Case) => Evidence | undefined, standing = entriesOf) => {
    const coded = sources.coded(code) ?? refuse(NO_CODE);
    const before = merged(coded.icd10);
    // What a person has struck does not come back with it.
    const wasStruck = before !== undefined && isStruck(before);
    const shownIn = (found: Case): Comorbidity[] => {
      const [evidence, others] = [wordsIn(found), wasStruck ? [] : standing(found, coded.icd10)];
      if (!evidence) return others;
      return [
        { ...coded, evidence, needsReview: false, reasons: [] },
        ...others.filter((one) => one.icd10Full !== code),
      ];
    };
    return decide(coded.icd10, "confirmed", shownIn, wasStruck ? patient.cases : patient.cases.filter(wordsIn));
  };
  switch (action.kind) {
    case "confirm-comorbidities":
      return action.codes.flatMap((icd10) => decide(icd10, "confirmed"));
    case "reject-comorbidities":
      return action.codes.flatMap((icd10) => decide(icd10, "rejected"));
    case "recode-comorbidity": {
      const lead = merged(action.icd10) ?? refuse(NOT_NAMED);
      const wordsIn = (found: Case) => entriesOf(found, lead.icd10).find((one) => mayBe(one, lead))?.evidence;
      const left = (found: Case): Comorbidity[] => entriesOf(found, lead.icd10).filter((one) => !mayBe(one, lead));
      if (action.code.startsWith(lead.icd10)) return enter(action.code, wordsIn, left);
      const isAnyLeft = patient.cases.some((found) => left(found).length > 0);
      const old = isAnyLeft ? decide(lead.icd10, "confirmed", left) : decide(lead.icd10, "rejected");
      return [...old, ...enter(action.code, wordsIn)];
    }
    case "add-comorbidity": {
      const evidence = sources.quoted(action.words);
      if (!evidence?.text.trim() || evidence.text.length > LONGEST_QUOTE)
        refuse("Bitte markieren Sie im Brief nur die Bezeichnung der Erkrankung.");
      return enter(action.code, (found) => (found.id === on.id ? evidence : undefined));
    }
    default:
      return [];
  }
}

/** Deciding again lifts the doubt that a new version has raised. */
function entriesOf(found: Case, icd10: string): Comorbidity[] {
  return namedIn(found)
    .filter((one) => one.icd10 === icd10)
    .map((one) => (isOutdated(one) ? flagged(one, false) : one));
}

function refuse(message: string): never {
  throw new ActionRefused(message);
}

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
  type NewComorbidityDecision,
  namedIn,
} from "./comorbidities.js";
import type { Patient } from "./patient.js";

export interface ComorbiditySources {
  /** A terminal code of the imported catalogue. */
  coded(code: string): Coded | undefined;
  /** Words of the letter on which the action is entered. */
  quoted(words: Span): Evidence | undefined;
}

const [LONGEST_QUOTE, NOT_NAMED] = [300, "Diese Begleiterkrankung nennt kein Brief mehr."];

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
  ): NewComorbidityDecision[] => {
    const all = patient.cases.map((found) => ({ case: found.id, icd10, verdict, shown: shownIn(found) }));
    const decided = all.filter(({ shown }) => shown.length > 0);
    return decided.length > 0 ? decided : refuse(NOT_NAMED);
  };
  const codedAs = (code: string): Coded =>
    sources.coded(code) ??
    refuse("Das ist kein endständiger Code einer Begleiterkrankung. Bitte wählen Sie aus der Suche.");
  /** Confirms the category with what each letter gains. What a person has struck of it does not come back. */
  const enter = (coded: Coded, evidenceIn: (found: Case) => Evidence | undefined, isReplaced = false) => {
    const isKept = !isReplaced && !comorbiditiesOf(patient).some((one) => one.icd10 === coded.icd10 && isStruck(one));
    return decide(coded.icd10, "confirmed", (found) => {
      const entries = entriesOf(found, coded.icd10);
      const evidence = evidenceIn(found) ?? (isKept ? undefined : entries[0]?.evidence);
      if (!evidence) return entries;
      const others = isKept ? entries.filter(({ icd10Full }) => icd10Full !== coded.icd10Full) : [];
      return [{ ...coded, evidence, needsReview: false, reasons: [] }, ...others];
    });
  };
  switch (action.kind) {
    case "confirm-comorbidities":
      return action.codes.flatMap((icd10) => decide(icd10, "confirmed"));
    case "reject-comorbidities":
      return action.codes.flatMap((icd10) => decide(icd10, "rejected"));
    case "recode-comorbidity": {
      const [coded, struck] = [codedAs(action.code), decide(action.icd10, "rejected")];
      const isSame = coded.icd10 === action.icd10;
      return [
        ...(isSame ? [] : struck),
        ...enter(coded, (found) => entriesOf(found, action.icd10)[0]?.evidence, isSame),
      ];
    }
    case "add-comorbidity": {
      const evidence = sources.quoted(action.words);
      if (!evidence?.text.trim() || evidence.text.length > LONGEST_QUOTE)
        refuse("Bitte markieren Sie im Brief nur die Bezeichnung der Erkrankung.");
      return enter(codedAs(action.code), (found) => (found.id === on.id ? evidence : undefined));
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

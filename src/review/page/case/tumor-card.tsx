import type { VNode } from "preact";
import type { CaseTumor } from "../../../cases/case.js";
import { mayBeReported } from "../../../fields/gaps.js";
import { machineValues } from "../../../fields/tumor.js";
import { agree, type FieldKey, isManual, type TumorValues } from "../../../fields/values.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import { learntInGerman, REASONS_IN_GERMAN } from "../../../wording/results.js";
import type { CaseView, PatientView } from "../../api.js";
import { DateOffers } from "../editor/date-offers.js";
import { Button } from "../parts/controls.js";
import { Badge, Flags } from "../parts/messages.js";
import { Gaps, inOneLine, TumorFacts } from "../parts/tumor-facts.js";
import { AmongOthers } from "../patients/standing.js";
import { diagnosisDate, signed } from "../words.js";
import { disputeOf, follows, otherReading, withDate, withReading } from "./findings.js";
import { Reasoning } from "./reasoning.js";
import type { Decisions } from "./use-decisions.js";

interface CardProps {
  view: CaseView;
  tumor: CaseTumor;
  patient: PatientView | undefined;
  isActive: boolean;
  decide: Decisions;
}

/** Only the chosen card names the gaps that every unreviewed tumor has, so that more tumors fit on the screen. */
function isUnusual(gap: FieldKey): boolean {
  return !isManual(gap);
}

export function TumorCard({ view, tumor, patient, isActive, decide }: CardProps): VNode {
  const { values, decision, machine } = tumor;
  const isRejected = decision?.verdict === "rejected";
  const original = machine && machineValues(machine);
  const needsDate = !isRejected && mayBeReported(values) && !values.firstDiagnosis && !values.dateNote;
  const key = (name: string): string | undefined => (isActive ? name : undefined);
  const take = (changed: TumorValues): void => decide.correct(tumor, changed);
  return (
    <>
      <TumorFacts values={values} titles={view.titles}>
        {decision && <Badge tone={isRejected ? "plain" : "good"}>{VERDICTS_IN_GERMAN[decision.verdict]}</Badge>}
      </TumorFacts>
      {!decision && (
        <Flags
          texts={machine?.reasons.map((reason) => REASONS_IN_GERMAN[reason]) ?? []}
          words={machine?.reasons.map((reason) => machine.inDoubt?.[reason])}
        />
      )}
      {!isRejected &&
        disputeOf(tumor).map(([reader, reading]) => (
          <div key={reader} class="buttons opinion">
            <span class="muted">{reader}</span>
            <span class="grow" title={view.titles[reading.icd10 ?? ""]}>
              <b>{reading.icd10 ?? "ohne Code"}</b> · {diagnosisDate(reading)}
            </span>
            {follows(values, reading) ? (
              <span class="muted">gilt</span>
            ) : (
              <Button
                shortcut={reading === otherReading(tumor) ? key("A") : undefined}
                onClick={() => take(withReading(view, values, reading))}
              >
                Übernehmen
              </Button>
            )}
          </div>
        ))}
      {needsDate && isActive && (
        <DateOffers view={view} values={values} onTake={(date, note) => take(withDate(view, values, date, note))} />
      )}
      {machine?.learntFrom && <small class="muted">{learntInGerman(machine.learntFrom)}</small>}
      {!isRejected && patient && <AmongOthers patient={patient} tumor={tumor.id} />}
      {!isRejected && <Gaps gaps={view.gaps[tumor.id]?.filter((gap) => isActive || isUnusual(gap))} />}
      {decision && (
        <small class="muted">
          {signed(decision)}
          {original && !agree(original, values) && <div>Automatisch erkannt: {inOneLine(original, values)}</div>}
        </small>
      )}
      {isActive && (
        <div class="buttons">
          {(!decision || isRejected) && (
            <Button shortcut="B" onClick={() => decide.confirm(tumor)}>
              Bestätigen
            </Button>
          )}
          <Button shortcut="K" onClick={() => decide.edit(tumor, "code")}>
            Korrigieren
          </Button>
          {!isRejected && (
            <Button shortcut="V" onClick={() => decide.reject(tumor)}>
              Verwerfen
            </Button>
          )}
        </div>
      )}
      {isActive && <Reasoning thoughts={machine?.reasoning} />}
    </>
  );
}

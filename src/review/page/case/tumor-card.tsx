import type { VNode } from "preact";
import type { CaseTumor } from "../../../cases/case-tumor.js";
import { tumorOf } from "../../../cases/patient.js";
import { mayBeReported } from "../../../fields/gaps.js";
import { machineValues } from "../../../fields/tumor.js";
import { agree, type FieldKey, isManual, type TumorValues } from "../../../fields/values.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import { learntInGerman, REASONS_IN_GERMAN } from "../../../wording/results.js";
import type { CaseView } from "../../api.js";
import { DateOffers } from "../editor/date-offers.js";
import { Button } from "../parts/controls.js";
import { Badge, Flags } from "../parts/messages.js";
import { Gaps, inOneLine, TumorFacts, TumorHead } from "../parts/tumor-facts.js";
import { Questions } from "../patients/questions.js";
import { Standing } from "../patients/standing.js";
import { link } from "../route.js";
import { diagnosisDate, signed } from "../words.js";
import { disputeOf, follows, otherReading, withDate, withReading } from "./findings.js";
import { Reasoning } from "./reasoning.js";
import type { Decisions } from "./use-decisions.js";

interface CardProps {
  view: CaseView;
  tumor: CaseTumor;
  isActive: boolean;
  decide: Decisions;
}

/** Only the chosen card names the gaps that every unreviewed tumor has, so that more tumors fit on the screen. */
function isUnusual(gap: FieldKey): boolean {
  return !isManual(gap);
}

export function TumorCard({ view, tumor, isActive, decide }: CardProps): VNode {
  const { values, decision, machine } = tumor;
  const isRejected = decision?.verdict === "rejected";
  const original = machine && machineValues(machine);
  const merged = tumorOf(view.among, tumor.id);
  const needsDate = merged && mayBeReported(values) && !merged.values.firstDiagnosis && !merged.values.dateNote;
  const key = (name: string): string | undefined => (isActive ? name : undefined);
  const take = (changed: TumorValues): void => decide.correct(tumor, changed);
  return (
    <>
      <TumorHead values={values} titles={view.titles}>
        {decision && (
          <Badge tone={isRejected ? "plain" : "good"}>
            {isRejected && !machine && !values.code ? "ausgeschlossen" : VERDICTS_IN_GERMAN[decision.verdict]}
          </Badge>
        )}
      </TumorHead>
      <TumorFacts values={values} />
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
      <AmongOthers {...{ view, tumor, decide }} />
      {!isRejected && (
        <Gaps gaps={view.among.gaps[merged?.tumorId ?? ""]?.filter((gap) => isActive || isUnusual(gap))} />
      )}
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

/** How the mention stands among its patient's other letters and documented tumors. */
function AmongOthers({ view: { among, patient }, tumor, decide }: Omit<CardProps, "isActive">): VNode | null {
  const merged = tumorOf(among, tumor.id);
  if (!merged) return null;
  const questions = merged.questions.filter((one) => one.kind !== "no-longer-named" || one.mention === tumor.id);
  const [{ length }, sampled] = [merged.sources, merged.sampledDates[tumor.id]];
  return (
    <>
      <Questions patient={among} tumor={merged} questions={questions} mention={tumor.id} act={decide.act} />
      {patient !== null && <Standing tumor={merged} />}
      {sampled && sampled !== tumor.values.firstDiagnosis && (
        <small>
          Als Erstdiagnose gilt nach der Regel der Register: <b>{toTypedDate(sampled)}</b>
        </small>
      )}
      {length > 1 && (
        <small>
          <a href={link("patienten", { id: patient })}>In {length} Briefen dieses Patienten</a>:{" "}
          {inOneLine(merged.values, merged.values)}
        </small>
      )}
    </>
  );
}

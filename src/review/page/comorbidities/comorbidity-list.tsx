import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ComorbidityAction } from "../../../cases/actions.js";
import { isOutdated, isStruck, type PatientComorbidity } from "../../../cases/comorbidities.js";
import { COMORBIDITY_REASONS_IN_GERMAN } from "../../../wording/comorbidities.js";
import type { PatientView, Refusal } from "../../api.js";
import { Button } from "../parts/controls.js";
import { letterLink } from "../route.js";
import { signed } from "../words.js";
import { ComorbidityCodeDialog } from "./code-dialog.js";

interface Props {
  patient: PatientView;
  /** Only what this letter names. A decision holds for the patient's other letters too. */
  letter?: number;
  act(action: ComorbidityAction, done: string): Promise<unknown>;
  problem: Refusal | null;
}

export function ComorbidityList({ patient, letter, act, problem }: Props): VNode | null {
  const [recoded, setRecoded] = useState<PatientComorbidity | null>(null);
  const shown = patient.comorbidities.flatMap((one) => {
    const sources = one.sources.filter((source) => letter === undefined || source.case.id === letter);
    const { reasons } = (!isStruck(one) && sources.find(isOutdated)) || one;
    return sources.length > 0 ? [{ ...one, sources, reasons }] : [];
  });
  if (shown.length === 0) return null;
  const decide =
    (kind: "confirm-comorbidities" | "reject-comorbidities", chosen: PatientComorbidity[]) => (): unknown => {
      const codes = chosen.map(({ icd10 }) => icd10);
      return act(
        { kind, codes },
        `${codes.join(", ")} ${kind === "confirm-comorbidities" ? "bestätigt" : "gestrichen"}.`,
      );
    };
  const plain = shown.filter(({ decision, needsReview }) => !decision && !needsReview);
  return (
    <section class="comorbidities" aria-label="Begleiterkrankungen">
      <div class="buttons">
        <h3 class="grow">Begleiterkrankungen</h3>
        {plain.length > 1 && (
          <Button look="quiet" onClick={decide("confirm-comorbidities", plain)}>
            {plain.length} ohne Hinweis bestätigen
          </Button>
        )}
      </div>
      <ul>
        {shown.map((one) => (
          <li key={one.icd10} class="buttons">
            <div class="grow">
              <Facts {...{ one, patient }} isNumbered={letter === undefined} />
            </div>
            {/* All keep their place, so that a double click does not hit another. */}
            <Button
              look="quiet"
              aria-label={`${one.icd10} bestätigen`}
              disabled={one.decision?.verdict === "confirmed" && !isOutdated(one)}
              onClick={decide("confirm-comorbidities", [one])}
            >
              Bestätigen
            </Button>
            <Button
              look="quiet"
              aria-label={`${one.icd10} ändern`}
              disabled={isStruck(one)}
              onClick={() => setRecoded(one)}
            >
              Ändern
            </Button>
            <Button
              look="quiet"
              aria-label={`${one.icd10} streichen`}
              disabled={isStruck(one)}
              onClick={decide("reject-comorbidities", [one])}
            >
              Streichen
            </Button>
          </li>
        ))}
      </ul>
      {recoded && (
        <ComorbidityCodeDialog
          title={`Code ${recoded.icd10Full ?? recoded.icd10} ändern`}
          quote={recoded.evidence.text}
          initial={recoded.icd10}
          problem={problem}
          onSave={(code) =>
            act({ kind: "recode-comorbidity", icd10: recoded.icd10, code }, `${recoded.icd10} ist jetzt ${code}.`)
          }
          onClose={() => setRecoded(null)}
        />
      )}
    </section>
  );
}

function Facts(props: { one: PatientComorbidity; patient: PatientView; isNumbered: boolean }): VNode {
  const { one, patient, isNumbered } = props;
  const { icd10, icd10Full, title, decision, reasons, sources } = one;
  const name = (
    <>
      <b>{icd10Full ?? icd10}</b> {title}
    </>
  );
  return (
    <>
      {isStruck(one) ? <s>{name}</s> : name}
      <small>
        {sources.map(({ case: { id, file }, evidence: { text, start, end }, icd10Full: own }) => (
          <a key={`${id} ${start}`} href={letterLink(id, patient.id, { at: `${start}-${end}` })} title={file}>
            „{text}“{own && own !== icd10Full && ` (${own})`}
            {isNumbered && ` in Brief ${patient.cases.findIndex((row) => row.id === id) + 1}`}
          </a>
        ))}
      </small>
      {reasons.length > 0 && (
        <small class="doubts">! {reasons.map((reason) => COMORBIDITY_REASONS_IN_GERMAN[reason]).join(". ")}</small>
      )}
      {decision && (
        <small class="muted">
          {isStruck(one) ? "Gestrichen" : "✓ Bestätigt"} von {signed(decision)}
        </small>
      )}
    </>
  );
}

import type { VNode } from "preact";
import { toFacts } from "../../../cases/events/mention.js";
import type { FieldKey } from "../../../fields/values.js";
import type { Step } from "../../../store/history.js";
import { DISMISSAL_WORDS } from "../../../wording/decisions.js";
import { ownValueInGerman } from "../../../wording/own-fields.js";
import type { PatientView } from "../../api.js";
import { eventName, labelled } from "../events/words.js";
import { takeBack } from "../insist.js";
import { signed } from "../words.js";
import { Button } from "./controls.js";
import { fieldName, valueInWords } from "./tumor-facts.js";

const DONE: Record<Step["kind"], string> = {
  close: "Brief abgeschlossen",
  confirm: "Bestätigt",
  correct: "Korrigiert",
  choose: "Widerspruch entschieden",
  reject: "Verworfen",
  add: "Ergänzt",
  exclude: "Verdacht ausgeschlossen",
  same: "Als ein Tumor zusammengeführt",
  different: "Als verschiedene Tumoren festgelegt",
  detach: "Als eigener Tumor abgetrennt",
  documented: "Mit dokumentiertem Tumor abgeglichen",
  uphold: "Trotz Ausschluss beibehalten",
  split: "In links und rechts geteilt",
  "confirm-events": "Bestätigt",
  "correct-event": "Korrigiert",
  "reject-event": "Verworfen",
  "add-event": "Ergänzt",
  "confirm-comorbidities": "Begleiterkrankung bestätigt",
  "reject-comorbidities": "Begleiterkrankung gestrichen",
  "recode-comorbidity": "Begleiterkrankung umcodiert",
  "add-comorbidity": "Begleiterkrankung ergänzt",
  field: "Eigenes Feld",
  patient: "Patient geändert",
  vouch: "Zuordnung zum Patienten bestätigt",
  part: "Als eigener Brief abgetrennt",
  undo: "Zurückgenommen",
};

function eventInWords({ kind, date, corrected }: Step["events"][number]): string {
  const given = labelled(toFacts(kind, corrected));
  return eventName({ kind, date, end: null }) + (given && ` (${given})`);
}

function inWords(
  { kind, patient, dismissal, codes, corrections, events, fields }: Step,
  own: PatientView["fields"],
): string {
  const values = Object.entries(corrections) as [FieldKey, string | null][];
  const details = [
    ...(kind === "patient" ? [patient ?? "ohne Patient"] : codes),
    ...events.map(eventInWords),
    ...fields.map(({ key, value }) => {
      const field = own.find((one) => one.field.key === key)?.field ?? { label: key, kind: "quote" };
      return `${field.label} ${ownValueInGerman(field, value)}`;
    }),
    ...(dismissal ? [DISMISSAL_WORDS[dismissal]] : []),
    ...values.flatMap(([key, value]) =>
      key === "dateNote" && !value ? [] : `${fieldName(key)} ${valueInWords(key, value)}`,
    ),
  ];
  return details.length > 0 ? `${DONE[kind]}: ${details.join(", ")}` : DONE[kind];
}

export function History({ patient, onChanged }: { patient: PatientView; onChanged(): void }): VNode | null {
  const { history, cases, fields } = patient;
  if (history.length === 0) return null;
  return (
    <details class="history">
      <summary>Entscheidungen ({history.length})</summary>
      <ol>
        {history.map((step) => (
          <li key={step.id} class="buttons">
            <div class="grow">
              {step.undone ? <s>{inWords(step, fields)}</s> : inWords(step, fields)}
              <small class="muted">
                {signed(step)} · {cases.find(({ id }) => id === step.case)?.file}
                {step.undone && ` · zurückgenommen von ${signed(step.undone)}`}
              </small>
            </div>
            {!step.undone && step.kind !== "part" && (
              <Button look="quiet" onClick={() => takeBack([step.id]).then(onChanged)}>
                Zurücknehmen
              </Button>
            )}
          </li>
        ))}
      </ol>
    </details>
  );
}

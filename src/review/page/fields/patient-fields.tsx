import type { VNode } from "preact";
import { evidenceIn } from "../../../cases/own/case-field.js";
import type { PatientField } from "../../../cases/own/merge.js";
import type { OwnValue } from "../../../fields/own/definition.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { ownValueInGerman } from "../../../wording/own-fields.js";
import type { PatientView } from "../../api.js";
import { Button } from "../parts/controls.js";
import { Badge } from "../parts/messages.js";
import type { OpenPatient } from "../patients/use-patient.js";
import { letterLink } from "../route.js";
import { shortFile, signed } from "../words.js";
import { FieldRow, Quotation } from "./field-row.js";

interface Props {
  patient: PatientView;
  act: OpenPatient["act"];
}

/** The own fields across the letters. What is chosen here holds for the patient, whatever each letter says. */
export function PatientFields({ patient, act }: Props): VNode | null {
  if (patient.fields.length === 0) return null;
  return (
    <section class="card own-fields" aria-label="Eigene Felder">
      {patient.fields.map((one) => (
        <Merged key={`${one.field.key} ${one.tumorId}`} {...{ patient, act, one }} />
      ))}
    </section>
  );
}

function Merged({ patient, act, one }: Props & { one: PatientField }): VNode {
  const { field, tumorId, value, options, sources, ruling, reasons, isConflict } = one;
  const tumor = patient.tumors.find((it) => it.tumorId === tumorId)?.values;
  const onValue = (given: OwnValue | null): unknown =>
    act(
      { kind: "field", key: field.key, of: sources[0]?.mention ?? null, value: given, isRuling: true },
      `${field.label}: ${ownValueInGerman(field, given)}.`,
    );
  const state = isConflict ? (
    <Badge tone="warn">Widerspruch</Badge>
  ) : ruling ? (
    <small class="muted">festgelegt von {signed(ruling)}</small>
  ) : (
    sources.every(({ decision }) => decision) && <Badge tone="good">geprüft</Badge>
  );
  return (
    <FieldRow {...{ field, value, reasons, state, onValue }} of={tumor && (tumor.code ?? tumor.label)}>
      {options.map((option) => (
        <div key={option.value} class="buttons">
          {isConflict ? (
            <Button onClick={() => onValue(option.value)}>{ownValueInGerman(field, option.value)} gilt</Button>
          ) : (
            option.value !== value && <span>{ownValueInGerman(field, option.value)}:</span>
          )}
          <div class="grow">
            {option.sources.map((source) => {
              const [evidence, { id, date }] = [evidenceIn(source), source.case];
              return (
                <div key={`${id} ${source.mention}`}>
                  <a href={letterLink(id, patient.id, evidence ? { at: `${evidence.start}-${evidence.end}` } : {})}>
                    {shortFile(source.case)}
                    {date && `, ${toTypedDate(date)}`}
                  </a>{" "}
                  <Quotation evidence={evidence} />
                </div>
              );
            })}
          </div>
        </div>
      ))}
    </FieldRow>
  );
}

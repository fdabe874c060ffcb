import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { LONGEST_QUOTE, type OwnField, type OwnValue, toOwnValue } from "../../../fields/own/definition.js";
import type { FieldReason } from "../../../fields/own/reading.js";
import type { Evidence } from "../../../fields/values.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { FIELD_REASONS_IN_GERMAN, NOT_SAID, ownValueInGerman } from "../../../wording/own-fields.js";
import { DateField, readDate } from "../editor/date-field.js";
import { Button, Form, TextField } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";

export function Quotation({ evidence }: { evidence: Evidence | null }): VNode | null {
  return evidence && <q class="muted">{evidence.text.replace(/\s+/g, " ")}</q>;
}

interface RowProps {
  field: OwnField;
  /** The tumor, where it is a tumor's field. */
  of: string | undefined;
  value: OwnValue | null | undefined;
  reasons: FieldReason[];
  state: ComponentChildren;
  /** Closing the letter confirms it, so it must have been on the screen. */
  isNew?: boolean;
  onValue(value: OwnValue | null): void;
  children: ComponentChildren;
}

/** An own field with its value, and the way to change it. */
export function FieldRow({ field, of, value, reasons, state, isNew, onValue, children }: RowProps): VNode {
  const [isEditing, setEditing] = useState(false);
  return (
    <div class={`own-field ${isNew ? "new" : ""}`}>
      <div class="buttons">
        <span class="grow">
          {field.label}
          {of && <span class="muted"> ({of})</span>}: <b>{ownValueInGerman(field, value)}</b>
        </span>
        {state}
        <Button look="quiet" aria-label={`${field.label} ändern`} onClick={() => setEditing(true)}>
          Ändern
        </Button>
      </div>
      {children}
      {reasons.length > 0 && (
        <small class="remark">{reasons.map((reason) => FIELD_REASONS_IN_GERMAN[reason]).join(". ")}</small>
      )}
      {isEditing && <ValueDialog {...{ field, value, onValue }} onClose={() => setEditing(false)} />}
    </div>
  );
}

type DialogProps = Pick<RowProps, "field" | "value" | "onValue"> & { onClose(): void };

function ValueDialog({ field, value, onValue, onClose }: DialogProps): VNode {
  const { kind, label, unit, choices } = field;
  const stored = String(value ?? "");
  const [typed, setTyped] = useState(
    kind === "date" ? toTypedDate(stored) : kind === "number" ? stored.replace(".", ",") : stored,
  );
  const date = readDate(typed);
  const entered = toOwnValue(field, kind !== "date" ? typed : date.kind === "date" ? date.value : undefined);
  const give = (given: OwnValue | null) => (): void => {
    onClose();
    onValue(given);
  };
  const input = { label: unit ? `${label} in ${unit}` : label, name: "value", value: typed, onValue: setTyped };
  return (
    <Dialog title={field.question} onClose={onClose}>
      <Form class="stack" onSubmit={() => entered !== undefined && give(entered)()}>
        {choices ? (
          <div class="buttons baseline">
            {choices.map((choice) => (
              <Button key={choice} aria-pressed={choice === value} onClick={give(choice)}>
                {choice}
              </Button>
            ))}
          </div>
        ) : kind === "date" ? (
          <DateField {...input} />
        ) : (
          <TextField
            {...input}
            maxLength={LONGEST_QUOTE}
            isInvalid={typed !== "" && entered === undefined}
            hint={kind === "number" ? "Nur die Zahl, etwa 72,5" : "Im Wortlaut des Briefes"}
          />
        )}
        <div class="buttons end">
          <Button onClick={onClose}>Abbrechen</Button>
          <Button onClick={give(null)}>{NOT_SAID}</Button>
          {!choices && (
            <Button look="primary" type="submit" disabled={entered === undefined}>
              Speichern
            </Button>
          )}
        </div>
      </Form>
    </Dialog>
  );
}

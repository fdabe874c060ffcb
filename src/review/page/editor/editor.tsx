import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { CaseTumor } from "../../../cases/case-tumor.js";
import { FIELDS } from "../../../fields/declarations.js";
import type { Field } from "../../../fields/field.js";
import { DESCRIBING, type TumorValues } from "../../../fields/values.js";
import { VERDICTS_IN_GERMAN } from "../../../wording/decisions.js";
import type { CaseView } from "../../api.js";
import { Check, Choice, TextField } from "../parts/controls.js";
import { inOneLine } from "../parts/tumor-facts.js";
import { counted, signed } from "../words.js";
import { CodeField } from "./code-field.js";
import { DateField } from "./date-field.js";
import { DateOffers } from "./date-offers.js";
import { type Draft, fromDraft, toDraft } from "./draft.js";
import { EditorFrame, focusField, mayOverwrite } from "./frame.js";

export interface Editing {
  /** Null for a new one. */
  tumor: number | null;
  values: TumorValues;
  /** The one that gets the focus. */
  field: "code" | "date";
}

interface EditorProps {
  editing: Editing;
  /** Changes when somebody else has changed what is being edited. */
  revision: string;
  /** What is stored now. */
  stored: Pick<CaseTumor, "id" | "values" | "decision">[];
  /** The letter, where one is open. */
  view?: CaseView;
  /** How many other letters name the tumor. */
  otherLetters?: number;
  /** `isAnother`: it is not the tumor of those letters. */
  onSave(tumor: number | null, values: TumorValues, isAnother: boolean): void;
  onCancel(): void;
  /** What went wrong in saving. */
  children: ComponentChildren;
}

export function Editor({
  editing,
  revision,
  stored,
  view,
  otherLetters = 0,
  onSave,
  onCancel,
  children,
}: EditorProps): VNode {
  const [openedAt] = useState(revision);
  // Only what was typed is kept, so that after a conflict the other fields show the newer state.
  const [typed, setTyped] = useState<Partial<Draft>>({});
  const [isAnother, setAnother] = useState(false);
  const [fault, setFault] = useState<{ key: string; error: string } | null>(null);
  const isOvertaken = revision !== openedAt;
  const own = stored.find(({ id }) => id === editing.tumor);
  const base = (isOvertaken && own?.values) || editing.values;
  const draft = { ...toDraft(base), ...typed };
  const change = (changes: Partial<Draft>): void => {
    setTyped((before) => ({ ...before, ...changes }));
    setFault(null);
  };
  const bound = (name: Exclude<keyof Draft, "isEstimated">) => ({
    name,
    value: draft[name],
    onValue: (value: string) => change({ [name]: value }),
  });
  const save = async (): Promise<void> => {
    const checked = fromDraft(draft, base);
    if ("error" in checked) return setFault({ key: checked.field, error: checked.error });
    if (!isOvertaken || (await mayOverwrite())) onSave(own?.id ?? null, checked.values, isAnother);
  };

  return (
    <EditorFrame
      label="Tumor bearbeiten"
      first={editing.field}
      isTouched={Object.keys(typed).length > 0}
      {...{ fault, problem: children }}
      onSave={save}
      onCancel={onCancel}
    >
      <h2 class="wide">{editing.tumor === null ? "Tumor ergänzen" : "Tumor korrigieren"}</h2>
      {isOvertaken && <NewerState stored={stored} closed={view?.closed} />}
      {otherLetters > 0 && (
        <div class="note plain wide">
          Die Korrektur gilt für den Tumor, also auch für {counted(otherLetters, "weiteren Brief", "weitere Briefe")}.
          {view && (
            <Check checked={isAnother} onValue={setAnother}>
              Nein, dieser Brief meint einen anderen Tumor
            </Check>
          )}
        </div>
      )}
      <CodeField {...bound("code")} />
      <DateField
        label="Erstdiagnose (u = unbekannt)"
        {...bound("date")}
        onValue={(date) => change({ date, isEstimated: typed.isEstimated ?? false })}
      />
      <FieldInput field={{ ...FIELDS.side, label: "Seite" }} {...bound("side")} />
      {view && base.firstDiagnosis === null && (
        <DateOffers
          view={view}
          values={base}
          onTake={(firstDiagnosis, dateNote) => {
            const { date, isEstimated } = toDraft({ ...base, firstDiagnosis, dateNote });
            change({ date, isEstimated });
            focusField("date");
          }}
        />
      )}
      {[...DESCRIBING, "label" as const].map((key) => (
        <FieldInput key={key} field={FIELDS[key]} {...bound(key)} />
      ))}
      <Check checked={draft.isEstimated} onValue={(isEstimated) => change({ isEstimated })}>
        Datum ist nur geschätzt
      </Check>
    </EditorFrame>
  );
}

function NewerState({
  stored,
  closed,
}: Pick<EditorProps, "stored"> & { closed: CaseView["closed"] | undefined }): VNode {
  return (
    <div class="note warn wide">
      <strong>Gespeichert ist jetzt:</strong>
      {closed && <div>Brief geprüft von {signed(closed)}</div>}
      {stored.map(({ id, values, decision }) => (
        <div key={id}>
          {inOneLine(values, values)}
          {decision && ` (${VERDICTS_IN_GERMAN[decision.verdict]}: ${signed(decision)})`}
        </div>
      ))}
    </div>
  );
}

interface InputProps {
  field: Extract<Field, { kind: "text" | "choice" }>;
  name: string;
  value: string;
  onValue(value: string): void;
}

function FieldInput({ field, ...bound }: InputProps): VNode {
  if (field.kind === "text") return <TextField label={field.label} maxLength={field.maxLength} {...bound} />;
  // The code comes first, so that typing it chooses the entry.
  const options = Object.entries(field.choices).map(([code, words]) => [code, `${code} – ${words}`] as const);
  // An object lists whole numbers before its other keys, which would put 8 before 7.1.
  if (options.every(([code]) => /^\d/.test(code))) options.sort();
  return <Choice label={field.label} options={[["", "–"], ...options]} {...bound} />;
}

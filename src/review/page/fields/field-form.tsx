import type { ComponentChildren, VNode } from "preact";
import type { OwnField } from "../../../fields/own/definition.js";
import type { FieldDraft } from "../../api-fields.js";
import { Choice, Form, TextField } from "../parts/controls.js";
import { KeepInput } from "../parts/keep-input.js";

export const KIND_WORDS = { choice: "Auswahl", number: "Zahl", date: "Datum", quote: "Zitat" } as const;
export const SUBJECT_WORDS = { patient: "je Patient", tumor: "je Tumor" } as const;
const MERGE_WORDS = {
  unanimous: "als Widerspruch zeigen",
  latest: "der neueste Brief gilt",
  earliest: "der älteste Brief gilt",
} as const;

/** A definition as it stands in the form. */
export type Typed = Pick<OwnField, "label" | "question" | "kind" | "of" | "merge"> &
  Record<"choices" | "unit" | "words", string> & { key?: string };

export function toTyped(field?: OwnField): Typed {
  const { choices = ["ja", "nein"], unit = "", words = [] } = field ?? {};
  const lists = { choices: choices.join("; "), unit, words: words.join("; ") };
  return { label: "", question: "", kind: "choice", of: "patient", merge: "unanimous", ...field, ...lists };
}

/** A comma separates too, unless there is a semicolon: an answer may hold a comma. */
const toList = (text: string): string[] =>
  text
    .split(text.includes(";") ? ";" : ",")
    .map((item) => item.trim())
    .filter(Boolean);

export function toDraft({ choices, unit, words, ...rest }: Typed): FieldDraft {
  return {
    ...{ ...rest, words: toList(words) },
    ...(rest.kind === "choice" && { choices: toList(choices) }),
    ...(rest.kind === "number" && { unit: unit.trim() }),
  };
}

const optionsOf = <Key extends string>(words: Record<Key, string>) => Object.entries(words) as [Key, string][];

interface FormProps {
  typed: Typed;
  onTyped(typed: Typed): void;
  onSave(): void;
  children: ComponentChildren;
}

export function FieldForm({ typed, onTyped, onSave, children }: FormProps): VNode {
  const bound = <Key extends Exclude<keyof Typed, "key">>(key: Key) => ({
    value: typed[key],
    onValue: (value: Typed[Key]) => onTyped({ ...typed, [key]: value }),
  });
  // What has been decided would no longer fit.
  const isFixed = typed.key !== undefined;
  return (
    <Form class="panel" onSubmit={onSave}>
      <KeepInput />
      <TextField label="Bezeichnung" placeholder="Raucher" maxLength={60} {...bound("label")} />
      <TextField label="Frage an den Brief" placeholder="Raucht der Patient?" maxLength={300} {...bound("question")} />
      <div class="pair">
        <Choice label="Art" options={optionsOf(KIND_WORDS)} disabled={isFixed} {...bound("kind")} />
        <Choice label="Bezug" options={optionsOf(SUBJECT_WORDS)} disabled={isFixed} {...bound("of")} />
      </div>
      {typed.kind === "choice" && (
        <TextField label="Antworten" hint="Mit ; getrennt. „Keine Angabe“ gibt es immer." {...bound("choices")} />
      )}
      {typed.kind === "number" && <TextField label="Einheit" placeholder="kg" maxLength={20} {...bound("unit")} />}
      <TextField
        label="Suchwörter (freiwillig)"
        placeholder="rauch; nikotin; zigarette"
        hint="Dann liest das Modell nur Sätze mit einem dieser Wortteile. Das geht viel schneller."
        {...bound("words")}
      />
      <Choice label="Wenn Briefe Verschiedenes sagen" options={optionsOf(MERGE_WORDS)} {...bound("merge")} />
      {children}
    </Form>
  );
}

import type { VNode } from "preact";
import type { Field } from "../../../fields/field.js";
import { Choice, TextField } from "../parts/controls.js";

interface InputProps {
  field: Extract<Field, { kind: "text" | "choice" }>;
  name: string;
  value: string;
  onValue(value: string): void;
}

export function FieldInput({ field, ...bound }: InputProps): VNode {
  if (field.kind === "text") return <TextField label={field.label} maxLength={field.maxLength} {...bound} />;
  // The code comes first, so that typing it chooses the entry.
  const options = Object.entries(field.choices).map(([code, words]) => [code, `${code} – ${words}`] as const);
  // An object lists whole numbers before its other keys, which would put 8 before 7.1.
  if (options.every(([code]) => /^\d/.test(code))) options.sort();
  return <Choice label={field.label} options={[["", "–"], ...options]} {...bound} />;
}

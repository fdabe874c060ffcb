import type { ComponentChildren, VNode } from "preact";
import { FIELDS } from "../../../fields/declarations.js";
import { DESCRIBING, type FieldKey, fieldOf, type TumorValues } from "../../../fields/values.js";
import { reportability } from "../../../oncology/registry.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { diagnosisDate } from "../words.js";

const SHORT_NAMES: Partial<Record<FieldKey, string>> = {
  code: "ICD-10",
  firstDiagnosis: "Erstdiagnose",
  side: "Seite",
};

export function fieldName(key: FieldKey): string {
  return SHORT_NAMES[key] ?? fieldOf(key).column ?? fieldOf(key).label;
}

export function valueInWords(key: FieldKey, value: string | null): string {
  const field = fieldOf(key);
  if (value === null) return "keine Angabe";
  if (field.kind === "date") return toTypedDate(value);
  return field.kind !== "choice" || (field.isScale && value !== field.unknown)
    ? value
    : (field.choices[value] ?? value);
}

function factsOf(values: TumorValues): [string, string][] {
  const stated = (["side", ...DESCRIBING] as const).filter((key) => values[key] !== null);
  return [
    [fieldName("firstDiagnosis"), values.firstDiagnosis || values.dateNote ? diagnosisDate(values) : "fehlt"],
    ...stated.map((key): [string, string] => [fieldName(key), valueInWords(key, values[key])]),
  ];
}

/** The wording is left out where `beside` has the same. */
export function inOneLine(values: TumorValues, beside?: TumorValues): string {
  const facts = factsOf(values).map((fact) => fact.join(" "));
  return [values.code ?? "ohne Code", values.label !== beside?.label && values.label, ...facts]
    .filter(Boolean)
    .join(" · ");
}

const NOT_ALWAYS = { yes: null, no: "nicht meldepflichtig", depends: "Meldepflicht je nach Bundesland" };

export function TumorHead(props: {
  values: TumorValues;
  titles: Record<string, string>;
  children?: ComponentChildren;
}): VNode {
  const { code, label } = props.values;
  return (
    <header class="tumor-head">
      <b class="code">{code ?? "?"}</b>
      <div class="grow">
        <h2>{label}</h2>
        <small class="muted">
          {code && [props.titles[code], NOT_ALWAYS[reportability(code)]].filter(Boolean).join(" · ")}
        </small>
      </div>
      {props.children}
    </header>
  );
}

export function TumorFacts({ values }: { values: TumorValues }): VNode {
  return (
    <dl class="facts">
      {factsOf(values).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Gaps({ gaps }: { gaps: FieldKey[] | undefined }): VNode | null {
  if (!gaps?.length) return null;
  return <small class="muted">Für oBDS fehlt: {gaps.map((gap) => FIELDS[gap].label).join(", ")}</small>;
}

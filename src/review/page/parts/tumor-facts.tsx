import type { ComponentChildren, VNode } from "preact";
import { FIELDS } from "../../../fields/declarations.js";
import { DESCRIBING, type FieldKey, fieldOf, type TumorValues } from "../../../fields/values.js";
import { reportability } from "../../../oncology/registry.js";
import { diagnosisDate } from "../words.js";

function factOf(key: FieldKey, value: string | null): [string, string | null] {
  const field = fieldOf(key);
  const words = field.kind === "choice" && value !== null ? field.choices[value] : value;
  const isCode = field.kind === "choice" && field.isScale && value !== field.unknown;
  return [field.column ?? field.label, isCode ? value : (words ?? null)];
}

function factsOf(values: TumorValues): [string, string][] {
  return [
    ["Erstdiagnose", values.firstDiagnosis || values.dateNote ? diagnosisDate(values) : "fehlt"],
    ["Seite", values.side && FIELDS.side.choices[values.side]],
    ...DESCRIBING.map((key) => factOf(key, values[key])),
  ].filter((fact): fact is [string, string] => fact[1] !== null);
}

/** The wording is left out where `beside` has the same. */
export function inOneLine(values: TumorValues, beside?: TumorValues): string {
  const facts = factsOf(values).map((fact) => fact.join(" "));
  return [values.code ?? "ohne Code", values.label !== beside?.label && values.label, ...facts]
    .filter(Boolean)
    .join(" · ");
}

const NOT_ALWAYS = { yes: null, no: "nicht meldepflichtig", depends: "Meldepflicht je nach Bundesland" };

export function TumorFacts(props: {
  values: TumorValues;
  titles: Record<string, string>;
  children?: ComponentChildren;
}): VNode {
  const { code, label } = props.values;
  return (
    <>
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
      <dl class="facts">
        {factsOf(props.values).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function Gaps({ gaps }: { gaps: FieldKey[] | undefined }): VNode | null {
  if (!gaps?.length) return null;
  return <small class="muted">Für oBDS fehlt: {gaps.map((gap) => FIELDS[gap].label).join(", ")}</small>;
}

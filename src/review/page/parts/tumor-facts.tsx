import type { ComponentChildren, VNode } from "preact";
import type { Gap } from "../../../cases/gaps.js";
import {
  BASES_IN_GERMAN,
  GAPS_IN_GERMAN,
  OWN_SERVICES_IN_GERMAN,
  REPORT_REASONS_IN_GERMAN,
  SIDES_IN_GERMAN,
} from "../../../cases/value-words.js";
import type { TumorValues } from "../../../cases/values.js";
import { reportability } from "../../../oncology/registry.js";
import { diagnosisDate } from "../words.js";

function factsOf(values: TumorValues): [string, string][] {
  const { side, tnm, grading, gleason, basis, performance, reportReason, ownService } = values;
  return Object.entries({
    Erstdiagnose: values.firstDiagnosis || values.dateNote ? diagnosisDate(values) : "fehlt",
    Seite: side && SIDES_IN_GERMAN[side],
    TNM: tnm,
    Grading: grading,
    Gleason: gleason,
    Sicherung: basis && BASES_IN_GERMAN[basis],
    ECOG: performance === "U" ? "unbekannt" : performance,
    Meldebegründung: reportReason && REPORT_REASONS_IN_GERMAN[reportReason],
    "Eigene Leistung": ownService && OWN_SERVICES_IN_GERMAN[ownService],
  }).filter((fact): fact is [string, string] => fact[1] !== null);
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

export function Gaps({ gaps }: { gaps: Gap[] | undefined }): VNode | null {
  if (!gaps?.length) return null;
  return <small class="muted">Für oBDS fehlt: {gaps.map((gap) => GAPS_IN_GERMAN[gap]).join(", ")}</small>;
}

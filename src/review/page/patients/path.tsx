import type { VNode } from "preact";
import type { PathStep } from "../../../cases/path.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { letterLink } from "../route.js";

const STAGES: Record<PathStep["stage"], string> = {
  suspicion: "Verdacht",
  alternative: "Alternative",
  exclusion: "Ausschluss",
  histology: "Histologie",
  diagnosis: "Diagnose",
};

/** A diagnosis with nothing before it has no path to show. */
export function Path({ patient, steps = [] }: { patient: string | null; steps: PathStep[] | undefined }): VNode | null {
  if (steps.every(({ stage }) => stage === "diagnosis")) return null;
  const stages = steps.map(({ stage }) => STAGES[stage]).filter((name, at, all) => name !== all[at - 1]);
  return (
    <details class="way">
      <summary>Weg zur Diagnose: {stages.join(" → ")}</summary>
      <ol>
        {steps.map(({ stage, date, case: letter, evidence, sentence }) => (
          <li key={`${letter.id} ${evidence.start} ${stage}`}>
            <span>{date ? toTypedDate(date) : "ohne Datum"}</span>
            <b>{STAGES[stage]}</b>
            <span>
              „{sentence.text.slice(0, evidence.start - sentence.start)}
              <mark class={stage === "histology" || stage === "diagnosis" ? "diagnosis" : "aside"}>
                {evidence.text}
              </mark>
              {sentence.text.slice(evidence.end - sentence.start)}“{" "}
              <a href={letterLink(letter.id, patient, { at: `${sentence.start}-${sentence.end}` })} title={letter.file}>
                {letter.file.replace(/^[^(]*\//, "")}
              </a>
            </span>
          </li>
        ))}
      </ol>
    </details>
  );
}

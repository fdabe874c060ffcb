import type { VNode } from "preact";
import type { PathStep } from "../../../cases/path.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { letterLink } from "../route.js";
import { shortFile } from "../words.js";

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
        {steps.map((step, index) => (
          <Step key={index} {...{ patient, step }} isSameSentence={isSameSentence(step, steps[index - 1])} />
        ))}
      </ol>
    </details>
  );
}

function isSameSentence(step: PathStep, before: PathStep | undefined): boolean {
  return step.case.id === before?.case.id && step.sentence.start === before.sentence.start;
}

function Step({
  patient,
  step,
  isSameSentence,
}: {
  patient: string | null;
  step: PathStep;
  isSameSentence: boolean;
}): VNode {
  const { stage, date, case: letter, evidence, sentence } = step;
  const [before, after] = isSameSentence
    ? ["… ", ""]
    : [sentence.text.slice(0, evidence.start - sentence.start), sentence.text.slice(evidence.end - sentence.start)];
  return (
    <li>
      <span>{date ? toTypedDate(date) : "ohne Datum"}</span>
      <b>{STAGES[stage]}</b>
      <span>
        „{before}
        <mark class={stage === "histology" || stage === "diagnosis" ? "diagnosis" : "aside"}>{evidence.text}</mark>
        {after}“{" "}
        <a href={letterLink(letter.id, patient, { at: `${sentence.start}-${sentence.end}` })} title={letter.file}>
          {shortFile(letter)}
        </a>
      </span>
    </li>
  );
}

import { Fragment, type VNode } from "preact";
import type { PathStep } from "../../../cases/path/path.js";
import type { Category } from "../../../fields/annotation.js";
import { overlap, type Span } from "../../../text/spans.js";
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

const CATEGORIES: Record<Category, string> = {
  history: "Vorgeschichte",
  symptoms: "Beschwerden",
  signs: "Untersuchung",
  tests: "Diagnostik",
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
          <Fragment key={index}>
            <Step {...{ patient, step }} isSameSentence={isSameSentence(step, steps[index - 1])} />
            <Criteria {...{ patient, step }} />
          </Fragment>
        ))}
      </ol>
    </details>
  );
}

function linkTo({ case: letter }: PathStep, patient: string | null, { start, end }: Span): string {
  return letterLink(letter.id, patient, { at: `${start}-${end}` });
}

/** The step's own sentence is not repeated. */
function Criteria({ patient, step }: { patient: string | null; step: PathStep }): VNode {
  const rows = Object.entries(CATEGORIES).flatMap(([category, name]) => {
    const quotes = step.criteria.filter((one) => one.category === category && !overlap(one.evidence, step.sentence));
    return quotes.length > 0 ? { name, quotes } : [];
  });
  return (
    <>
      {rows.map(({ name, quotes }) => (
        <li key={name} class="criteria">
          <span>{name}</span>
          <span>
            {quotes.map(({ evidence }) => (
              <a key={evidence.start} href={linkTo(step, patient, evidence)} title={step.case.file}>
                „{evidence.text}“
              </a>
            ))}
          </span>
        </li>
      ))}
    </>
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
        <a href={linkTo(step, patient, sentence)} title={letter.file}>
          {shortFile(letter)}
        </a>
      </span>
    </li>
  );
}

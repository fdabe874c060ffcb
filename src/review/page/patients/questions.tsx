import type { ComponentChildren, VNode } from "preact";
import type { TumorAction } from "../../../cases/actions.js";
import type { PatientTumor, Question } from "../../../cases/patient.js";
import { PATIENT_FLAG_WORDS } from "../../../wording/decisions.js";
import type { PatientView } from "../../api.js";
import { Button } from "../parts/controls.js";
import { fieldName, valueInWords } from "../parts/tumor-facts.js";
import { letterLink } from "../route.js";
import { shortFile, shortTumor } from "../words.js";

interface Props {
  patient: PatientView;
  tumor: PatientTumor;
  /** The mention on which an answer is entered. */
  mention: number;
  act(action: TumorAction, done: string): unknown;
}

export function Questions({ questions, ...props }: Props & { questions: Question[] }): VNode {
  return (
    <>
      {questions.map((question) => (
        // With a key of its own, the next question never inherits the focus, and with it the next Enter.
        <fieldset key={JSON.stringify(question)} class="note warn question">
          <legend>{PATIENT_FLAG_WORDS[question.flag]}</legend>
          <Answers question={question} {...props} />
        </fieldset>
      ))}
    </>
  );
}

/** Links to the letters of these mentions. */
export function Sources({ patient, mentions }: { patient: PatientView; mentions: number[] }): VNode {
  const sources = patient.tumors.flatMap(({ sources }) => sources.filter(({ tumor }) => mentions.includes(tumor.id)));
  return (
    <span class="source-links">
      {sources.map(({ case: letter, tumor }) => (
        <a key={tumor.id} href={letterLink(letter.id, patient.id, { tumor: tumor.id })} title={letter.file}>
          {shortFile(letter)}
        </a>
      ))}
    </span>
  );
}

function Answers({ question, patient, tumor, mention, act }: Props & { question: Question }): VNode {
  const answer = (action: TumorAction, text: string): VNode => (
    <Button onClick={() => act(action, `${text}.`)}>{text}</Button>
  );
  const row = (...children: ComponentChildren[]): VNode => <div class="buttons baseline">{children}</div>;
  switch (question.kind) {
    case "value": {
      const { field, options } = question;
      return (
        <>
          {options.map(({ value, mentions }) => (
            <div key={value} class="buttons">
              {answer(
                { kind: "choose", tumor: mention, field, value },
                `${fieldName(field)}: ${valueInWords(field, value)}`,
              )}
              {mentions.length > 0 ? <Sources {...{ patient, mentions }} /> : "bisher entschieden"}
            </div>
          ))}
        </>
      );
    }
    case "same-tumor": {
      const { values, sources } = patient.tumors.find(({ tumorId }) => tumorId === question.other) ?? tumor;
      const mentions = sources.map((source) => source.tumor.id);
      const pair = { tumor: mention, other: mentions[0] ?? mention };
      return (
        <>
          <p>
            Der andere: <b>{values.label}</b> ({shortTumor(values)}) <Sources {...{ patient, mentions }} />
          </p>
          {row(
            answer({ kind: "same", ...pair }, "Derselbe Tumor"),
            answer({ kind: "different", ...pair }, "Verschiedene Tumoren"),
          )}
          {question.flag === "possibly-benign" && (
            <small>Wurde die Diagnose revidiert? Dann „Derselbe Tumor“; danach wählen Sie den Code, der gilt.</small>
          )}
        </>
      );
    }
    case "documented": {
      const documented = { kind: "documented", tumor: mention, id: question.known.id } as const;
      return (
        <>
          <p>
            Dokumentiert als {question.known.id}: <b>{shortTumor(question.known)}</b>
          </p>
          {row(
            answer({ ...documented, isSame: true }, "Derselbe Tumor"),
            answer({ ...documented, isSame: false }, "Verschiedene Tumoren"),
          )}
        </>
      );
    }
    case "no-longer-named":
      return (
        <>
          <p>
            Die neue Fassung nennt diesen Tumor nicht mehr: <Sources patient={patient} mentions={[question.mention]} />
          </p>
          {row(
            answer({ kind: "reject", tumor: question.mention }, "Nennung verwerfen"),
            answer({ kind: "confirm", tumor: question.mention }, "Nennung behalten"),
          )}
        </>
      );
    case "ruled-out": {
      const letter = patient.cases.find(({ id }) => id === question.letter);
      return (
        <>
          <p>
            Ausgeschlossen wird „{question.quote}“:{" "}
            <a href={letterLink(question.letter, patient.id)}>{letter && shortFile(letter)}</a>
          </p>
          {row(
            answer({ kind: "reject", tumor: mention, scope: "tumor" }, "Tumor verwerfen"),
            answer({ kind: "uphold", tumor: mention, letter: question.letter }, "Der Tumor gilt weiter"),
          )}
        </>
      );
    }
    case "both-sides":
      return row(
        answer({ kind: "split", tumor: mention }, "In links und rechts teilen"),
        "Ist nur eine Seite betroffen, korrigieren Sie die Seite.",
      );
  }
}

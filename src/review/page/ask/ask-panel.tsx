import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LONGEST_QUESTION, type Reply } from "../../../ask/reply.js";
import type { PatientRecord } from "../../api.js";
import { Button, Form, TextField } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import type { OpenPatient } from "../patients/use-patient.js";
import { counted } from "../words.js";
import { askOfRecord, noteFocused, ofLetters, showAsking, useAsking } from "./asking.js";
import { TumorHistory } from "./histories.js";
import { Quoted, Status, UnreadLetters } from "./quotes.js";

export function AskPanel({ open, patient }: { open: OpenPatient; patient: PatientRecord }): VNode {
  const { id } = patient;
  const asking = useAsking(id);
  const { running, problem, wantsFocus } = asking;
  const { replies, histories, isOutdated } = ofLetters(asking, patient.cases);
  const [question, setQuestion] = useState("");
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (!wantsFocus) return;
    section.current?.querySelector("input")?.focus();
    noteFocused(id);
  }, [wantsFocus]);
  const close = (): void => showAsking(id, false);
  const canAsk = !running && /[\p{L}\d]/u.test(question);
  return (
    <section
      ref={section}
      class="panel ask"
      aria-label="Akte befragen"
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        close();
      }}
    >
      <Form class="buttons baseline" onSubmit={() => canAsk && askOfRecord(id, { question })}>
        <TextField
          label="Frage an die Akte"
          placeholder="Hat die Patientin Allergien?"
          maxLength={LONGEST_QUESTION}
          value={question}
          onValue={setQuestion}
        />
        <Button type="submit" look="primary" disabled={!canAsk}>
          Fragen
        </Button>
        <Button disabled={running !== null} onClick={() => askOfRecord(id, {})}>
          Offene Angaben suchen
        </Button>
        <Button look="quiet" onClick={close}>
          Schließen
        </Button>
      </Form>
      {running && (
        <div class="buttons" role="status">
          <span class="grow muted">
            Das Modell liest: {counted(running.answers, "Schritt", "Schritte")} bisher. Sie können weiterarbeiten.
          </span>
          <Button onClick={() => running.stop.abort()}>Abbrechen</Button>
        </div>
      )}
      <Problem lead="Keine Antwort." problem={problem} />
      <div class="stack" aria-live="polite">
        {isOutdated && (
          <p class="muted">
            Eine Antwort ist ausgeblendet, weil ihr Brief nicht mehr zur Akte gehört. Bitte fragen Sie erneut.
          </p>
        )}
        {replies.map((reply) => (
          <Replied key={reply.question} patient={id} reply={reply} isBusy={running !== null} />
        ))}
        {histories?.tumors.map((anamnesis) => (
          <TumorHistory key={anamnesis.tumorId} {...{ open, patient, anamnesis }} />
        ))}
        {histories?.tumors.length === 0 && <p class="muted">Es ist kein meldepflichtiger Tumor erfasst.</p>}
        {histories && <UnreadLetters unread={histories.unread} />}
      </div>
    </section>
  );
}

function Replied({ patient, reply, isBusy }: { patient: string | null; reply: Reply; isBusy: boolean }): VNode {
  const { question, status, quotes, related, unread } = reply;
  return (
    <article>
      <div class="buttons">
        <b class="grow">{question}</b>
        <Status status={status} />
        {unread.some(({ reason }) => reason === "not-reached") && (
          <Button disabled={isBusy} onClick={() => askOfRecord(patient, { question, whole: true })}>
            Ganze Akte lesen
          </Button>
        )}
      </div>
      {related.length > 0 && (
        <p class="muted">
          Diese Stellen berühren die Frage. Bitte lesen Sie sie: Das Modell kann eine Antwort übersehen.
        </p>
      )}
      {[...quotes, ...related].map((quote) => (
        <Quoted key={`${quote.document.id}.${quote.start}`} {...{ patient, quote }} />
      ))}
      <UnreadLetters unread={unread} />
    </article>
  );
}

import type { VNode } from "preact";
import { FIELD_REASONS_IN_GERMAN, ownValueInGerman } from "../../../wording/own-fields.js";
import type { Trial } from "../../api-fields.js";
import { Button } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { link } from "../route.js";
import { Quotation } from "./field-row.js";

export function TrialPanel({ trial, onStop }: { trial: Trial; onStop(): void }): VNode {
  const { field, isRunning, rows, total, problem } = trial;
  return (
    <section class="panel own-fields" aria-label="Probe">
      <div class="buttons">
        <h2 class="grow">Probe: {field.question}</h2>
        <span class="muted" role="status">
          {rows.length} von {total} gelesen
        </span>
        {isRunning && <Button onClick={onStop}>Anhalten</Button>}
      </div>
      {isRunning && <progress aria-label="Probe" value={rows.length} max={total} />}
      <Problem problem={problem} />
      {rows.flatMap(({ id, file, readings }) =>
        readings.map(({ value, evidence, reasons, tumor }, at) => (
          <div key={`${id} ${at}`} class="own-field">
            <div class="buttons">
              <b class={(value ?? null) === null ? "muted" : undefined}>{ownValueInGerman(field, value)}</b>
              <span class="grow cut muted">{tumor}</span>
              <a
                class="cut"
                href={link(`fall/${id}`, { at: evidence && `${evidence.start}-${evidence.end}` })}
                target="_blank"
                rel="noreferrer"
              >
                {file}
              </a>
            </div>
            {field.kind !== "quote" && <Quotation evidence={evidence} />}
            {reasons
              .filter((reason) => reason !== "field-uncalibrated")
              .map((reason) => (
                <small key={reason} class="remark">
                  {FIELD_REASONS_IN_GERMAN[reason]}
                </small>
              ))}
          </div>
        )),
      )}
      {!isRunning && (
        <p class="muted">Die Probe ändert keinen Brief. Stimmt etwas nicht, ändern Sie Frage oder Suchwörter.</p>
      )}
    </section>
  );
}

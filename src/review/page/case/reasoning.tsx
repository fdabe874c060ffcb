import type { VNode } from "preact";
import type { Stage } from "../../../extraction/reasoning/stages.js";
import type { Thought } from "../../../fields/tumor.js";

const STAGE_NAMES: Record<Stage, string> = {
  findings: "Für und wider",
  ranking: "Rangfolge",
  expectation: "Zu erwarten wäre",
  check: "Im Brief findet es",
  verdict: "Urteil",
};

export function Reasoning({ thoughts }: { thoughts: Thought[] | undefined }): VNode | null {
  if (!thoughts?.length) return null;
  return (
    <section class="reasoning" aria-label="Überlegungen des Modells">
      <b>Überlegungen des Modells</b> <span class="muted">· können falsch sein</span>
      {thoughts.map(({ step, text }) => (
        <p key={step}>
          <span class="muted">{STAGE_NAMES[step as Stage] ?? step}:</span> {text}
        </p>
      ))}
    </section>
  );
}

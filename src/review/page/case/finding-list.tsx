import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SetAside } from "../../../fields/result.js";
import { causeInGerman } from "../../../wording/failures.js";
import { WARNINGS_IN_GERMAN } from "../../../wording/results.js";
import type { CaseView, PatientView } from "../../api.js";
import { useKeys } from "../keys.js";
import { withoutTumor } from "../list/case-table.js";
import { Button } from "../parts/controls.js";
import { Flags, Problem } from "../parts/messages.js";
import { useLoaded } from "../server.js";
import { diagnosisDate, signed } from "../words.js";
import type { Finding } from "./findings.js";
import { Reasoning } from "./reasoning.js";
import { TumorCard } from "./tumor-card.js";
import type { Decisions } from "./use-decisions.js";

interface ListProps {
  view: CaseView;
  findings: Finding[];
  active: Finding | undefined;
  decide: Decisions;
  onChoose(key: string): void;
}

export function FindingList({ view, findings, active, decide, onChoose }: ListProps): VNode {
  const { error, status, warnings, inDoubt, needsReview } = view.outcome;
  const patient = useLoaded<PatientView>(view.patient === null ? null : `cases/${view.id}/patient`, view.revision).data;
  const move = (step: number) => (): void => {
    const next = active && findings[findings.indexOf(active) + step];
    if (next) onChoose(next.key);
  };
  const { tumor, aside } = active ?? {};
  useKeys({
    ArrowUp: findings.length > 1 && move(-1),
    ArrowDown: findings.length > 1 && move(1),
    a: () => (tumor ? decide.takeOther(tumor) : aside && decide.adopt(aside)),
    ...(tumor && {
      b: () => decide.confirm(tumor),
      k: () => decide.edit(tumor, "code"),
      d: () => decide.edit(tumor, "date"),
      v: tumor.decision?.verdict !== "rejected" && (() => decide.reject(tumor)),
    }),
  });
  const card = (finding: Finding): VNode => (
    <Card key={finding.key} finding={finding} isActive={finding === active} onChoose={() => onChoose(finding.key)}>
      {finding.tumor ? (
        <TumorCard
          {...{ view, decide }}
          tumor={finding.tumor}
          isActive={finding === active}
          patient={patient?.id === view.patient ? patient : undefined}
        />
      ) : (
        <Mention aside={finding.aside} isActive={finding === active} onAdopt={() => decide.adopt(finding.aside)} />
      )}
      {finding === active && <Reasoning thoughts={finding.aside?.reasoning} />}
    </Card>
  );
  const asides = findings.filter((finding) => finding.aside);
  return (
    <div class="findings">
      {view.closed && <p class="note good">Geprüft von {signed(view.closed)}</p>}
      {error !== null && <Problem lead="Nicht gelesen." problem={{ error: causeInGerman(error), detail: error }} />}
      <Flags
        texts={warnings.map((warning) => WARNINGS_IN_GERMAN[warning])}
        words={warnings.map((warning) => inDoubt?.[warning])}
      />
      {view.tumors.length === 0 && <h2 class="no-tumor">{withoutTumor({ status, flagged: needsReview })}</h2>}
      {findings.filter((finding) => finding.tumor).map(card)}
      {asides.length > 0 && <h3>Erwähnt, aber nicht als Tumor gewertet</h3>}
      {asides.map(card)}
    </div>
  );
}

function Card(props: { finding: Finding; isActive: boolean; onChoose(): void; children: ComponentChildren }): VNode {
  const { finding, isActive, onChoose, children } = props;
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (isActive) card.current?.scrollIntoView({ block: "nearest" });
  }, [isActive]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys choose a card
    <article
      ref={card}
      class={`card ${finding.aside ? "mention" : (finding.tumor.decision?.verdict ?? "")}`}
      aria-current={isActive}
      aria-live={isActive ? "polite" : undefined}
      onClick={onChoose}
    >
      {children}
    </article>
  );
}

const WHY_SET_ASIDE: Record<SetAside["reason"], string> = {
  suspected: "nur Verdacht",
  excluded: "ausgeschlossen",
  relative: "betrifft Angehörige",
  hypothetical: "nur als Möglichkeit genannt",
  "model-only": "nur vom Modell erkannt",
  "model-rejected": "vom Modell verworfen",
};

function Mention({ aside, isActive, onAdopt }: { aside: SetAside; isActive: boolean; onAdopt(): void }): VNode {
  const reading = aside.readings?.model ?? aside.readings?.rules;
  return (
    <div class="buttons">
      <span class="grow">
        {aside.label}{" "}
        <span class="muted">
          · {WHY_SET_ASIDE[aside.reason]}
          {reading && ` (${reading.icd10 ?? "ohne Code"}, ${diagnosisDate(reading)})`}
        </span>
      </span>
      <Button look="quiet" shortcut={isActive ? "A" : undefined} onClick={onAdopt}>
        Übernehmen
      </Button>
    </div>
  );
}

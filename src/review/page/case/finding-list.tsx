import type { VNode } from "preact";
import type { PatientEvent } from "../../../cases/events/event.js";
import type { SetAside } from "../../../fields/result.js";
import type { Span } from "../../../text/spans.js";
import type { CaseView, Refusal } from "../../api.js";
import { ComorbidityList } from "../comorbidities/comorbidity-list.js";
import { type EventDesk, EventRow } from "../events/event-row.js";
import { LetterFields } from "../fields/letter-fields.js";
import { useKeys } from "../keys.js";
import { withoutTumor } from "../list/case-table.js";
import { Card } from "../parts/card.js";
import { Button } from "../parts/controls.js";
import { History } from "../parts/history.js";
import { diagnosisDate, shortTumor } from "../words.js";
import type { Finding } from "./findings.js";
import { LetterNotes } from "./letter-notes.js";
import { Reasoning } from "./reasoning.js";
import { TumorCard } from "./tumor-card.js";
import type { Decisions } from "./use-decisions.js";

interface ListProps {
  view: CaseView;
  findings: Finding[];
  active: Finding | undefined;
  decide: Decisions;
  events: EventDesk;
  problem: Refusal | null;
  onChoose(key: string): void;
  onChanged(): void;
  onShow(span: Span): void;
}

export function FindingList(props: ListProps): VNode {
  const { view, findings, active, decide, events, problem, onChoose, onChanged, onShow } = props;
  const { status, needsReview } = view.outcome;
  const move = (step: number) => (): void => {
    const next = active && findings[findings.indexOf(active) + step];
    if (next) onChoose(next.key);
  };
  const { tumor, aside } = active ?? {};
  useKeys({
    ArrowUp: findings.length > 1 && move(-1),
    ArrowDown: findings.length > 1 && move(1),
    a: () => (tumor ? decide.takeOther(tumor) : aside && decide.adopt(aside)),
    v: aside && isOpenDoubt(aside) && (() => decide.exclude(aside)),
    ...(tumor && {
      b: () => decide.confirm(tumor),
      k: () => decide.edit(tumor, "code"),
      d: () => decide.edit(tumor, "date"),
      v: tumor.decision?.verdict !== "rejected" && (() => decide.reject(tumor)),
    }),
  });
  const card = (finding: Finding): VNode | null =>
    finding.event ? null : (
      <Card
        key={finding.key}
        look={finding.aside ? "mention" : finding.tumor.decision?.verdict}
        isActive={finding === active}
        onChoose={() => onChoose(finding.key)}
      >
        {finding.tumor ? (
          <TumorCard {...{ view, decide }} tumor={finding.tumor} isActive={finding === active} />
        ) : (
          <Mention aside={finding.aside} isActive={finding === active} decide={decide} />
        )}
        {finding === active && <Reasoning thoughts={finding.aside?.reasoning} />}
      </Card>
    );
  const asides = findings.filter((finding) => finding.aside);
  const happened = findings.flatMap(({ event }) => event ?? []);
  const suspicion = !view.closed && asides.find((one) => one.aside && isOpenDoubt(one.aside));
  return (
    <div class="findings scrolling">
      <LetterNotes view={view} act={decide.act} />
      {suspicion && suspicion !== active && (
        <Button onMouseDown={(event) => event.preventDefault()} onClick={() => onChoose(suspicion.key)}>
          Zum Verdacht: übernehmen oder ausschließen
        </Button>
      )}
      {view.tumors.length === 0 && <h2 class="no-tumor">{withoutTumor({ status, flagged: needsReview })}</h2>}
      {findings.filter((finding) => finding.tumor).map(card)}
      <LetterFields view={view} act={decide.act} onShow={onShow} />
      {happened.length > 0 && (
        <ol class="timeline" aria-label="Ereignisse">
          {happened.map((event) => (
            <EventRow key={event.id} event={event} desk={events}>
              {view.among.tumors.length > 1 && <small class="muted">{tumorOfEvent(view, event)}</small>}
            </EventRow>
          ))}
        </ol>
      )}
      {asides.length > 0 && <h3>Erwähnt, aber nicht als Tumor gewertet</h3>}
      {asides.map(card)}
      <ComorbidityList patient={view.among} letter={view.id} act={decide.act} problem={problem} />
      <History patient={view.among} onChanged={onChanged} />
    </div>
  );
}

function tumorOfEvent({ among }: CaseView, { tumorId }: PatientEvent): string | undefined {
  const tumor = among.tumors.find((one) => one.tumorId === tumorId);
  return tumor && `zu ${shortTumor(tumor.values)}`;
}

const WHY_SET_ASIDE: Record<SetAside["reason"], string> = {
  suspected: "nur Verdacht",
  excluded: "ausgeschlossen",
  relative: "betrifft Angehörige",
  hypothetical: "nur als Möglichkeit genannt",
  "model-only": "nur vom Modell erkannt",
  "model-rejected": "vom Modell verworfen",
};

function isOpenDoubt({ reason }: SetAside): boolean {
  return reason === "suspected";
}

function Mention({ aside, isActive, decide }: { aside: SetAside; isActive: boolean; decide: Decisions }): VNode {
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
      <Button look="quiet" shortcut={isActive ? "A" : undefined} onClick={() => decide.adopt(aside)}>
        Übernehmen
      </Button>
      {isOpenDoubt(aside) && (
        <Button look="quiet" shortcut={isActive ? "V" : undefined} onClick={() => decide.exclude(aside)}>
          Ausschließen
        </Button>
      )}
    </div>
  );
}

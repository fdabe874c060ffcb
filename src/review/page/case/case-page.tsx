import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { tumorOf } from "../../../cases/patient.js";
import type { Span } from "../../../text/spans.js";
import type { CaseView } from "../../api.js";
import { ComorbidityCodeDialog } from "../comorbidities/code-dialog.js";
import { Editor } from "../editor/editor.js";
import { EventEditor } from "../events/event-editor.js";
import type { EventDesk } from "../events/event-row.js";
import { fieldEvidence } from "../fields/letter-fields.js";
import { useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { Empty, Problem } from "../parts/messages.js";
import { link } from "../route.js";
import { shared, useShared } from "../shared.js";
import { CaseHead } from "./case-head.js";
import { Closing } from "./closing.js";
import { FindInLetter } from "./find-in-letter.js";
import { FindingList } from "./finding-list.js";
import { findingsOf } from "./findings.js";
import { highlightsOf } from "./highlights.js";
import { Legend, LetterPane } from "./letter.js";
import { LensControls, PLAIN_LENS } from "./pictures.js";
import { selectedIn } from "./selection.js";
import { type OpenCase, useCase } from "./use-case.js";
import { useDecisions } from "./use-decisions.js";

const prefersOriginal = shared(false);

export function CasePage({
  id,
  query: { tumor, at, ...query },
}: {
  id: number;
  query: Record<string, string>;
}): VNode | null {
  const open = useCase(id, query);
  if (open.view) return <CaseDesk open={open} view={open.view} {...{ query, tumor, at }} />;
  return (
    open.problem && (
      <Empty title="Der Fall lässt sich nicht öffnen">
        <Problem problem={open.problem} />
        <a href={link("liste", query)}>Zur Arbeitsliste</a>
      </Empty>
    )
  );
}

interface DeskProps {
  open: OpenCase;
  view: CaseView;
  query: Record<string, string>;
  /** The mention that a link has asked for. */
  tumor: string | undefined;
  /** The offsets of the words that a link has asked for. */
  at: string | undefined;
}

function CaseDesk({ open, view, query, tumor: linked, at }: DeskProps): VNode {
  const findings = findingsOf(view);
  const pane = useRef<HTMLElement>(null);
  const [chosen, choose] = useState(() => findings.find(({ tumor }) => tumor?.machine?.needsReview)?.key);
  useLayoutEffect(() => {
    if (linked) choose(`tumor-${linked}`);
    else if (findings.some(({ event }) => event && event.id === query.event)) choose(`event-${query.event}`);
  }, [linked, query.event]);
  const [found, setFound] = useState<Span | null>(null);
  // The words of an own field stay marked until something else is chosen.
  const [shown, setShown] = useState<Span | null>(null);
  useLayoutEffect(() => setShown(null), [chosen]);
  const [picked, setPicked] = useState<Span | null>(null);
  const [disease, setDisease] = useState<Span | null>(null);
  const decide = useDecisions(open, view, choose);
  const { editing } = decide;
  const hasPages = !!view.letter?.pages.length;
  const asOriginal = (useShared(prefersOriginal) && hasPages) || (!view.letter && view.original === "pages");
  const [lens, setLens] = useState(PLAIN_LENS);
  const active = findings.find(({ key }) => key === chosen) ?? findings.find(({ event }) => !event) ?? findings[0];
  const selection = picked ?? found;
  const wordsAt = ({ start, end }: Span): string => view.letter?.text.slice(start, end).trim() ?? "";

  // The focus rests on the letter, where Enter confirms, and not on the button that was last clicked.
  const rest = (): void => pane.current?.focus({ preventScroll: true });
  const unselect = (): void => {
    setFound(null);
    setPicked(null);
    if (picked) getSelection()?.removeAllRanges();
  };
  useLayoutEffect(() => {
    if (!editing) rest();
  }, [editing, view.revision]);
  useEffect(() => {
    const listener = (): void => setPicked(selectedIn(document.querySelector(".letter-text")));
    document.addEventListener("selectionchange", listener);
    return () => document.removeEventListener("selectionchange", listener);
  }, []);
  const add = (): void => {
    void decide.add(selection);
    unselect();
  };
  const addComorbidity = (): void => {
    setDisease(selection);
    unselect();
  };
  const addEvent = (): void => {
    const mention = (active?.tumor ?? view.tumors[0])?.id ?? 0;
    const tumor = active?.event ?? tumorOf(view.among, mention) ?? view.among.tumors[0];
    decide.editEvent({ event: null, tumorId: tumor?.tumorId ?? null, field: "kind" });
  };
  const events: EventDesk = {
    ...{ patient: view.among, decide: decide.events, active: active?.event?.id },
    onChoose: ({ id }) => choose(`event-${id}`),
    onEdit: (event, field) => decide.editEvent({ event, tumorId: event.tumorId, field }),
  };
  const showOriginal = (is: boolean): void => {
    prefersOriginal.set(is);
    setPicked(null);
    rest();
  };
  useKeys({
    o: hasPages && (() => showOriginal(!asOriginal)),
    ...(!editing && { n: add, e: addEvent, z: open.undo, "Ctrl+z": open.undo }),
  });

  const isAdding = editing && "tumor" in editing && editing.tumor === null;
  const edited =
    editing &&
    findings.find(({ tumor, event }) =>
      "tumor" in editing ? tumor?.id === editing.tumor : event && event.id === editing.event?.id,
    );
  const [start = 0, end = 0] = at?.split("-").map(Number) ?? [];
  // Words that a link has asked for stay marked until something else is chosen.
  const [firstChosen] = useState(chosen);
  const quoted = start < end && chosen === firstChosen && !editing ? { start, end } : null;
  const highlights = highlightsOf(
    findings,
    Object.values(view.outcome.inDoubt ?? {}),
    editing ? (edited ?? undefined) : active,
    isAdding ? editing.values.evidence.diagnosis : (found ?? shown ?? quoted),
    fieldEvidence(view),
  );
  const problem = <CaseProblem open={open} decide={decide} />;
  return (
    <div class="case">
      <CaseHead
        {...{ open, view, query }}
        isLocked={!!editing}
        marked={selection && wordsAt(selection)}
        onEscape={selection && unselect}
        onDone={rest}
      />
      <div class="reading">
        <div class="buttons toolbar">
          {hasPages && (
            <div class="switch">
              <Button aria-pressed={!asOriginal} onClick={() => showOriginal(false)}>
                Text
              </Button>
              <Button aria-pressed={asOriginal} shortcut="O" onClick={() => showOriginal(true)}>
                Original
              </Button>
            </div>
          )}
          {view.letter && (
            <FindInLetter
              key={editing ? "editing" : view.revision}
              text={view.letter.text}
              onSelect={setFound}
              onTake={() => editing || add()}
              onLeave={rest}
            />
          )}
          {asOriginal && <LensControls lens={lens} onLens={setLens} />}
          {view.letter && !asOriginal && <Legend />}
        </div>
        <LetterPane {...{ view, highlights, asOriginal, lens, pane }} />
      </div>
      <aside class="verdict" aria-label="Tumoren">
        {editing && "event" in editing ? (
          <EventEditor editing={editing} patient={view.among} decide={decide.events} onDone={decide.cancel}>
            {problem}
          </EventEditor>
        ) : editing ? (
          <Editor
            {...{ view, editing }}
            revision={view.revision}
            stored={view.tumors}
            otherLetters={(tumorOf(view.among, editing.tumor ?? 0)?.sources.length ?? 1) - 1}
            onSave={decide.save}
            onCancel={decide.cancel}
          >
            {problem}
          </Editor>
        ) : (
          <>
            <FindingList
              {...{ view, findings, active, decide, events }}
              problem={open.problem}
              onChoose={choose}
              onChanged={open.reload}
              onShow={setShown}
            />
            {problem}
            <Closing
              {...{ open, view, selection }}
              onAdd={add}
              onAddEvent={addEvent}
              onAddComorbidity={addComorbidity}
            />
          </>
        )}
      </aside>
      {disease && (
        <ComorbidityCodeDialog
          title="Begleiterkrankung ergänzen"
          quote={wordsAt(disease)}
          initial={wordsAt(disease)}
          problem={open.problem}
          onSave={(code) => decide.act({ kind: "add-comorbidity", words: disease, code }, `${code} ergänzt.`)}
          onClose={() => setDisease(null)}
        />
      )}
    </div>
  );
}

function CaseProblem({ open, decide }: { open: OpenCase; decide: { problem: OpenCase["problem"] } }): VNode {
  const conflict = {
    error:
      "Der Fall wurde inzwischen an anderer Stelle geändert. Nichts wurde überschrieben; Sie sehen den neuen Stand.",
  };
  return (
    <Problem lead="Nicht gespeichert." problem={decide.problem ?? (open.problem?.current ? conflict : open.problem)} />
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { currentTumors, type Dismissal } from "../../../cases/case.js";
import { canFill as canFillEvent, eventsIn } from "../../../cases/events/event.js";
import { unconfirmedFields } from "../../../cases/own/case-field.js";
import { tumorOf } from "../../../cases/patient.js";
import { unknownOf } from "../../../fields/values.js";
import type { Span } from "../../../text/spans.js";
import { DISMISSAL_WORDS } from "../../../wording/decisions.js";
import type { CaseView } from "../../api.js";
import { allNewWereShown } from "../events/in-sight.js";
import { useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { counted } from "../words.js";
import type { OpenCase } from "./use-case.js";

interface ClosingProps {
  open: OpenCase;
  view: CaseView;
  selection: Span | null;
  onAdd(): void;
  onAddEvent(): void;
  onAddComorbidity(): void;
}

/** What Enter does. With text selected it adds a tumor, so that it cannot close a letter over one that was missed. */
export function Closing({ open, view, selection, onAdd, onAddEvent, onAddComorbidity }: ClosingProps): VNode {
  const [asked, setAsked] = useState<{ restUnknown: boolean } | null>(null);
  const close = (restUnknown: boolean) => (): void => {
    if (!allNewWereShown()) return;
    if (view.closed || view.outcome.status === "done") void open.close({ restUnknown });
    else if (open.mayClose()) setAsked({ restUnknown });
  };
  const answer = (how: Parameters<OpenCase["close"]>[0]) => (): void => {
    setAsked(null);
    void open.close(how);
  };
  const current = currentTumors(view);
  const events = eventsIn(view.among.events, view);
  const fresh = events.filter(({ isNew }) => isNew).length;
  const tumors = [
    current.length > 0 ? `mit ${counted(current.length, "Tumor", "Tumoren")}` : "ohne Tumor",
    ...(fresh > 0
      ? [`${current.length > 0 ? "und" : "mit"} ${counted(fresh, "neuem Ereignis", "neuen Ereignissen")}`]
      : []),
  ].join(" ");
  const canFill =
    events.some(canFillEvent) ||
    current.some(({ id }) => (view.among.gaps[tumorOf(view.among, id)?.tumorId ?? ""] ?? []).some(unknownOf));
  useKeys(selection ? { Enter: onAdd } : { Enter: close(false), "Shift+Enter": close(canFill) });
  if (selection) {
    return (
      <div class="closing">
        <p class="cut">„{view.letter?.text.slice(selection.start, selection.end).trim()}“</p>
        <small class="muted">Im Suchfeld: ↑ ↓ Treffer wechseln, Umschalt+← → erweitern. Esc hebt auf.</small>
        {view.outcome.comorbidities && (
          <Button onMouseDown={(event) => event.preventDefault()} onClick={onAddComorbidity}>
            Als Begleiterkrankung aufnehmen
          </Button>
        )}
        <Button look="primary" shortcut="Enter" onMouseDown={(event) => event.preventDefault()} onClick={onAdd}>
          Markierung als Tumor aufnehmen
        </Button>
      </div>
    );
  }
  return (
    <div class="closing">
      <div class="buttons">
        <Button look="quiet" shortcut="N" onClick={onAdd}>
          + Tumor
        </Button>
        <Button look="quiet" shortcut="E" onClick={onAddEvent}>
          + Ereignis
        </Button>
        <Button look="quiet" shortcut="Z" disabled={!view.lastAction} onClick={open.undo}>
          Rückgängig
        </Button>
        {canFill && (
          <Button
            look="quiet"
            shortcut="⇧ Enter"
            title="Brief bestätigen und fehlende Angaben als „unbekannt“ eintragen"
            onClick={close(true)}
          >
            Rest unbekannt
          </Button>
        )}
      </div>
      <Button look="primary" shortcut="Enter" data-ready={open.isReady} onClick={close(false)}>
        {view.closed && fresh + unconfirmedFields(view).length === 0
          ? "Zum nächsten offenen Fall"
          : `Brief ${tumors} bestätigen`}
      </Button>
      {asked && (
        <Dialog title="Haben Sie das Original geprüft?" onClose={() => setAsked(null)}>
          <p>Dieses Dokument wurde nicht vollständig gelesen. Es kann Tumoren nennen, die hier fehlen.</p>
          <div class="buttons end">
            <Button onClick={() => setAsked(null)}>Abbrechen</Button>
            {current.length === 0 &&
              (Object.keys(DISMISSAL_WORDS) as Dismissal[]).map((dismissal) => (
                <Button key={dismissal} onClick={answer({ dismissal })}>
                  Erledigt: {DISMISSAL_WORDS[dismissal]}
                </Button>
              ))}
            <Button look="primary" onClick={answer(asked)}>
              Ja, {tumors} bestätigen
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}

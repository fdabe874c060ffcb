import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { currentTumors } from "../../../cases/case.js";
import { unknownOf } from "../../../fields/values.js";
import type { Span } from "../../../text/spans.js";
import type { CaseView } from "../../api.js";
import { useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { Question } from "../parts/dialog.js";
import { counted } from "../words.js";
import type { OpenCase } from "./use-case.js";

interface ClosingProps {
  open: OpenCase;
  view: CaseView;
  selection: Span | null;
  onAdd(): void;
}

/** What Enter does. With text selected it adds a tumor, so that it cannot close a letter over one that was missed. */
export function Closing({ open, view, selection, onAdd }: ClosingProps): VNode {
  const [asked, setAsked] = useState<{ restUnknown: boolean } | null>(null);
  const close = (restUnknown: boolean) => (): void => {
    if (view.closed || view.outcome.status === "done") void open.close(restUnknown);
    else setAsked({ restUnknown });
  };
  const current = currentTumors(view);
  const tumors = current.length > 0 ? `mit ${counted(current.length, "Tumor", "Tumoren")}` : "ohne Tumor";
  const canFill = current.some(({ id }) => view.gaps[id]?.some(unknownOf));
  useKeys(selection ? { Enter: onAdd } : { Enter: close(false), "Shift+Enter": close(canFill) });
  if (selection) {
    return (
      <div class="closing">
        <p class="cut">„{view.letter?.text.slice(selection.start, selection.end).trim()}“</p>
        <small class="muted">Im Suchfeld: ↑ ↓ Treffer wechseln, Umschalt+← → erweitern. Esc hebt auf.</small>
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
          Tumor ergänzen
        </Button>
        <Button look="quiet" shortcut="Z" disabled={!view.canUndo} onClick={open.undo}>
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
        {view.closed ? "Zum nächsten offenen Fall" : `Brief ${tumors} bestätigen`}
      </Button>
      {asked && (
        <Question
          title="Haben Sie das Original geprüft?"
          yes="Ja, Brief bestätigen"
          onYes={() => open.close(asked.restUnknown)}
          onClose={() => setAsked(null)}
        >
          Dieses Dokument wurde nicht vollständig gelesen. Es kann Tumoren nennen, die hier fehlen.
        </Question>
      )}
    </div>
  );
}

import type { RefObject, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { CaseView } from "../../api.js";
import { classOf, type Highlight, leadOf, piecesOf } from "./highlights.js";
import { type Lens, Pictures } from "./pictures.js";

interface LetterProps {
  view: CaseView;
  highlights: Highlight[];
  asOriginal: boolean;
  lens: Lens;
  pane: RefObject<HTMLElement | null>;
}

export function LetterPane({ view, highlights, asOriginal, lens, pane }: LetterProps): VNode {
  const { letter } = view;
  const lead = leadOf(highlights);
  useLayoutEffect(() => {
    const [target, frame] = [pane.current?.querySelector(".lead"), pane.current?.getBoundingClientRect()];
    if (!target || !frame) return;
    const { top, bottom } = target.getBoundingClientRect();
    if (top < frame.top || bottom > frame.bottom - frame.height / 4) target.scrollIntoView({ block: "center" });
  }, [lead?.start, lead?.end, asOriginal]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
    <section ref={pane} class={`letter ${asOriginal ? "original" : ""}`} aria-label="Brief" tabIndex={0}>
      {asOriginal ? (
        <Pictures {...{ view, highlights, lens }} />
      ) : !letter ? (
        <div class="empty">
          <h2>Kein Text vorhanden</h2>
          <p>Bitte öffnen Sie die Originaldatei. Tumoren daraus tragen Sie mit N von Hand ein.</p>
        </div>
      ) : (
        <div class="letter-text">
          {piecesOf(letter.text, highlights).map(({ start, end, mark }) => {
            const text = letter.text.slice(start, end);
            return mark ? (
              <mark key={start} class={classOf(mark, lead)} title={MARK_NAMES[mark.kind]}>
                {text}
              </mark>
            ) : (
              <span key={start} class={text.endsWith("\t") ? "cell" : undefined}>
                {text}
              </span>
            );
          })}
        </div>
      )}
    </section>
  );
}

const MARK_NAMES: Record<Highlight["kind"], string> = {
  diagnosis: "Diagnose",
  happening: "Ereignis",
  date: "Datum",
  detail: "Angabe",
  aside: "nicht gewertet",
  doubt: "Zweifel",
  selection: "Markierung",
};

export function Legend(): VNode {
  return (
    <span class="legend" aria-hidden="true">
      {(["diagnosis", "happening", "date", "detail", "aside", "doubt"] as const).map((kind) => (
        <mark key={kind} class={kind}>
          {MARK_NAMES[kind]}
        </mark>
      ))}
    </span>
  );
}

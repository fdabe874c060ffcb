import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { overlap } from "../../../text/spans.js";
import type { CaseView } from "../../api.js";
import { boxOf, classOf, type Highlight, leadOf, piecesOf } from "./highlights.js";

type Letter = NonNullable<CaseView["letter"]>;

type PictureProps = Pick<LetterProps, "id" | "highlights"> & { letter: Letter; page: number };

interface LetterProps {
  id: number;
  letter: Letter | null;
  highlights: Highlight[];
  asOriginal: boolean;
  pane: RefObject<HTMLElement | null>;
}

export function LetterPane({ id, letter, highlights, asOriginal, pane }: LetterProps): VNode {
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
      {!letter ? (
        <div class="empty">
          <h2>Kein Text vorhanden</h2>
          <p>Bitte öffnen Sie die Originaldatei. Tumoren daraus tragen Sie mit N von Hand ein.</p>
        </div>
      ) : asOriginal ? (
        letter.pages.map((_, index) => <Picture key={index} {...{ id, letter, highlights }} page={index + 1} />)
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
  date: "Erstdiagnose",
  detail: "Seite, TNM",
  aside: "nicht gewertet",
  doubt: "Zweifel",
  selection: "Markierung",
};

export function Legend(): VNode {
  return (
    <span class="legend" aria-hidden="true">
      {(["diagnosis", "date", "detail", "aside", "doubt"] as const).map((kind) => (
        <mark key={kind} class={kind}>
          {MARK_NAMES[kind]}
        </mark>
      ))}
    </span>
  );
}

function Picture({ id, letter, highlights, page }: PictureProps): VNode {
  const [hasFailed, setFailed] = useState(false);
  const { width = 1, height = 1 } = letter.pages[page - 1] ?? {};
  if (hasFailed) return <p class="note bad">Seite {page} lässt sich nicht anzeigen. Mit O sehen Sie den Text.</p>;
  const [lines, lead] = [letter.lines.filter((line) => line.page === page), leadOf(highlights)];
  return (
    <div class="picture" style={{ aspectRatio: `${width} / ${height}` }}>
      <img
        src={`api/cases/${id}/pages/${page}`}
        alt={`Seite ${page} des Originals`}
        loading="lazy"
        onError={() => setFailed(true)}
      />
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        {highlights.toReversed().flatMap((mark, index) =>
          lines
            .filter((line) => overlap(line, mark))
            .map((line) => {
              const [x, y, wide, high] = boxOf(mark, line, letter);
              const box = { x: x - 2, y: y - 1, width: wide + 4, height: high + 2 };
              return <rect key={`${index}-${line.start}`} class={classOf(mark, lead)} rx={2} {...box} />;
            }),
        )}
      </svg>
    </div>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Page } from "../../../text/reading.js";
import { overlap } from "../../../text/spans.js";
import type { CaseView } from "../../api.js";
import { useKeys } from "../keys.js";
import { Button } from "../parts/controls.js";
import { boxOf, classOf, type Highlight, leadOf, quarterTurnsOf } from "./highlights.js";

/** How the pages are shown. */
export interface Lens {
  /** Clockwise. */
  quarterTurns: number;
  zoom: number;
}

export const PLAIN_LENS: Lens = { quarterTurns: 0, zoom: 1 };
const [LEAST_ZOOM, ZOOM_STEP, MOST_ZOOM] = [0.5, 0.25, 4];

export function LensControls({ lens, onLens }: { lens: Lens; onLens(lens: Lens): void }): VNode {
  const turn = (): void => onLens({ ...lens, quarterTurns: (lens.quarterTurns + 1) % 4 });
  const zoom = (steps: number) => (): void =>
    onLens({ ...lens, zoom: Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, lens.zoom + steps * ZOOM_STEP)) });
  useKeys({ r: turn, "+": zoom(1), "-": zoom(-1) });
  return (
    <div class="buttons paging">
      <Button class="repeatable" shortcut="R" onClick={turn}>
        Drehen
      </Button>
      <Button class="repeatable" aria-label="Verkleinern" onClick={zoom(-1)}>
        −
      </Button>
      <span class="muted">{lens.zoom * 100} %</span>
      <Button class="repeatable" aria-label="Vergrößern" onClick={zoom(1)}>
        +
      </Button>
    </div>
  );
}

interface Props {
  view: CaseView;
  highlights: Highlight[];
  lens: Lens;
}

/** Of a document that could not be read, the number of pages is not known: each page that loads asks for the next. */
export function Pictures(props: Props): VNode {
  const { letter } = props.view;
  const [loaded, setLoaded] = useState<Page[]>([]);
  const sizes = letter?.pages ?? [...loaded, undefined];
  return (
    <>
      {sizes.map((size, index) => (
        <Picture
          key={index}
          {...props}
          page={index + 1}
          size={size}
          onSize={(next) => size ?? setLoaded([...loaded, next])}
        />
      ))}
    </>
  );
}

function Picture({
  view,
  highlights,
  lens,
  page,
  size,
  onSize,
}: Props & { page: number; size: Page | undefined; onSize(size: Page): void }): VNode | null {
  const [hasFailed, setFailed] = useState(false);
  const { id, letter } = view;
  if (hasFailed) return letter || page === 1 ? <p class="note bad">Seite {page} lässt sich nicht anzeigen.</p> : null;
  const { width, height } = size ?? { width: 1, height: 1 };
  const turns = (lens.quarterTurns + 4 - quarterTurnsOf(size)) % 4;
  const [wide, high] = turns % 2 ? [height, width] : [width, height];
  const [lines, lead] = [letter?.lines.filter((line) => line.page === page) ?? [], leadOf(highlights)];
  return (
    <>
      {letter?.unreadPages.includes(page) && (
        <p class="note bad unread">Seite {page} wurde nicht gelesen. Bitte lesen Sie sie selbst.</p>
      )}
      <div class="picture" style={{ aspectRatio: `${wide} / ${high}`, "--zoom": lens.zoom }}>
        <div
          style={{ width: `${(100 * width) / wide}%`, height: `${(100 * height) / high}%`, rotate: `${90 * turns}deg` }}
        >
          <img
            src={`api/cases/${id}/pages/${page}`}
            alt={`Seite ${page} des Originals`}
            loading="lazy"
            onLoad={({ currentTarget }) =>
              onSize({ width: currentTarget.naturalWidth, height: currentTarget.naturalHeight })
            }
            onError={() => setFailed(true)}
          />
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
            {letter &&
              highlights.toReversed().flatMap((mark, index) =>
                lines
                  .filter((line) => overlap(line, mark))
                  .map((line) => {
                    const [x, y, across, down] = boxOf(mark, line, letter);
                    const box = { x: x - 2, y: y - 1, width: across + 4, height: down + 2 };
                    return <rect key={`${index}-${line.start}`} class={classOf(mark, lead)} rx={2} {...box} />;
                  }),
              )}
          </svg>
        </div>
      </div>
    </>
  );
}

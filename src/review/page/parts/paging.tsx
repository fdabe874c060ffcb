import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { useKeys } from "../keys.js";
import { number } from "../words.js";
import { Button } from "./controls.js";

export const PAGE_SIZE = 100;

export function offsetOf(query: Record<string, string>): number {
  return Math.max(0, Math.trunc(Number(query.offset)) || 0);
}

/** Also moves the focus through the table's rows by the arrow keys. */
export function Paging({
  offset,
  total,
  onOffset,
}: {
  offset: number;
  total: number;
  onOffset(to: number): void;
}): VNode {
  const back = offset > 0 && (() => onOffset(Math.max(0, offset - PAGE_SIZE)));
  const forward = offset + PAGE_SIZE < total && (() => onOffset(offset + PAGE_SIZE));
  useKeys({ ArrowLeft: back, ArrowRight: forward, ArrowUp: () => focusRow(-1), ArrowDown: () => focusRow(1) });
  useEffect(() => {
    if (offset > 0 && offset >= total) onOffset(0);
  });
  return (
    <div class="buttons paging">
      <span class="muted">
        {total > 0 && `${number(offset + 1)}–${number(Math.min(total, offset + PAGE_SIZE))} von ${number(total)}`}
      </span>
      <Button class="repeatable" aria-label="Vorige Seite" disabled={!back} onClick={back || undefined}>
        ‹
      </Button>
      <Button class="repeatable" aria-label="Nächste Seite" disabled={!forward} onClick={forward || undefined}>
        ›
      </Button>
    </div>
  );
}

export function focusRow(step: number): void {
  const links = [...document.querySelectorAll<HTMLElement>("a.row-link")];
  const at = links.indexOf(document.activeElement as HTMLElement);
  const target = links[at < 0 ? 0 : at + step];
  target?.focus({ preventScroll: true });
  target?.closest("tr")?.scrollIntoView({ block: "nearest" });
}

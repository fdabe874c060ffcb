import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { press, useKeys } from "../keys.js";
import { focusRow } from "./paging.js";

const PAUSE_MS = 150;

export function Search({ label, value, onValue }: { label: string; value: string; onValue(to: string): void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => {
      onValue(typed);
      // A key may have come since this pause began, and must not be lost.
      setTyped((latest) => (latest === typed ? null : latest));
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, onValue]);
  const focus = (): void => input.current?.select();
  useKeys({ f: focus, "/": focus });
  const toRows = (): void => focusRow(0);
  return (
    <input
      ref={input}
      type="search"
      class="search"
      aria-label="Suchen"
      placeholder={`${label} (F)`}
      autocomplete="off"
      maxLength={200}
      value={typed ?? value}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={(event) => press({ Enter: toRows, ArrowDown: toRows }, event)}
    />
  );
}

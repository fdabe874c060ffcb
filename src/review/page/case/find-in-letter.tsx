import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Span } from "../../../text/spans.js";
import { press, useKeys } from "../keys.js";
import { extended, matchesIn } from "./selection.js";

interface FindProps {
  text: string;
  onSelect(span: Span | null): void;
  onTake(): void;
  onLeave(): void;
}

/** Selects text without a mouse. */
export function FindInLetter({ text, onSelect, onTake, onLeave }: FindProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const [state, setState] = useState({ typed: "", index: 0, words: 0 });
  const { typed, index, words } = state;
  const { length } = useMemo(() => matchesIn(text, typed), [text, typed]);
  const show = (next: typeof state): void => {
    const match = matchesIn(text, next.typed)[next.index];
    setState(next);
    onSelect(match ? extended(text, match, next.words) : null);
  };
  const move = (step: number) => () => show({ typed, index: (index + step + length) % length || 0, words: 0 });
  const leave = (): void => {
    show({ typed: "", index: 0, words: 0 });
    onLeave();
  };
  const keys = {
    ArrowDown: move(1),
    ArrowUp: move(-1),
    "Shift+ArrowRight": () => show({ ...state, words: words + 1 }),
    "Shift+ArrowLeft": () => show({ ...state, words: words - 1 }),
    Enter: length > 0 && onTake,
    Escape: leave,
  };
  const focus = (): void => input.current?.select();
  useKeys({ f: focus, "/": focus });
  return (
    <div class="find">
      <input
        ref={input}
        type="text"
        aria-label="Im Brief suchen"
        placeholder="Im Brief suchen (F)"
        autocomplete="off"
        value={typed}
        onInput={(event) => show({ typed: event.currentTarget.value, index: 0, words: 0 })}
        onKeyDown={(event) => press(keys, event)}
      />
      <span class="muted" role="status">
        {typed.trim() && (length > 0 ? `${index + 1} von ${length}` : "kein Treffer")}
      </span>
    </div>
  );
}

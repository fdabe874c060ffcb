import type { VNode } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { CodeEntry } from "../../api.js";
import { press } from "../keys.js";
import { useLoaded, withQuery } from "../server.js";

/** `c341` and `C34,1` are C34.1. Null for anything that is no code by its form. */
export function typedCode(typed: string): string | null {
  const [, category, rest] = /^([CD]\d\d)(?:[.,]?(\d\d?)|[.,]-?)?$/.exec(typed.replace(/\s/g, "").toUpperCase()) ?? [];
  return category ? [category, rest].filter(Boolean).join(".") : null;
}

/** A part of the ICD-10, and the route that searches it. */
export interface Codes {
  route: string;
  read(typed: string): string | null;
  /** The hints before anything is typed, and where nothing is found. */
  prompt: string;
  none: string;
}

const TUMOR_CODES: Codes = {
  route: "codes",
  read: typedCode,
  prompt: "Code oder Wortlaut eingeben, etwa C50.4 oder Mamma",
  none: "Kein Code eines Primärtumors gefunden.",
};

interface Props {
  value: string;
  onValue(typed: string): void;
  codes?: Codes;
  /** Whether it offers the codes for its first value before anything is typed. */
  startsOpen?: boolean;
}

export function CodeField({ value, onValue, codes = TUMOR_CODES, startsOpen = false }: Props): VNode {
  const id = useId();
  const [isOpen, setOpen] = useState(startsOpen);
  const [moved, setMoved] = useState<number | null>(null);
  const code = codes.read(value);
  const q = code ?? value.trim();
  const { data, isCurrent } = useLoaded<CodeEntry[]>(q ? withQuery(codes.route, { q }) : null);
  const options = (q && data) || [];
  const exact = options.find((option) => option.code === code);
  // A code that is typed in full stands; it never gives way to the first of the list.
  const at = moved ?? (code ? options.findIndex((option) => option.code === code) : 0);
  const isShown = isOpen && options.length > 0;
  const active = isShown && isCurrent ? options[at] : undefined;
  useLayoutEffect(() => void document.getElementById(`${id}-${at}`)?.scrollIntoView({ block: "nearest" }), [at]);

  const show = (typed: string, open: boolean): void => {
    onValue(typed);
    setOpen(open);
    setMoved(null);
  };
  const move = (step: number) => (): void => {
    setOpen(true);
    if (isShown) setMoved(Math.max(0, Math.min(options.length - 1, at + step)));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Tab" && active) show(active.code, false);
    const pick = active && active !== exact && (() => show(active.code, false));
    press({ ArrowDown: move(1), ArrowUp: move(-1), Enter: pick, Escape: isShown && (() => setOpen(false)) }, event);
  };
  const hint = exact
    ? exact.title + (exact.terminal ? "" : " (nicht endständig)")
    : q && isCurrent && (code || options.length === 0)
      ? codes.none
      : codes.prompt;
  return (
    <div class="field combo wide">
      <label for={id}>ICD-10-Code</label>
      <input
        id={id}
        name="code"
        type="text"
        role="combobox"
        autocomplete="off"
        maxLength={200}
        aria-autocomplete="list"
        aria-expanded={isShown}
        aria-controls={`${id}-list`}
        aria-activedescendant={active && `${id}-${at}`}
        aria-describedby={`${id}-hint`}
        value={value}
        onInput={(event) => show(event.currentTarget.value, true)}
        onKeyDown={onKeyDown}
        onBlur={() => setOpen(false)}
      />
      <small id={`${id}-hint`}>{hint}</small>
      <div id={`${id}-list`} role="listbox" tabIndex={-1} aria-label="Codes" aria-busy={!isCurrent} hidden={!isShown}>
        {options.map((option, index) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the focus stays in the field
          <div
            key={option.code}
            id={`${id}-${index}`}
            role="option"
            aria-selected={option === active}
            onMouseDown={(event) => {
              event.preventDefault();
              show(option.code, false);
            }}
          >
            <b>{option.terminal ? option.code : `${option.code}.-`}</b>
            <span>{option.title}</span>
          </div>
        ))}
      </div>
    </div>
  );
}

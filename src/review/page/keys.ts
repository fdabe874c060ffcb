import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** By the key's name, such as `k`, `Enter`, `Shift+Enter` or `Ctrl+z`. */
export type Keys = Record<string, (() => unknown) | false | undefined>;

function keyName({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isCharacter = key.length === 1;
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isCharacter && "Shift"];
  return [...held.filter(Boolean), isCharacter ? key.toLowerCase() : key].join("+");
}

/** A held key acts once, unless it only moves up or down. */
export function press(keys: Keys, event: KeyboardEvent): void {
  const action = keys[keyName(event)];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key === "ArrowUp" || event.key === "ArrowDown") action();
}

/** Keys for a whole view. They rest while a field or a dialog has the focus, and leave Enter to a link or button. */
export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const owners = `input, select, textarea${event.key === "Enter" ? ", a, button, summary" : ""}`;
      const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.closest(owners));
      if (!isTaken && !document.querySelector("dialog[open]")) press(latest.current, event);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** The browser asks before the tab is closed. */
export function useLeaveWarning(isNeeded: boolean): void {
  useEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (isNeeded) addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isNeeded]);
}

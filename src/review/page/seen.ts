import { useEffect, useState } from "preact/hooks";
import { notice } from "./route.js";
import { dropHeldKeys } from "./type-ahead.js";

/** Time to see what is shown, so that a key that was meant for the view before it does nothing here. */
const SEEN_AFTER_MS = 500;
const TOO_SOON = "Nicht ausgeführt: Die Ansicht hatte eben erst gewechselt. Bitte noch einmal drücken.";

export interface Seen {
  isSeen: boolean;
  /** As `isSeen`, for a key or click. The status bar says so if that comes too soon. */
  admits(): boolean;
  /** Begins that time anew. */
  pause(): void;
}

export function useSeen(isShown: boolean): Seen {
  const [{ isSeen, pauses }, setState] = useState({ isSeen: false, pauses: 0 });
  useEffect(() => {
    if (!isShown) return;
    const timer = setTimeout(() => setState((now) => ({ ...now, isSeen: now.pauses === pauses })), SEEN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isShown, pauses]);
  const admits = (): boolean => {
    if (isSeen) return true;
    dropHeldKeys();
    notice.set({ text: "", ...notice.get(), warning: TOO_SOON });
    return false;
  };
  return { isSeen, admits, pause: () => setState((before) => ({ isSeen: false, pauses: before.pauses + 1 })) };
}

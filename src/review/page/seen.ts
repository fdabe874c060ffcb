import { useEffect, useState } from "preact/hooks";

/** Time to see what is shown, so that a key that was meant for the view before it does nothing here. */
const SEEN_AFTER_MS = 500;

export interface Seen {
  isSeen: boolean;
  /** Begins that time anew. */
  pause(): void;
}

export function useSeen(isShown: boolean): Seen {
  const [{ isSeen, pauses }, setState] = useState({ isSeen: false, pauses: 0 });
  useEffect(() => {
    if (!isShown) return;
    const timer = setTimeout(() => setState({ isSeen: true, pauses }), SEEN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isShown, pauses]);
  return { isSeen, pause: () => setState((before) => ({ isSeen: false, pauses: before.pauses + 1 })) };
}

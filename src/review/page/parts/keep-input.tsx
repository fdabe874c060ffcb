import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useLeaveWarning } from "../keys.js";
import { go, hasInput, leavingTo } from "../route.js";
import { useShared } from "../shared.js";
import { Question } from "./dialog.js";

/** While it is mounted, neither the view nor the tab is left without a question. */
export function KeepInput(): VNode | null {
  const target = useShared(leavingTo);
  useLeaveWarning(true);
  useLayoutEffect(() => {
    hasInput.set(true);
    return () => {
      hasInput.set(false);
      leavingTo.set(null);
    };
  }, []);
  if (target === null) return null;
  const leave = (): void => {
    hasInput.set(false);
    go(target);
  };
  return (
    <Question title="Eingabe verwerfen?" yes="Verwerfen" onYes={leave} onClose={() => leavingTo.set(null)}>
      Ihre Änderungen sind noch nicht gespeichert.
    </Question>
  );
}

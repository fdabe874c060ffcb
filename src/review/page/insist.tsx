import type { VNode } from "preact";
import { Question } from "./parts/dialog.js";
import { notice } from "./route.js";
import { ask, refreshDesk, refusalOf } from "./server.js";
import { shared, useShared } from "./shared.js";
import { dropHeldKeys } from "./type-ahead.js";

interface Asked {
  title: string;
  text: string;
  yes: string;
  answer(isYes: boolean): void;
}

const asked = shared<Asked | null>(null);

export function confirmed(question: Omit<Asked, "answer">): Promise<boolean> {
  dropHeldKeys();
  return new Promise((answer) => asked.set({ ...question, answer }));
}

/** Where the server asks again, so does the page. Null if the person then declines. */
export async function insisting<T>(
  request: (insists: boolean) => Promise<T>,
  title: string,
  yes: string,
): Promise<T | null> {
  try {
    return await request(false);
  } catch (error) {
    const { canInsist, error: text } = refusalOf(error);
    if (!canInsist) throw error;
    return (await confirmed({ title, text, yes })) ? request(true) : null;
  }
}

/** Whether they were taken back. A failure shows in the status bar. */
export async function takeBack(actions: number[]): Promise<boolean> {
  try {
    const request = (evenOthers: boolean): Promise<unknown> => ask("undo", "POST", { actions, evenOthers });
    if (!(await insisting(request, "Fremde Entscheidung zurücknehmen?", "Zurücknehmen"))) return false;
    await refreshDesk();
    return true;
  } catch (error) {
    notice.set({ text: `Nicht zurückgenommen. ${refusalOf(error).error}` });
    return false;
  }
}

export function AskedQuestion(): VNode | null {
  const question = useShared(asked);
  if (!question) return null;
  const close = (): void => {
    asked.set(null);
    // A yes follows in the same turn, and comes first.
    queueMicrotask(() => question.answer(false));
  };
  return (
    <Question title={question.title} yes={question.yes} onYes={() => question.answer(true)} onClose={close}>
      {question.text}
    </Question>
  );
}

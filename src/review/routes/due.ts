import { Hono } from "hono";
import { doApart } from "../apart.js";
import type { DueList, Refusal } from "../api.js";
import type { Workplace } from "../workplace.js";

export function dueRoutes({ store, closing }: Workplace): Hono {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<DueList | Refusal> | null = null;
  // One list is made at a time. All who ask meanwhile share the next, which has their latest decisions.
  const list = (): Promise<DueList | Refusal> => {
    next ??= running.then(() => {
      const made = doApart({ task: "due", db: store.path }, closing);
      [running, next] = [made, null];
      return made;
    });
    return next;
  };
  return new Hono().get("/due", async (context) => {
    const answer = await list();
    return context.json(answer, "error" in answer ? 500 : 200);
  });
}

import { setImmediate } from "node:timers/promises";

const GROUP = { share: 1 / 3, waitMs: 200 };

interface Task<Result> {
  weight: number;
  settled: Promise<unknown>;
  state?: { result: Result } | { error: unknown };
}

export interface Plan<Item, Result> {
  /** How much of the room an item takes while it is under way, where 1 is all of it. */
  weight(item: Item): number;
  start(item: Item): Promise<Result>;
  /** Makes whatever is under way end soon. */
  cancel(): void;
}

/** Works on several items at once, and yields their results in order: all that are ready, together. */
export async function* workAhead<Item, Result>(items: Item[], plan: Plan<Item, Result>): AsyncGenerator<Result[]> {
  const tasks: Task<Result>[] = [];
  let next = 0;
  try {
    while (next < items.length || tasks.length > 0) {
      for (let load = tasks.reduce((sum, { weight }) => sum + weight, 0); load < 1 && next < items.length; ) {
        const item = items[next++] as Item;
        const settle = (state: Task<Result>["state"]): void => {
          task.state = state;
        };
        const settled = plan.start(item).then(
          (result) => settle({ result }),
          (error: unknown) => settle({ error }),
        );
        const task: Task<Result> = { weight: plan.weight(item), settled };
        load += task.weight;
        tasks.push(task);
      }
      await tasks[0]?.settled;
      // Lets the others finish that need not wait, and a Ctrl-C be noticed.
      await Promise.all([setImmediate(), fillGroup(tasks)]);
      const ready: Result[] = [];
      for (let state = tasks[0]?.state; state; state = tasks[0]?.state) {
        if ("error" in state && ready.length > 0) break;
        if ("error" in state) throw state.error;
        ready.push(state.result);
        tasks.shift();
      }
      yield ready;
    }
  } finally {
    plan.cancel();
    await Promise.all(tasks.map(({ settled }) => settled));
  }
}

/** A commit costs more than a small document, so a group waits a moment until it has its share of the room. */
async function fillGroup(tasks: Task<unknown>[]): Promise<void> {
  let load = 0;
  const first = tasks.filter(({ weight }) => {
    load += weight;
    return load <= GROUP.share;
  });
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    Promise.all(first.map(({ settled }) => settled)),
    new Promise((resolve) => {
      timer = setTimeout(resolve, GROUP.waitMs);
    }),
  ]);
  clearTimeout(timer);
}

/** After an error nothing more is begun, and it rejects once all that was begun has ended. */
export async function forEachAtOnce<Item>(
  items: Item[],
  atOnce: number,
  action: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  const waiting = items.entries();
  const errors: unknown[] = [];
  const lane = async (): Promise<void> => {
    for (const [index, item] of waiting) {
      if (errors.length > 0) return;
      await action(item, index).catch((error: unknown) => errors.push(error));
    }
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  if (errors.length > 0) throw errors[0];
}

// Keys that are pressed while a decision is being saved wait for it, so that each acts on what the one before has left.

const waiting: KeyboardEvent[] = [];
let tasks = 0;
let isPlaying = false;

addEventListener(
  "keydown",
  (event) => {
    const isOurs = !event.ctrlKey && !event.metaKey && !event.altKey && !/^(F\d+|Tab|Shift)$/.test(event.key);
    if ((tasks === 0 && !isPlaying) || !event.isTrusted || !isOurs || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!event.repeat) waiting.push(event);
  },
  true,
);

export async function holdingKeys<T>(task: () => Promise<T>): Promise<T> {
  tasks++;
  try {
    return await task();
  } finally {
    tasks--;
    void play();
  }
}

/** After a refusal or a question: the keys were pressed in the belief that all would go well. */
export function dropHeldKeys(): void {
  waiting.length = 0;
}

async function play(): Promise<void> {
  if (isPlaying) return;
  isPlaying = true;
  while (tasks === 0 && waiting.length > 0) {
    // Lets the page show what the last key has done.
    await new Promise((resolve) => setTimeout(resolve));
    const event = tasks === 0 && waiting.shift();
    if (event) pressAgain(event);
  }
  isPlaying = false;
}

/** The browser types nothing for an event that a script has made. */
function pressAgain({ key, shiftKey }: KeyboardEvent): void {
  const target = document.activeElement ?? document.body;
  const isUnused = target.dispatchEvent(
    new KeyboardEvent("keydown", { key, shiftKey, bubbles: true, cancelable: true }),
  );
  if (!isUnused || key.length > 1 || !(target instanceof HTMLInputElement) || target.selectionStart === null) return;
  target.setRangeText(key, target.selectionStart, target.selectionEnd ?? target.selectionStart, "end");
  target.dispatchEvent(new Event("input", { bubbles: true }));
}

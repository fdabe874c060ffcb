// A key that confirms several events or own fields at once confirms none that has never been on the screen.
import { notice } from "../route.js";
import { dropHeldKeys } from "../type-ahead.js";

const seen = new WeakSet<Element>();

/** The rows of the new events and flagged own fields that have not been seen yet. */
function unseenRows(): Element[] {
  const rows = [...document.querySelectorAll(".event.new > .gist, .own-field.new > :first-child")].filter(
    (row) => !seen.has(row),
  );
  for (const row of rows) {
    const [own, frame] = [row.getBoundingClientRect(), row.closest(".scrolling")?.getBoundingClientRect()];
    if (!frame || (own.top >= frame.top - 1 && own.bottom <= frame.bottom + 1) || own.height > frame.height)
      seen.add(row);
  }
  return rows.filter((row) => !seen.has(row));
}

// A wheel or a key comes before the scrolling that it starts, which would take the first rows out of sight.
for (const type of ["scroll", "wheel", "keydown"]) addEventListener(type, unseenRows, { capture: true, passive: true });

/** If not, it scrolls to the next of them and says so. */
export function allNewWereShown(): boolean {
  const [next] = unseenRows();
  if (!next) return true;
  next.scrollIntoView({ block: "start" });
  dropHeldKeys();
  const what = next.closest(".event") ? "neue Ereignisse" : "eigene Felder";
  notice.set({ text: "", warning: `Hier stehen weitere ${what}. Bitte prüfen und noch einmal drücken.` });
  return false;
}

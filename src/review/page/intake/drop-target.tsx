import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLeaveWarning } from "../keys.js";
import { go, link, route } from "../route.js";
import { useShared } from "../shared.js";
import { type Offered, offer, upload, uploads } from "./uploads.js";

/** Takes files and folders that are dropped anywhere on the page. */
export function DropTarget(): VNode | null {
  const [isOver, setOver] = useState(false);
  useLeaveWarning(!!useShared(uploads)?.left);
  useEffect(() => {
    const stop = new AbortController();
    const on = (
      name: "dragover" | "dragleave" | "drop",
      handle: (event: DragEvent, data: DataTransfer) => void,
    ): void =>
      addEventListener(
        name,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle(event, event.dataTransfer);
        },
        stop,
      );
    on("dragover", () => setOver(true));
    on("dragleave", ({ relatedTarget }) => setOver(relatedTarget !== null));
    on("drop", (_, data) => {
      setOver(false);
      if (route.get().view !== "einlesen") go(link("einlesen"));
      void dropped(data).then(upload);
    });
    return () => stop.abort();
  }, []);
  return isOver ? <div class="drop-cover">Loslassen, um die Briefe einzulesen</div> : null;
}

/** The items are gone once the event is over, so all are taken before the first wait. */
async function dropped({ items }: DataTransfer): Promise<Offered[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesIn(entry) : file ? [offer(file)] : [];
  });
  return (await Promise.all(found)).flat().sort((a, b) => a.name.localeCompare(b.name, "de", { numeric: true }));
}

async function filesIn(entry: FileSystemEntry): Promise<Offered[]> {
  const name = entry.fullPath.slice(1);
  if (entry.isFile)
    return [{ name, open: () => new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)) }];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Offered[][] = [];
  try {
    // A reader gives a hundred entries at a time.
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (entries.length === 0) return found.flat();
      for (const inner of entries) found.push(await filesIn(inner));
    }
  } catch (error) {
    return [...found.flat(), { name, open: () => Promise.reject(error) }];
  }
}

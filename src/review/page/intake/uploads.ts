import type { Upload } from "../../api.js";
import { desk, outage, refreshDesk, refusalOf, send, withQuery } from "../server.js";
import { shared } from "../shared.js";
import { counted } from "../words.js";

/** A file that is opened only when its turn comes. */
export interface Offered {
  name: string;
  open(): Promise<File>;
}

export interface Uploads {
  sent: number;
  left: number;
  documents: number;
  omitted: { name: string; why: string }[];
}

export const uploads = shared<Uploads | null>(null);
const waiting: Offered[] = [];
const cancelled: Offered[] = [];

export function offer(file: File): Offered {
  return { name: file.webkitRelativePath || file.name, open: async () => file };
}

/** One file at a time. Further files may join while it runs. */
export async function upload(files: Offered[]): Promise<void> {
  for (const file of files) waiting.push(file);
  const before = uploads.get();
  if (before?.left) return uploads.set({ ...before, left: waiting.length + 1 });
  const sums: Omit<Uploads, "left"> = { sent: 0, documents: 0, omitted: [] };
  for (let file = waiting.shift(); file; file = waiting.shift()) {
    uploads.set({ ...sums, left: waiting.length + 1 });
    const { queued, why } = await sendFile(file);
    sums.sent++;
    sums.documents += queued;
    if (why) sums.omitted.push({ name: file.name, why });
    if (outage.get()) cancelUploads();
    sums.omitted.push(...cancelled.splice(0).map(({ name }) => ({ name, why: "Die Übertragung wurde abgebrochen." })));
  }
  uploads.set({ ...sums, left: 0 });
  await refreshDesk();
}

export function cancelUploads(): void {
  for (const file of waiting.splice(0)) cancelled.push(file);
}

async function sendFile({ name, open }: Offered): Promise<{ queued: number; why: string | null }> {
  const limit = desk.get()?.maxUploadMb ?? Infinity;
  const omit = (why: string): { queued: number; why: string } => ({ queued: 0, why });
  let body: ArrayBuffer;
  try {
    const file = await open();
    if (file.size > limit * 2 ** 20) return omit(`Größer als ${limit} MB. Bitte teilen Sie die Datei auf.`);
    body = await file.arrayBuffer();
  } catch {
    return omit("Lässt sich nicht öffnen. Vielleicht ist sie gesperrt oder wurde verschoben.");
  }
  try {
    const answer: Upload = await (await send(withQuery("uploads", { name }), { method: "PUT", body })).json();
    return { queued: answer.queued, why: remarkOn(answer) };
  } catch (error) {
    return omit(refusalOf(error).error);
  }
}

function remarkOn({ queued, forgotten, skipped }: Upload): string | null {
  if (skipped) return "Kein Format für Briefe.";
  if (forgotten > 0) return `${counted(forgotten, "Dokument wurde", "Dokumente wurden")} früher auf Wunsch gelöscht.`;
  return queued === 0 ? "Enthält keinen Brief." : null;
}

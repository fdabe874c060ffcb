import type { Skipped, Upload } from "../../api.js";
import { ask, desk, outage, refreshDesk, refusalOf, send, withQuery } from "../server.js";
import { shared } from "../shared.js";
import { chooseColumns } from "./table-question.js";

/** A file that is opened only when its turn comes. */
export interface Offered {
  name: string;
  open(): Promise<File>;
}

export interface Uploads {
  sent: number;
  left: number;
  documents: number;
  /** Files. The server keeps their names. */
  omitted: number;
  /** Documents that `forget` has barred. */
  forgotten: number;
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
  const sums: Omit<Uploads, "left"> = { sent: 0, documents: 0, omitted: 0, forgotten: 0 };
  for (let file = waiting.shift(); file; file = waiting.shift()) {
    uploads.set({ ...sums, left: waiting.length + 1 });
    const answer = await sendFile(file);
    sums.sent++;
    if (outage.get()) cancelUploads();
    const unsent = cancelled.splice(0).map(({ name }) => ({ path: name, cause: "Die Übertragung wurde abgebrochen." }));
    if (typeof answer === "string") unsent.push({ path: file.name, cause: answer });
    else {
      sums.documents += answer.queued;
      sums.forgotten += answer.forgotten;
      if (answer.skipped) sums.omitted++;
    }
    sums.omitted += unsent.length;
    await noteUnsent(unsent);
  }
  uploads.set({ ...sums, left: 0 });
  await refreshDesk();
}

export function cancelUploads(): void {
  for (const file of waiting.splice(0)) cancelled.push(file);
}

const NOTED_AT_ONCE = 500;

/** A failure shows as an outage. */
async function noteUnsent(files: Skipped[]): Promise<void> {
  while (files.length > 0) await ask("skipped", "POST", files.splice(0, NOTED_AT_ONCE)).catch(() => {});
}

/** The server's answer, or else why the file did not reach it. */
async function sendFile({ name, open }: Offered): Promise<Upload | string> {
  const limit = desk.get()?.maxUploadMb ?? Infinity;
  let body: ArrayBuffer;
  try {
    const file = await open();
    if (file.size > limit * 2 ** 20) return `Größer als ${limit} MB. Bitte teilen Sie die Datei auf.`;
    body = await file.arrayBuffer();
  } catch {
    return "Lässt sich nicht öffnen. Vielleicht ist sie gesperrt oder wurde verschoben.";
  }
  try {
    const choice = await chooseColumns(name, body);
    if (!choice) return "Bei der Wahl der Spalten ausgelassen.";
    const query = { name, more: waiting.length > 0, choice: JSON.stringify(choice) };
    return await (await send(withQuery("uploads", query), { method: "PUT", body })).json();
  } catch (error) {
    return refusalOf(error).error;
  }
}

// What has been asked of each patient's record. It outlives the view, so that staff can open a quote's letter or go on
// working while the model reads. It is kept in this tab's memory only.
import type { AskProgress, DocumentName, PatientAnamnesis, Reply } from "../../../ask/reply.js";
import type { Refusal } from "../../api.js";
import { Refused, refusalOf, send } from "../server.js";
import { shared, useShared } from "../shared.js";

export interface Asking {
  isShown: boolean;
  /** Only on request, since the page's keys rest while the field has the focus. */
  wantsFocus: boolean;
  /** The latest first. */
  replies: Reply[];
  histories: PatientAnamnesis | null;
  running: { answers: number; stop: AbortController } | null;
  problem: Refusal | null;
}

const NOTHING: Asking = {
  isShown: false,
  wantsFocus: false,
  replies: [],
  histories: null,
  running: null,
  problem: null,
};
const byPatient = shared(new Map<string | null, Asking>());
const askingOf = (patient: string | null): Asking => byPatient.get().get(patient) ?? NOTHING;

function update(patient: string | null, change: Partial<Asking>): void {
  byPatient.set(new Map(byPatient.get()).set(patient, { ...askingOf(patient), ...change }));
}

export function useAsking(patient: string | null): Asking {
  return useShared(byPatient).get(patient) ?? NOTHING;
}

/** Without each answer that names a letter which has since been moved or forgotten: its status may rest on that. */
export function ofLetters(
  { replies, histories }: Asking,
  letters: { id: number }[],
): Pick<Asking, "replies" | "histories"> & { isOutdated: boolean } {
  const isOwn = ({ document }: { document: DocumentName }): boolean => letters.some(({ id }) => id === document.id);
  const kept = replies.filter(({ quotes, related, unread }) => [...quotes, ...related, ...unread].every(isOwn));
  const turns = histories?.tumors.flatMap((tumor) => tumor.turns) ?? [];
  const named = turns.flatMap(({ proposals, unread }) => [...proposals.map(({ quote }) => quote), ...unread]);
  const holds = [...named, ...(histories?.unread ?? [])].every(isOwn);
  return { replies: kept, histories: holds ? histories : null, isOutdated: !holds || kept.length < replies.length };
}

export function showAsking(patient: string | null, isShown: boolean): void {
  update(patient, { isShown, wantsFocus: isShown });
}

export function noteFocused(patient: string | null): void {
  update(patient, { wantsFocus: false });
}

const BROKEN_OFF = "Die Verbindung ist abgebrochen, bevor die Antwort kam. Bitte fragen Sie noch einmal.";

/** Without a question, the tumors' histories are taken. */
export async function askOfRecord(patient: string | null, request: { question?: string; whole?: true }): Promise<void> {
  if (askingOf(patient).running) return;
  const stop = new AbortController();
  update(patient, { running: { answers: 0, stop }, problem: null });
  try {
    const body = JSON.stringify({ patient, ...request });
    const response = await send("ask", { method: "POST", body, headers: { "Content-Type": "application/json" } });
    for await (const line of linesOf(response, stop.signal)) {
      if ("error" in line) throw new Refused(line);
      if ("histories" in line) return update(patient, line);
      if ("reply" in line) {
        const earlier = askingOf(patient).replies.filter(({ question }) => question !== line.reply.question);
        return update(patient, { replies: [line.reply, ...earlier] });
      }
      update(patient, { running: { ...line, stop } });
    }
    if (!stop.signal.aborted) throw new Refused({ error: BROKEN_OFF });
  } catch (error) {
    update(patient, { problem: refusalOf(error) });
  } finally {
    update(patient, { running: null });
  }
}

/** Ends early if the connection breaks, or is cut by `signal`. */
async function* linesOf(response: Response, signal: AbortSignal): AsyncGenerator<AskProgress | Refusal> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const cancel = (): void => void reader?.cancel();
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  let begun = "";
  for (;;) {
    const piece = await reader?.read().catch(() => undefined);
    if (piece?.value === undefined) return;
    const lines = (begun + piece.value).split("\n");
    begun = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

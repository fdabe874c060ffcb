import { Hono } from "hono";
import { stream } from "hono/streaming";
import { askRecord, takeHistories } from "../../ask/ask.js";
import { type AskProgress, LONGEST_QUESTION } from "../../ask/reply.js";
import { exactly } from "../../files/json-shape.js";
import { loadPatient } from "../../store/patient-list.js";
import type { Refusal } from "../api.js";
import type { ReadingJob } from "../job.js";
import { FLAG, jsonBody, refuse, text, toRefusal } from "../requests.js";
import type { WarmModel } from "../warm-model.js";
import type { Workplace } from "../workplace.js";

const readAsk = jsonBody<{ patient: string; question?: string; whole?: boolean }>(
  exactly({ patient: text(1000) }, { question: { ...text(LONGEST_QUESTION), pattern: "[\\p{L}\\d]" }, whole: FLAG }),
);

/** A reply can take minutes on a CPU, so progress is sent meanwhile. The work ends when the page stops listening. */
export function askRoutes(workplace: Workplace, job: ReadingJob, warm: WarmModel): Hono {
  const { store, options, closing } = workplace;
  return new Hono().post("/ask", async (context) => {
    const { patient, question, whole } = await readAsk(context);
    if (!loadPatient(store, patient)) throw refuse(404, "Zu dieser Patientennummer gibt es keinen Brief.");
    const { state, model: chosen } = job.status();
    const offers = job.models().filter((offer) => offer.options.method !== "rules");
    const offer = offers.find(({ id }) => id === chosen) ?? offers[0];
    if (!offer) throw refuse(409, "Für Fragen an die Akte ist ein Modell nötig. Bitte wenden Sie sich an die IT.");
    if (state !== "idle" && offer.id === chosen)
      throw refuse(
        409,
        "Das Modell liest gerade Briefe ein. Bitte fragen Sie danach, oder halten Sie das Einlesen an.",
      );
    context.header("Content-Type", "application/x-ndjson");
    return stream(context, async (output) => {
      const gone = new AbortController();
      output.onAbort(() => gone.abort());
      const send = (line: AskProgress | Refusal): Promise<unknown> => output.writeln(JSON.stringify(line));
      let answers = 0;
      await send({ answers });
      const [signal, onAnswer] = [AbortSignal.any([closing, gone.signal]), () => void send({ answers: ++answers })];
      const last = await warm
        .use(offer, async (model): Promise<AskProgress> => {
          const asking = { db: store.path, prompts: options.prompts, model, whole, signal, onAnswer };
          return question === undefined
            ? { histories: await takeHistories(patient, asking) }
            : { reply: await askRecord(patient, question, asking) };
        })
        .catch(toRefusal);
      await send(last);
    });
  });
}

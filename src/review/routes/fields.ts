import { Hono } from "hono";
import { checkField, isFault, type OwnField } from "../../fields/own/definition.js";
import { exactly } from "../../files/json-shape.js";
import { addFields, removeField, storedFields } from "../../store/own-fields.js";
import { enqueue } from "../../store/queue.js";
import type { Store } from "../../store/store.js";
import { unreadForFields } from "../../store/unread-fields.js";
import type { FieldDesk, FieldDraft, Trial } from "../api-fields.js";
import { lettersToTry, tryField } from "../field-trial.js";
import type { ReadingJob } from "../job.js";
import type { ModelOffer } from "../models.js";
import { jsonBody, query, refuse, text, toRefusal } from "../requests.js";
import type { WarmModel } from "../warm-model.js";
import type { Workplace } from "../workplace.js";

const DRAFT = { type: "object", properties: { key: text(100), label: text(1000) }, required: ["label"] };
const readDraft = jsonBody<{ field: FieldDraft }>(exactly({ field: DRAFT }));
const readTrial = jsonBody<{ field: FieldDraft; model: string }>(exactly({ field: DRAFT, model: text(300) }));
const readModel = jsonBody<{ model: string }>(exactly({ model: text(300) }));
const readKey = query<{ key: string }>(exactly({ key: text(100) }));

/** A new field's key is made of its label, so that it can be recognised in an export. */
function toField(store: Store, draft: FieldDraft): OwnField {
  const words = (draft.label ?? "").toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const key = draft.key ?? [...(/^\p{L}/u.test(words[0] ?? "") ? [] : ["feld"]), ...words].join("_").slice(0, 40);
  if (!draft.label?.trim()) throw refuse(400, "Bitte geben Sie dem Feld eine Bezeichnung.");
  const field = checkField({ ...draft, key });
  if (isFault(field)) throw refuse(400, field.german);
  const others = storedFields(store).filter((one) => one.key !== draft.key);
  if (others.some((one) => one.key === key || one.label === field.label))
    throw refuse(400, "Ein Feld mit dieser oder einer sehr ähnlichen Bezeichnung gibt es schon.");
  return field;
}

export function fieldRoutes({ store, options, closing }: Workplace, job: ReadingJob, warm: WarmModel): Hono {
  let trial: Trial | null = null;
  let stop = new AbortController();
  const isStored = ({ id }: { id: number }): boolean => !!store.get("SELECT 1 FROM documents WHERE id = ?", id);
  const desk = (): FieldDesk => {
    // A letter may have been forgotten since it was tried.
    if (trial) trial.rows = trial.rows.filter(isStored);
    return { fields: storedFields(store), unread: unreadForFields(store).length, trial };
  };
  const freeModel = (id: string): ModelOffer => {
    const offer = job.models().find((one) => one.id === id && one.options.method === "guided");
    if (!offer) throw refuse(400, "Eigene Felder liest nur ein Sprachmodell. Bitte wählen Sie eines aus der Liste.");
    if (job.status().state !== "idle" || trial?.isRunning)
      throw refuse(409, "Es werden gerade Briefe gelesen. Bitte warten Sie das ab, oder halten Sie es an.");
    return offer;
  };

  return new Hono()
    .get("/fields", (context) => context.json(desk()))
    .post("/fields", async (context) => {
      addFields(store, [toField(store, (await readDraft(context)).field)]);
      return context.json(desk());
    })
    .delete("/fields", (context) => {
      removeField(store, readKey(context).key);
      return context.json(desk());
    })
    .post("/fields/trial", async (context) => {
      const request = await readTrial(context);
      const [field, offer] = [toField(store, request.field), freeModel(request.model)];
      const letters = lettersToTry(store, field);
      if (letters.length === 0)
        throw refuse(400, "Es gibt noch keinen passenden Brief. Bitte lesen Sie zuerst welche ein.");
      const own: Trial = { field, isRunning: true, total: letters.length, rows: [], problem: null };
      const stopping = new AbortController();
      const signal = AbortSignal.any([stopping.signal, closing]);
      warm
        .use(offer, async (model) => {
          for await (const row of tryField(store, field, letters, { model, prompts: options.prompts, signal }))
            own.rows.push(row);
        })
        .catch((error: unknown) => {
          if (!signal.aborted) own.problem = toRefusal(error);
        })
        .finally(() => {
          own.isRunning = false;
        });
      [trial, stop] = [own, stopping];
      return context.json(desk());
    })
    .delete("/fields/trial", (context) => {
      stop.abort();
      return context.json(desk());
    })
    .post("/fields/reading", async (context) => {
      const { model } = await readModel(context);
      freeModel(model);
      store.inBatches(unreadForFields(store), (id) => enqueue(store, id, null, null));
      job.start(model);
      return context.json(desk());
    });
}

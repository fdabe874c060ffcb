import { resolve } from "node:path";
import { Hono } from "hono";
import { exactly } from "../../files/json-shape.js";
import { limitsOf } from "../../files/limits.js";
import { countCases } from "../../store/case-list.js";
import type { DailyBackups } from "../../store/daily-backups.js";
import { networkShareWarning } from "../../store/network-share.js";
import { clearQueue, queueFailed } from "../../store/queue.js";
import { saveSetting } from "../../store/settings.js";
import { clearSkipped, countSkipped, listSkipped, noteSkipped } from "../../store/skipped.js";
import type { Desk, Run, Skipped, Upload } from "../api.js";
import type { ReadingJob } from "../job.js";
import { checkReviewer, FLAG, jsonBody, query, text } from "../requests.js";
import { toChoice } from "../table-choice.js";
import { previewTable } from "../table-preview.js";
import { receiveUpload } from "../upload.js";
import { defaultReviewer, type Workplace } from "../workplace.js";

const readStart = jsonBody<{ model: string; retry?: boolean }>(exactly({ model: text(300) }, { retry: FLAG }));
const FILE_NAME = { ...text(1000), pattern: "^\\P{Cc}+$" };
const readUpload = query<{ name: string; more?: boolean; choice?: string }>(
  exactly({ name: FILE_NAME }, { more: FLAG, choice: text(10_000) }),
);
const readSkipped = jsonBody<Skipped[]>({ type: "array", items: exactly({ path: text(1000), cause: text(500) }) });
const readReviewer = jsonBody<{ name: string }>(exactly({ name: text(100) }));

const ON_SHARE = "Die Datenbank liegt auf einem Netzlaufwerk und kann dort Schaden nehmen. Bitte sagen Sie es der IT.";
const NO_BACKUP =
  "Die tägliche Sicherung ist fehlgeschlagen. Vielleicht ist der Datenträger voll; bitte sagen Sie es der IT.";

export function deskRoutes(workplace: Workplace, job: ReadingJob, backups: DailyBackups): Hono {
  const { store, options } = workplace;
  const warnings = networkShareWarning(store.path) ? [ON_SHARE] : [];
  const desk = (): Desk => ({
    database: resolve(store.path),
    reviewer: defaultReviewer(workplace),
    skipped: countSkipped(store),
    counts: countCases(store),
    models: job.models().map(({ id, name }) => ({ id, name })),
    job: job.status(),
    maxUploadMb: limitsOf(options).maxFileMb,
    warnings: backups.hasFailed ? [...warnings, NO_BACKUP] : warnings,
  });

  return new Hono()
    .get("/desk", (context) => context.json(desk()))
    .get("/runs", (context) =>
      context.json(
        store.all<Run>(`SELECT id, started_at AS startedAt, coalesce(provenance ->> '$.model.name', 'Nur Regeln') AS name
          FROM runs WHERE command = 'extract' ORDER BY id DESC`),
      ),
    )
    .post("/reviewer", async (context) => {
      saveSetting(store, "reviewer", checkReviewer((await readReviewer(context)).name));
      return context.json(desk());
    })
    .put("/uploads", async (context) => {
      const { name, more = false, choice } = readUpload(context);
      const upload = async (): Promise<Upload> =>
        receiveUpload(workplace, name, new Uint8Array(await context.req.arrayBuffer()), toChoice(choice));
      return context.json(await job.during(upload, more));
    })
    .put("/previews", async (context) => {
      const { name, choice } = readUpload(context);
      const bytes = new Uint8Array(await context.req.arrayBuffer());
      return context.json(
        await previewTable(name, bytes, { ...options, ...toChoice(choice), limits: limitsOf(options) }),
      );
    })
    .get("/skipped", (context) => context.json(listSkipped(store)))
    .post("/skipped", async (context) => {
      store.inBatches(await readSkipped(context), ({ path, cause }) => noteSkipped(store, path, cause));
      return context.json(desk());
    })
    .delete("/skipped", (context) => {
      clearSkipped(store);
      return context.json(desk());
    })
    .post("/job", async (context) => {
      const { model, retry } = await readStart(context);
      if (retry) queueFailed(store);
      job.start(model);
      return context.json(desk());
    })
    .delete("/job", (context) => {
      void job.stop();
      return context.json(desk());
    })
    .delete("/queue", async (context) => {
      await job.stop();
      clearQueue(store);
      return context.json(desk());
    });
}

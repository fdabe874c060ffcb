import { resolve } from "node:path";
import { Hono } from "hono";
import { compilePatientPattern } from "../../documents/patient-pattern.js";
import { exactly } from "../../files/json-shape.js";
import { limitsOf } from "../../files/limits.js";
import { countCases } from "../../store/case-list.js";
import type { DailyBackups } from "../../store/daily-backups.js";
import { networkShareWarning } from "../../store/network-share.js";
import { clearQueue, queueFailed } from "../../store/queue.js";
import { saveSetting } from "../../store/settings.js";
import type { Desk, Run } from "../api.js";
import type { ReadingJob } from "../job.js";
import { FLAG, jsonBody, query, readSettings, refuse, text } from "../requests.js";
import { receiveUpload } from "../upload.js";
import { patientPatterns, type Workplace } from "../workplace.js";

const readStart = jsonBody<{ model: string; retry?: boolean }>(exactly({ model: text(300) }, { retry: FLAG }));
const readUploadName = query<{ name: string }>(exactly({ name: { ...text(1000), pattern: "^\\P{Cc}+$" } }));

const ON_SHARE = "Die Datenbank liegt auf einem Netzlaufwerk und kann dort Schaden nehmen. Bitte sagen Sie es der IT.";
const NO_BACKUP =
  "Die tägliche Sicherung ist fehlgeschlagen. Vielleicht ist der Datenträger voll; bitte sagen Sie es der IT.";

export function deskRoutes(workplace: Workplace, job: ReadingJob, backups: DailyBackups): Hono {
  const { store, options } = workplace;
  const warnings = networkShareWarning(store.path) ? [ON_SHARE] : [];
  const desk = (): Desk => ({
    database: resolve(store.path),
    settings: { reviewer: workplace.reviewer, ...patientPatterns(workplace) },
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
    .post("/settings", async (context) => {
      const { reviewer, ...patterns } = await readSettings(context);
      try {
        for (const pattern of Object.values(patterns)) compilePatientPattern(pattern);
      } catch {
        throw refuse(400, "Das Muster ist ungültig. Es braucht eine Klammer um die Nummer, etwa: Pat-Nr\\. (\\d+)");
      }
      for (const [name, pattern] of Object.entries(patterns)) saveSetting(store, name, pattern);
      Object.assign(options, patterns);
      workplace.reviewer = reviewer ?? workplace.reviewer;
      return context.json(desk());
    })
    .put("/uploads", async (context) => {
      const { name } = readUploadName(context);
      return context.json(await receiveUpload(workplace, name, new Uint8Array(await context.req.arrayBuffer())));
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

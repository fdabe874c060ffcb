import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { createAdaptorServer } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { getMimeType } from "hono/utils/mime";
import { ActionRefused, AskAgain } from "../cases/actions.js";
import { DocumentReader } from "../documents/reader.js";
import { errorCode, TumordokuError } from "../errors.js";
import { loadFields } from "../extraction/own/definitions.js";
import { checkEncoding } from "../files/encodings.js";
import { limitsOf } from "../files/limits.js";
import { packagePath } from "../files/package.js";
import { checkMemoryOptions } from "../memory/options.js";
import { watchedPlaces } from "../run/arrivals.js";
import { planComorbidities } from "../run/comorbidities.js";
import { countCases } from "../store/case-list.js";
import { DailyBackups } from "../store/daily-backups.js";
import { createStore } from "../store/open.js";
import { addFields } from "../store/own-fields.js";
import { isFault, StoreError } from "../store/store-error.js";
import type { Refusal } from "./api.js";
import { isToken, newToken, ownPageOnly, sizeLimit, strictHeaders } from "./guard.js";
import { ReadingJob } from "./job.js";
import { refuse, toRefusal } from "./requests.js";
import { askRoutes } from "./routes/ask.js";
import { caseRoutes } from "./routes/cases.js";
import { deskRoutes } from "./routes/desk.js";
import { dueRoutes } from "./routes/due.js";
import { exportRoutes } from "./routes/exports.js";
import { fieldRoutes } from "./routes/fields.js";
import { importRoutes } from "./routes/imports.js";
import { patientRoutes } from "./routes/patients.js";
import { patternRoutes } from "./routes/patterns.js";
import { WarmModel } from "./warm-model.js";
import { watchFolders } from "./watching.js";
import type { ReviewOptions, Workplace } from "./workplace.js";

export interface ReviewServer {
  /** Holds the token, and so gives access to every letter. */
  url: string;
  /** Leads there once. It is for a command line, which other users of the machine can see. */
  launchUrl: string;
  close(): Promise<void>;
}

/** For what is written between requests, by a reading job or by another command. */
const MERGE_EVERY_MS = 5000;

/** Serves the review page on loopback, until `close`. */
export async function startReview(options: ReviewOptions = {}): Promise<ReviewServer> {
  checkMemoryOptions(options);
  checkEncoding(options);
  const fields = await loadFields(options);
  const watched = await watchedPlaces(options.watch ?? []);
  const [page, reader] = [pageRoutes(), new DocumentReader(options)];
  const store = createStore(options, { synced: true });
  const closing = new AbortController();
  const workplace: Workplace = { options: { ...options }, store, reader, closing: closing.signal };
  const token = newToken();
  let ticket: string | undefined = newToken();
  const port = (): number => (server.address() as AddressInfo).port;

  const app = new Hono().use(strictHeaders, ownPageOnly(port));
  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  let job: ReadingJob | undefined;
  let backups: DailyBackups | undefined;
  let watching: Promise<void> | undefined;
  const merging = setInterval(() => store.mergeLogIfIdle(), MERGE_EVERY_MS).unref();
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    closing.abort();
    clearInterval(merging);
    await Promise.all([job?.stop(), backups?.stop(), watching]);
    reader.close();
    // Closing merges the log only where no other command has the database open.
    store.mergeLogIfIdle();
    store.close();
  };
  try {
    await planComorbidities(store, options);
    job = new ReadingJob(workplace);
    addFields(store, fields);
    app.get("/start/:ticket", (context) => {
      if (!isToken(context.req.param("ticket"), ticket)) throw notAllowed();
      ticket = undefined;
      return context.redirect(`/${token}/`);
    });
    app.use(async ({ req }, next) => {
      if (!isToken(req.path.split("/")[1], token)) throw notAllowed();
      await next();
    });
    app.use(sizeLimit(limitsOf(options).maxFileMb));
    app.get("/:token", (context) => context.redirect(`/${token}/`));
    app.use("/:token/api/*", async (_, next) => {
      // SQLite would go on answering from a file that is gone.
      store.checkFile();
      await next();
      // So a plain copy of the file has every decision, and a copy over it is noticed.
      store.mergeLogIfIdle();
    });
    // The first summary of a large database takes seconds, which the first request should not wait for.
    countCases(store);
    store.mergeLogIfIdle();
    backups = new DailyBackups(store, options.onNote);
    for (const routes of [caseRoutes, patientRoutes, patternRoutes, importRoutes, exportRoutes, dueRoutes])
      app.route("/:token/api", routes(workplace));
    app.route("/:token/api", deskRoutes(workplace, job, backups));
    const warm = new WarmModel(workplace);
    for (const routes of [askRoutes, fieldRoutes]) app.route("/:token/api", routes(workplace, job, warm));
    app.route("/", page);
    app.notFound((context) => answerError(refuse(404, "Diese Seite gibt es nicht."), context));
    app.onError(answerError);

    await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening");
    if (watched.length > 0) watching = watchFolders(workplace, job, watched);
  } catch (error) {
    await close();
    if (errorCode(error) !== "EADDRINUSE" && errorCode(error) !== "EACCES") throw error;
    throw new TumordokuError(
      `Port ${options.port} is in use or reserved. Choose another with --port, or leave it out.`,
    );
  }
  const origin = `http://127.0.0.1:${port()}`;
  return { url: `${origin}/${token}/`, launchUrl: `${origin}/start/${ticket}`, close };
}

function notAllowed(): HTTPException {
  return refuse(401, "Diese Adresse gilt nicht mehr. Bitte öffnen Sie die Adresse, die tumordoku beim Start anzeigt.");
}

function answerError(error: Error, context: Context): Response {
  const isTheirs = error instanceof HTTPException || error instanceof ActionRefused;
  const refusal: Refusal = isTheirs
    ? { error: error.message, ...(error instanceof AskAgain && { canInsist: true }) }
    : toRefusal(error);
  const isBadInput = error instanceof TumordokuError && !(error instanceof StoreError);
  const status = error instanceof HTTPException ? error.status : isBadInput ? 400 : isFault(error, "lost") ? 503 : 500;
  const isForPeople = context.req.header("accept")?.includes("text/html");
  return isForPeople ? context.text(refusal.error, status) : context.json(refusal, status);
}

/** The built page is read once, so no request ever names a file. */
function pageRoutes(): Hono {
  const folder = packagePath("dist/page");
  if (!existsSync(folder)) throw new TumordokuError("The review page is not built. Run `npm run build`.");
  const app = new Hono();
  for (const name of readdirSync(folder)) {
    const bytes = new Uint8Array(readFileSync(join(folder, name)));
    const headers = { "Content-Type": getMimeType(name) ?? "application/octet-stream" };
    app.get(`/:token/${name === "index.html" ? "" : name}`, (context) => context.body(bytes, 200, headers));
  }
  return app;
}

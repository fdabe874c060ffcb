import { Worker } from "node:worker_threads";
import type { LimitName, Limits } from "../limits.js";
import type { ChildReply, ChildSettings } from "./protocol.js";

/** Thrown by a parser, it makes the parent refuse the file and name the limit's flag. */
export class LimitPassed extends Error {
  readonly limit: LimitName;

  constructor(limit: LimitName) {
    super(limit);
    this.limit = limit;
  }
}

/** Makes this process the child of a `ParserProcess`. It answers an error with a code: a message could quote the letter. */
export function serve<Request>(
  parse: (request: Request, limits: Limits) => Promise<unknown>,
  problemOf: (error: unknown) => string = () => "damaged",
): void {
  const settings: ChildSettings = JSON.parse(process.argv[2] ?? "");
  new Worker(new URL("./watchdog.js", import.meta.url), { workerData: settings }).unref();

  const answer = async (request: Request): Promise<ChildReply<unknown>> => {
    const started = performance.now();
    const seconds = (): number => (performance.now() - started) / 1000;
    try {
      return { reply: await parse(request, settings.limits), seconds: seconds() };
    } catch (error) {
      const fault = error instanceof LimitPassed ? { limit: error.limit } : { reply: { problem: problemOf(error) } };
      return { ...fault, seconds: seconds() };
    }
  };
  process.on("disconnect", () => process.exit());
  for (const name of ["SIGINT", "SIGHUP", "SIGBREAK"]) process.on(name, () => {});
  // pdf.js leaves promises behind that reject after a damaged document has been answered.
  process.on("unhandledRejection", () => {});
  process.on("uncaughtException", () => process.exit(2));
  process.on("message", async (request: Request) => process.send?.(await answer(request)));
}

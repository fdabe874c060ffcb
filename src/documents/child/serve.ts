import { Worker } from "node:worker_threads";

/** Makes this process the child of a `ParserProcess`. */
export function serve<Request>(parse: (request: Request) => Promise<unknown>): void {
  new Worker(new URL("./watchdog.js", import.meta.url), { workerData: Number(process.argv[2]) }).unref();

  process.on("disconnect", () => process.exit());
  process.on("SIGINT", () => {});
  // pdf.js leaves promises behind that reject after a damaged document has been answered.
  process.on("unhandledRejection", () => {});
  process.on("uncaughtException", () => process.exit(2));
  process.on("message", async (request: Request) => process.send?.(await parse(request)));
}

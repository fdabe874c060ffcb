import { Worker } from "node:worker_threads";
import { layOut } from "./layout.js";
import { drawPages } from "./parse.js";
import type { PdfOutcome } from "./protocol.js";

new Worker(new URL("./watchdog.js", import.meta.url), { workerData: Number(process.argv[2]) }).unref();

process.on("disconnect", () => process.exit());
process.on("SIGINT", () => {});
// pdf.js leaves promises behind that reject after a damaged document has been answered.
process.on("unhandledRejection", () => {});
process.on("uncaughtException", () => process.exit(2));
process.on("message", async (bytes: Uint8Array) => process.send?.(await read(bytes)));

async function read(bytes: Uint8Array): Promise<PdfOutcome> {
  try {
    return await layOut(drawPages(bytes));
  } catch (error) {
    return { problem: error instanceof Error && error.name === "PasswordException" ? "password" : "damaged" };
  }
}

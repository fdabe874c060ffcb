import { fork } from "node:child_process";
import type { ExportRequest } from "../export/request.js";
import { packagePath } from "../files/package.js";
import type { ExportAnswer, Refusal } from "./api.js";

export interface DraftOrder {
  db: string;
  request: ExportRequest;
  by: string;
}

const BROKE_OFF =
  "Der Export wurde abgebrochen. Vielleicht reichte der Arbeitsspeicher nicht; bitte wählen Sie einen kürzeren Zeitraum.";

/** Makes and stores an export in a process of its own, so that the page goes on answering. */
export function draftApart(order: DraftOrder, signal: AbortSignal): Promise<ExportAnswer | Refusal> {
  const child = fork(packagePath("dist/review/draft-process.js"), {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal,
  });
  return new Promise((resolve) => {
    const fail = (): void => resolve({ error: BROKE_OFF });
    child.on("message", resolve).on("error", fail).on("close", fail).send(order);
  });
}

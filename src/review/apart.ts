// Work that goes through every patient is done in a process of its own, so that the page goes on answering.
import { fork } from "node:child_process";
import type { ExportRequest } from "../export/request.js";
import { packagePath } from "../files/package.js";
import type { DueList, ExportAnswer, Refusal } from "./api.js";

export type Order = { db: string } & ({ task: "draft"; request: ExportRequest; by: string } | { task: "due" });

interface Answers {
  draft: ExportAnswer;
  due: DueList;
}

const BROKE_OFF = {
  draft:
    "Der Export wurde abgebrochen. Vielleicht reichte der Arbeitsspeicher nicht; bitte wählen Sie einen kürzeren Zeitraum.",
  due: "Die Liste konnte nicht erstellt werden. Vielleicht reichte der Arbeitsspeicher nicht.",
};

export function doApart<One extends Order>(order: One, signal: AbortSignal): Promise<Answers[One["task"]] | Refusal> {
  const child = fork(packagePath("dist/review/apart-process.js"), {
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    signal,
  });
  return new Promise((resolve) => {
    const fail = (): void => resolve({ error: BROKE_OFF[order.task] });
    child.on("message", resolve).on("error", fail).on("close", fail).send(order);
  });
}

#!/usr/bin/env node
import { closeSync } from "node:fs";
import { format } from "node:util";
import { CommanderError } from "commander";
import { describeDefect, errorCode, TumordokuError, UsageError } from "../errors.js";
import { printable } from "./printable.js";
import { createProgram } from "./program.js";

// Every command prints through these two, so none can pass an escape code on to the terminal.
for (const name of ["log", "error"] as const) {
  const print = console[name];
  console[name] = (...parts: unknown[]) => print(printable(format(...parts)));
}

const interruption = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) {
  process.on(name, () => {
    // Everything finished is committed already, so a second Ctrl-C need not wait for the model.
    if (interruption.signal.aborted) process.exit(130);
    interruption.abort();
  });
}
/** Windows kills a program a few seconds after its window is closed. Exiting before that closes the database. */
const LAST_MOMENT_MS = 4000;
// Closing the terminal may send these more than once, and then they do not ask for haste.
for (const name of ["SIGHUP", "SIGBREAK"]) {
  process.on(name, () => {
    interruption.abort();
    setTimeout(() => process.exit(130), LAST_MOMENT_MS).unref();
  });
}
// At exit, Node restores the settings of a terminal that is still open, and aborts if that terminal is gone.
process.once("SIGHUP", () =>
  process.once("exit", () => {
    for (const descriptor of [0, 1, 2]) closeSync(descriptor);
  }),
);
// A closed pipe or terminal ends the output, not the work.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (errorCode(error) !== "EPIPE" && !(errorCode(error) === "EIO" && stream.isTTY)) process.exitCode = 1;
  });
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (interruption.signal.aborted) {
    console.error("Interrupted. What has finished is saved: run the same command again to go on.");
    return 130;
  }
  console.error(error instanceof TumordokuError ? error.message : describeDefect(error));
  return error instanceof UsageError ? 2 : 1;
}

await createProgram(interruption.signal)
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode ||= report(error);
  });

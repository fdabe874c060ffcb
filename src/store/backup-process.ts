// Copies a database in a process of its own, so that the page goes on answering and the copy can be broken off.
import { describeDefect, TumordokuError } from "../errors.js";
import { withStore } from "./open.js";

const [db, file = ""] = process.argv.slice(2);
try {
  withStore({ db }, (store) => store.copyTo(file));
} catch (error) {
  console.error(error instanceof TumordokuError ? error.message : describeDefect(error));
  process.exitCode = 1;
}

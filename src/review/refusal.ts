import { describeDefect, TumordokuError } from "../errors.js";
import { ModelUnavailableError } from "../model/language-model.js";
import { StoreError } from "../store/store.js";
import type { Refusal } from "./api.js";

/** Says in German what failed, and keeps the technical message for whoever looks after the machine. */
export function toRefusal(error: unknown): Refusal {
  if (!(error instanceof TumordokuError)) {
    return { error: "Ein unerwarteter Fehler ist aufgetreten. Bitte melden Sie ihn.", detail: describeDefect(error) };
  }
  const german =
    error instanceof StoreError
      ? "Die Datenbank kann nicht speichern. Vielleicht ist der Datenträger voll; bitte wenden Sie sich an die IT."
      : error instanceof ModelUnavailableError
        ? "Das Modell lässt sich nicht verwenden. Bitte wählen Sie ein anderes oder „Nur Regeln“."
        : "Das hat nicht geklappt.";
  return { error: german, detail: error.message };
}

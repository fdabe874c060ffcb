import type { Query } from "../server.js";

/** The server's filter for the list's part of the address, in which no `state` means open. */
export function filterOf({ list, state = "open", only, search, inText, patient }: Record<string, string>): Query {
  return { list, state: state === "all" ? null : state, only, search, inText, patient };
}

export const LIST_NAMES = [
  ["", "Alle"],
  ["tumors", "Mit Tumor"],
  ["suspicions", "Offener Verdacht"],
  ["none", "Ohne Tumor"],
  ["failed", "Fehlgeschlagen / unvollständig"],
] as const;

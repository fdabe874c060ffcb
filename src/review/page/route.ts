import { type Query, withQuery } from "./server.js";
import { shared } from "./shared.js";

export type View = "einlesen" | "liste" | "fall" | "patienten" | "faellig" | "stammdaten" | "felder" | "export";

/** `#/fall/12?list=tumors` */
export interface Route {
  view: string;
  id: string;
  query: Record<string, string>;
}

function current(): Route {
  const { pathname, searchParams } = new URL(location.hash.replace(/^#\/*/, "/") || "/", location.origin);
  const [, view = "", id = ""] = pathname.split("/");
  return { view, id, query: Object.fromEntries(searchParams) };
}

export const route = shared(current());

/** What was last done, for the status bar. It goes when the address changes, so it never describes another case. */
export const notice = shared<{ text: string; warning?: string; undo?: () => Promise<unknown> } | null>(null);

/** Whether the view holds typed input that is not saved. */
export const hasInput = shared(false);
/** Where the user wanted to go from such a view, until they have said whether the input may be lost. */
export const leavingTo = shared<string | null>(null);
let shown = location.hash;

function follow(): void {
  if (hasInput.get() && location.hash !== shown) {
    leavingTo.set(location.hash);
    history.replaceState(null, "", shown);
    return;
  }
  shown = location.hash;
  notice.set(null);
  route.set(current());
}
addEventListener("hashchange", follow);

export function link(view: View | `fall/${number}`, query: Query = {}): string {
  return withQuery(`#/${view}`, query);
}

/** What a letter opens at: a tumor's mention, an event, or the offsets of some words, as in `12-40`. */
export type Place = { tumor?: number; event?: string | null; at?: string };

/** A patient's letter. Esc leads back to the patient. */
export function letterLink(id: number, patient: string | null, place: Place = {}): string {
  return link(`fall/${id}`, { patient, state: "all", ...place });
}

export function go(hash: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", hash);
  follow();
}

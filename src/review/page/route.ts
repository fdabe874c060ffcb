import { type Query, withQuery } from "./server.js";
import { shared } from "./shared.js";

export type View = "einlesen" | "liste" | "fall" | "patienten" | "export";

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
export const notice = shared<{ text: string; undo?: () => Promise<void> } | null>(null);

function follow(): void {
  notice.set(null);
  route.set(current());
}
addEventListener("hashchange", follow);

export function link(view: View | `fall/${number}`, query: Query = {}): string {
  return withQuery(`#/${view}`, query);
}

export function go(hash: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", hash);
  follow();
}

import { useEffect, useState } from "preact/hooks";
import { type Desk, REVIEWER_HEADER, type Refusal } from "../api.js";
import { shared } from "./shared.js";

export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.error);
  }
}

export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refused) return error.refusal;
  return { error: "Auf der Seite ist ein Fehler aufgetreten. Bitte laden Sie sie neu.", detail: String(error) };
}

/** Why the server cannot be reached, while it cannot. */
export const outage = shared<string | null>(null);
export const desk = shared<Desk | null>(null);

/** Who signs in this tab. It begins as the server's last name, and no other tab changes it. */
export const reviewer = shared(sessionStorage.getItem("reviewer"));
reviewer.listeners.add(() => sessionStorage.setItem("reviewer", reviewer.get() ?? ""));

const UNREACHABLE = "tumordoku antwortet nicht.";
/** The address is no longer valid, or the database is gone. Either lasts until the program is started again. */
const OUTAGES = [401, 503];

export async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, [REVIEWER_HEADER]: encodeURIComponent(reviewer.get() ?? "") };
  const response = await fetch(`api/${path}`, { ...init, headers }).catch(() => {
    outage.set(`${UNREACHABLE} Starten Sie das Programm neu und arbeiten Sie auf der Seite weiter, die es öffnet.`);
    throw new Refused({ error: UNREACHABLE });
  });
  const refusal: Refusal | null = response.ok ? null : await response.json().catch(() => ({ error: UNREACHABLE }));
  outage.set(OUTAGES.includes(response.status) ? (refusal?.error ?? null) : null);
  if (refusal) throw new Refused(refusal);
  return response;
}

export async function ask<T>(path: string, method = "GET", body?: unknown): Promise<T> {
  const json =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return (await send(path, { method, ...json })).json();
}

/** Read before it is sent, since `fetch` fails on an unreadable file as it does on a dead server. */
export function bytesOf(file: File): Promise<ArrayBuffer> {
  return file.arrayBuffer().catch(() => {
    throw new Refused({ error: `${file.name} wurde geändert oder ist gesperrt. Bitte wählen Sie die Datei neu.` });
  });
}

export async function askDesk(path = "desk", method?: string, body?: unknown): Promise<void> {
  const state = await ask<Desk>(path, method, body);
  if (!reviewer.get()) reviewer.set(state.reviewer);
  desk.set(state);
}

/** A failure shows as an outage. */
export function refreshDesk(): Promise<void> {
  return askDesk().catch((error: unknown) => outage.set(outage.get() ?? refusalOf(error).error));
}

export type Query = Record<string, string | number | boolean | null | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export interface Loaded<T> {
  /** The last answer stays until the next has come. */
  data?: T;
  problem?: Refusal;
  /** Whether the answer is that of the present path. */
  isCurrent: boolean;
}

/** Asks again when the path or `version` changes. */
export function useLoaded<T>(path: string | null, version?: unknown): Loaded<T> {
  const [answer, setAnswer] = useState<{ path?: string; data?: T; problem?: Refusal }>({});
  useEffect(() => {
    if (path === null) return;
    let isWanted = true;
    ask<T>(path).then(
      (data) => isWanted && setAnswer({ path, data }),
      (error: unknown) => isWanted && setAnswer({ path, problem: refusalOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [path, version]);
  return { data: answer.data, problem: answer.problem, isCurrent: answer.path === path };
}

export interface Task {
  /** Does nothing while an earlier one runs. */
  run(work: () => Promise<unknown>): Promise<void>;
  isBusy: boolean;
  problem: Refusal | null;
}

export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ isBusy: false, problem: null });
  const [lock] = useState({ isHeld: false });
  const run: Task["run"] = async (work) => {
    if (lock.isHeld) return;
    lock.isHeld = true;
    setState({ isBusy: true, problem: null });
    const problem = await work().then(() => null, refusalOf);
    lock.isHeld = false;
    setState({ isBusy: false, problem });
  };
  return { ...state, run };
}

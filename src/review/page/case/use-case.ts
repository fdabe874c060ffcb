import { useLayoutEffect, useState } from "preact/hooks";
import type { Action } from "../../../cases/actions.js";
import { eventsIn } from "../../../cases/events/event.js";
import { unconfirmedFields } from "../../../cases/own/case-field.js";
import type { CaseView, Neighbours, Refusal } from "../../api.js";
import { post, takeBack } from "../insist.js";
import { lastOpened } from "../list/case-table.js";
import { filterOf } from "../list/filter.js";
import { go, link, notice, route } from "../route.js";
import { useSeen } from "../seen.js";
import { ask, refreshDesk, refusalOf, withQuery } from "../server.js";
import { dropHeldKeys, holdingKeys } from "../type-ahead.js";

const PREFETCH_KEEPS_MS = 120_000;

/** An outdated one does no harm: its revision is refused. */
let prefetched: { view: CaseView; until: number } | null = null;

function takeReady(id: number): CaseView | null {
  const ready = prefetched;
  prefetched = null;
  return ready?.view.id === id && ready.until > Date.now() ? ready.view : null;
}

/** Where Esc leads, and Enter after the last open letter. */
export function wayBack(query: Record<string, string>): string {
  return query.patient ? link("patienten", { id: query.patient, event: query.event }) : link("liste", query);
}

export interface OpenCase {
  view: CaseView | null;
  neighbours: Neighbours | null;
  problem: Refusal | null;
  forgetProblem(): void;
  /** Whether it has been shown long enough to be acted on. If not, the status bar says so. */
  mayAct(): boolean;
  /** The same for closing it, which waits once more after the editor has gone. */
  mayClose(): boolean;
  isReady: boolean;
  holdClosing(): void;
  reload(): Promise<void>;
  /** The case as it then stands, or null if nothing was stored. */
  act(action: Action, done: string): Promise<CaseView | null>;
  /** Confirms the letter and opens the next open one. */
  close(how: Omit<Extract<Action, { kind: "close" }>, "kind">): Promise<void>;
  undo(): Promise<unknown>;
}

export function useCase(id: number, query: Record<string, string>): OpenCase {
  const [view, setView] = useState(() => takeReady(id));
  const [neighbours, setNeighbours] = useState<Neighbours | null>(null);
  const [problem, setProblem] = useState<Refusal | null>(null);
  const [seen, closing] = [useSeen(view !== null), useSeen(view !== null)];
  const [visit] = useState({ isSaving: false, isOver: false });
  const askNeighbours = (): Promise<Neighbours> => ask(withQuery(`cases/${id}/neighbours`, filterOf(query)));
  const fail = (error: unknown): void => setProblem(refusalOf(error));

  useLayoutEffect(() => {
    lastOpened.set(id);
    const load = async (): Promise<void> => {
      const shown = view ?? (await holdingKeys(() => ask<CaseView>(`cases/${id}`)));
      setView((latest) => latest ?? shown);
      const around = await askNeighbours();
      setNeighbours(around);
      // What is decided here changes the patient's other letters.
      if (!around.nextOpen || shown.among.cases.some((row) => row.id === around.nextOpen)) return;
      const next = await ask<CaseView>(`cases/${around.nextOpen}`).catch(() => null);
      if (next && !visit.isOver) prefetched = { view: next, until: Date.now() + PREFETCH_KEEPS_MS };
    };
    load().catch(fail);
    return () => {
      visit.isOver = true;
    };
  }, []);

  const store = async (action: Action | null, then: (saved: CaseView) => unknown): Promise<CaseView | null> => {
    if (!view || visit.isSaving) return null;
    visit.isSaving = true;
    try {
      const saved = action ? await post(view, action) : view;
      if (!saved) return null;
      if (saved.patient !== view.patient) prefetched = null;
      setView(saved);
      setProblem(null);
      void refreshDesk();
      await then(saved);
      return saved;
    } catch (error) {
      const refusal = refusalOf(error);
      dropHeldKeys();
      notice.set(visit.isOver ? { text: `Nicht gespeichert: ${view.file}. ${refusal.error}` } : null);
      setProblem(refusal);
      if (refusal.current) {
        setView(refusal.current);
        seen.pause();
      }
      return null;
    } finally {
      visit.isSaving = false;
    }
  };

  const save: typeof store = (action, then) => holdingKeys(() => store(action, then));

  const mayClose = (): boolean => seen.admits() && closing.admits();
  const close: OpenCase["close"] = async (how) => {
    if (!mayClose()) return;
    const isDue =
      !view?.closed ||
      how.restUnknown ||
      eventsIn(view.among.events, view).some(({ isNew }) => isNew) ||
      unconfirmedFields(view).length > 0;
    await save(isDue ? { kind: "close", ...how } : null, async (closed) => {
      // Asked anew, since letters are being read and other tabs are at work.
      const around = await askNeighbours().catch(() => null);
      if (around && route.get().id === String(id))
        go(around.nextOpen ? link(`fall/${around.nextOpen}`, query) : wayBack(query));
      if (isDue) notice.set({ text: `Gespeichert: ${closed.file} ist geprüft.`, undo: () => reopen(closed, query) });
    });
  };

  const undoHere = async (): Promise<unknown> =>
    seen.admits() &&
    save({ kind: "undo" }, () => notice.set({ text: "Der letzte Schritt in diesem Fall ist zurückgenommen." }));

  return {
    ...{ view, neighbours, problem, close, isReady: seen.isSeen && closing.isSeen },
    ...{ mayAct: seen.admits, mayClose, holdClosing: closing.pause },
    forgetProblem: () => setProblem(null),
    reload: () => ask<CaseView>(`cases/${id}`).then(setView, fail),
    act: (action, done) => save(action, () => notice.set({ text: `Gespeichert: ${done}` })),
    undo: async () => (notice.get()?.undo ?? (view?.lastAction ? undoHere : undefined))?.(),
  };
}

async function reopen({ id, file, lastAction }: CaseView, query: Record<string, string>): Promise<void> {
  notice.set(null);
  if (!lastAction || !(await takeBack([lastAction.id]))) return;
  prefetched = null;
  go(link(`fall/${id}`, query));
  notice.set({ text: `Die Bestätigung von ${file} ist zurückgenommen.` });
}

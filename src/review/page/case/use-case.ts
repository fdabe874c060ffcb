import { useEffect, useState } from "preact/hooks";
import type { Action } from "../../../cases/actions.js";
import type { CaseView, Neighbours, Refusal } from "../../api.js";
import { lastOpened } from "../list/case-table.js";
import { filterOf } from "../list/filter.js";
import { go, link, notice, route } from "../route.js";
import { ask, refreshDesk, refusalOf, withQuery } from "../server.js";

/** Time to see a letter, so that a key or click that comes twice cannot confirm the next one. */
const SEEN_AFTER_MS = 350;
const PREFETCH_KEEPS_MS = 120_000;

/** An outdated one does no harm: its revision is refused. */
let prefetched: { view: CaseView; until: number } | null = null;

function keepReady(view: CaseView): void {
  prefetched = { view, until: Date.now() + PREFETCH_KEEPS_MS };
}

function takeReady(id: number): CaseView | null {
  const ready = prefetched;
  prefetched = null;
  return ready?.view.id === id && ready.until > Date.now() ? ready.view : null;
}

function post({ id, revision }: CaseView, action: Action): Promise<CaseView> {
  return ask<CaseView>(`cases/${id}/actions`, "POST", { revision, action });
}

export interface OpenCase {
  view: CaseView | null;
  neighbours: Neighbours | null;
  problem: Refusal | null;
  forgetProblem(): void;
  isReady: boolean;
  /** Whether it was stored. */
  act(action: Action, done: string): Promise<boolean>;
  /** Confirms the letter and opens the next open one. */
  close(restUnknown: boolean): Promise<void>;
  undo(): Promise<unknown>;
}

export function useCase(id: number, query: Record<string, string>): OpenCase {
  const [view, setView] = useState(() => takeReady(id));
  const [neighbours, setNeighbours] = useState<Neighbours | null>(null);
  const [problem, setProblem] = useState<Refusal | null>(null);
  const [isSeen, setSeen] = useState(false);
  const [visit] = useState({ isSaving: false, isOver: false });
  const askNeighbours = (): Promise<Neighbours> => ask(withQuery(`cases/${id}/neighbours`, filterOf(query)));

  useEffect(() => {
    lastOpened.set(id);
    const load = async (): Promise<void> => {
      if (!view) setView(await ask<CaseView>(`cases/${id}`));
      const around = await askNeighbours();
      setNeighbours(around);
      const next = around.nextOpen && (await ask<CaseView>(`cases/${around.nextOpen}`).catch(() => null));
      if (next && !visit.isOver) keepReady(next);
    };
    load().catch((error: unknown) => setProblem(refusalOf(error)));
    return () => {
      visit.isOver = true;
    };
  }, []);
  useEffect(() => {
    if (!view || isSeen) return;
    const timer = setTimeout(() => setSeen(true), SEEN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [view, isSeen]);

  const save = async (work: (shown: CaseView) => Promise<void>): Promise<boolean> => {
    if (!view || visit.isSaving) return false;
    visit.isSaving = true;
    try {
      await work(view);
      setProblem(null);
      void refreshDesk();
      return true;
    } catch (error) {
      const refusal = refusalOf(error);
      notice.set(visit.isOver ? { text: `Nicht gespeichert: ${view.name}. ${refusal.error}` } : null);
      setProblem(refusal);
      if (refusal.current) {
        setView(refusal.current);
        setSeen(false);
      }
      return false;
    } finally {
      visit.isSaving = false;
    }
  };

  const undoHere = (): Promise<boolean> =>
    save(async (shown) => {
      setView(await post(shown, { kind: "undo" }));
      notice.set({ text: "Der letzte Schritt in diesem Fall ist zurückgenommen." });
    });

  const close = async (restUnknown: boolean): Promise<void> => {
    if (!isSeen) return;
    await save(async (shown) => {
      const closed = shown.closed && !restUnknown ? null : await post(shown, { kind: "close", restUnknown });
      if (closed) setView(closed);
      // Asked anew, since letters are being read and other tabs are at work.
      const around = await askNeighbours().catch(() => null);
      if (around && route.get().id === String(id)) {
        go(around.nextOpen ? link(`fall/${around.nextOpen}`, query) : link("liste", query));
      }
      if (closed) notice.set({ text: `Gespeichert: ${closed.name} ist geprüft.`, undo: () => reopen(closed, query) });
    });
  };

  return {
    view,
    neighbours,
    problem,
    forgetProblem: () => setProblem(null),
    isReady: isSeen,
    act: (action, done) =>
      save(async (shown) => {
        setView(await post(shown, action));
        notice.set({ text: `Gespeichert: ${done}` });
      }),
    close,
    undo: async () => (notice.get()?.undo ?? (view?.canUndo ? undoHere : undefined))?.(),
  };
}

async function reopen(closed: CaseView, query: Record<string, string>): Promise<void> {
  notice.set(null);
  try {
    keepReady(await post(closed, { kind: "undo" }));
    go(link(`fall/${closed.id}`, query));
    notice.set({ text: `Die Bestätigung von ${closed.name} ist zurückgenommen.` });
    void refreshDesk();
  } catch (error) {
    notice.set({ text: `Nicht zurückgenommen: ${closed.name} bleibt geprüft. ${refusalOf(error).error}` });
  }
}

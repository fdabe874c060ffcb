import { type Context, Hono } from "hono";
import { type Action, ActionRefused } from "../../cases/actions.js";
import { type Case, isRoutine } from "../../cases/case.js";
import { exactly } from "../../files/json-shape.js";
import { act, CaseChanged } from "../../store/actions.js";
import { listCases, neighboursOf } from "../../store/case-list.js";
import { loadCase } from "../../store/cases.js";
import { loadCodeList } from "../../store/catalog.js";
import { contentOf, readingOf } from "../../store/documents.js";
import type { Store } from "../../store/store.js";
import type { Span } from "../../text/spans.js";
import type { Refusal } from "../api.js";
import { propose, toView } from "../case-view.js";
import { COUNT, query, readAction, readBulk, readListQuery, refuse, text } from "../requests.js";
import type { Workplace } from "../workplace.js";

const readSelection = query<Span>(exactly({ start: COUNT, end: COUNT }));
const readSearch = query<{ q: string }>(exactly({ q: text(200) }));
const LONGEST_SELECTION = 1000;
const CODES_SHOWN = 30;

/** The case that the route's `id` names. */
export function caseOf(store: Store, { req }: Context): Case {
  const found = loadCase(store, Number(req.param("id")));
  if (!found) throw refuse(404, "Diesen Fall gibt es nicht, oder er wurde gelöscht.");
  return found;
}

export function caseRoutes(workplace: Workplace): Hono {
  const { store, reader } = workplace;
  const checkValues = (action: Action): void => {
    if (!("values" in action)) return;
    const { code, firstDiagnosis, dateNote } = action.values;
    if (code !== null && !loadCodeList(store).find(code)) {
      throw new ActionRefused("Das ist kein ICD-10-Code eines Primärtumors. Bitte wählen Sie einen aus der Suche.");
    }
    if (dateNote !== null && (dateNote === "unknown") !== (firstDiagnosis === null)) {
      throw new ActionRefused("Ein geschätztes Datum braucht einen Wert, ein unbekanntes hat keinen.");
    }
  };

  return new Hono()
    .get("/cases", (context) => {
      const { offset, limit, ...filter } = readListQuery(context);
      return context.json(listCases(store, filter, offset, limit));
    })
    .get("/cases/:id{[0-9]+}", (context) => context.json(toView(store, caseOf(store, context))))
    .get("/cases/:id{[0-9]+}/neighbours", (context) =>
      context.json(neighboursOf(store, readListQuery(context), caseOf(store, context).id)),
    )
    .get("/cases/:id{[0-9]+}/pages/:page{[0-9]+}", async (context) => {
      const { id, run, name } = caseOf(store, context);
      const page = Number(context.req.param("page"));
      const content = readingOf(store, id, run)?.pages[page - 1] && contentOf(store, id);
      if (!content) throw refuse(404, "Diese Seite gibt es nicht.");
      const png = await reader.renderPage(content, page, name);
      return context.body(new Uint8Array(png), 200, { "Content-Type": "image/png" });
    })
    .get("/cases/:id{[0-9]+}/proposal", (context) => {
      const { id, run } = caseOf(store, context);
      const [reading, selection] = [readingOf(store, id, run), readSelection(context)];
      const length = reading?.text.slice(selection.start, selection.end).trim().length ?? 0;
      if (!reading || length === 0 || length > LONGEST_SELECTION) {
        throw refuse(400, "Bitte markieren Sie im Brief nur die Bezeichnung des Tumors.");
      }
      return context.json(propose(reading, selection));
    })
    .post("/cases/:id{[0-9]+}/actions", async (context) => {
      const { revision, action } = await readAction(context);
      const { id } = caseOf(store, context);
      checkValues(action);
      try {
        return context.json(toView(store, act(store, { id, revision }, action, workplace.reviewer)));
      } catch (error) {
        if (!(error instanceof CaseChanged)) throw error;
        return context.json(
          { error: error.message, current: toView(store, caseOf(store, context)) } satisfies Refusal,
          409,
        );
      }
    })
    .post("/bulk", async (context) => {
      const { cases, action } = await readBulk(context);
      const { isTerminal } = loadCodeList(store);
      const changed = store.transaction(() =>
        cases.flatMap((seen) => {
          const found = loadCase(store, seen.id);
          if (found?.revision !== seen.revision) return [];
          if (action.kind === "close" ? !isRoutine(found, isTerminal) : !found.canUndo) return [];
          return [{ id: seen.id, revision: act(store, seen, action, workplace.reviewer).revision }];
        }),
      );
      return context.json({ cases: changed });
    })
    .get("/codes", (context) => context.json(loadCodeList(store).search(readSearch(context).q, CODES_SHOWN)));
}

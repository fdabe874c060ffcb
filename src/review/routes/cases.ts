import { basename } from "node:path";
import { type Context, Hono } from "hono";
import { type Action, ActionRefused } from "../../cases/actions.js";
import type { Case } from "../../cases/case.js";
import type { Patient } from "../../cases/patient.js";
import { bodyOf } from "../../documents/containers/bodies.js";
import { CONTAINERS } from "../../documents/containers/formats.js";
import type { Content } from "../../documents/document.js";
import { searchDiagnoses } from "../../extraction/comorbidities/code-search.js";
import { exactly } from "../../files/json-shape.js";
import { act, CaseChanged, closeInBulk, undo } from "../../store/actions.js";
import { listCases, neighboursOf } from "../../store/case-list.js";
import { loadCodeList, loadDiagnosisCatalog } from "../../store/catalog.js";
import { contentOf, readingOf } from "../../store/documents.js";
import { loadInPatient } from "../../store/patient-list.js";
import type { Store } from "../../store/store.js";
import type { Span } from "../../text/spans.js";
import type { Refusal, Undoing } from "../api.js";
import { propose, toView } from "../case-view.js";
import { download } from "../download.js";
import { COUNT, query, readAction, readBulk, readListQuery, readUndo, refuse, text } from "../requests.js";
import { reviewerOf, type Workplace } from "../workplace.js";

const readSelection = query<Span>(exactly({ start: COUNT, end: COUNT }));
const readSearch = query<{ q: string }>(exactly({ q: text(200) }));
const LONGEST_SELECTION = 1000;
const CODES_SHOWN = 30;

/** The case that the route's `id` names, and its patient. */
export function caseOf(store: Store, { req }: Context): [Case, Patient] {
  const found = loadInPatient(store, Number(req.param("id")));
  if (!found) throw refuse(404, "Diesen Fall gibt es nicht, oder er wurde gelöscht.");
  return found;
}

export function caseRoutes(workplace: Workplace): Hono {
  const { store, reader } = workplace;
  const checkValues = (action: Action): void => {
    const chosen = action.kind === "choose" && action.field === "code" ? action.value : null;
    const { code = chosen, firstDiagnosis = null, dateNote = null } = "values" in action ? action.values : {};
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
    .get("/cases/:id{[0-9]+}", (context) => context.json(toView(store, ...caseOf(store, context))))
    .get("/cases/:id{[0-9]+}/neighbours", (context) =>
      context.json(neighboursOf(store, readListQuery(context), Number(context.req.param("id")))),
    )
    .get("/cases/:id{[0-9]+}/pages/:page{[0-9]+}", async (context) => {
      const [{ document, run, name }] = caseOf(store, context);
      const [page, reading, content] = [
        Number(context.req.param("page")),
        readingOf(store, document, run),
        contentOf(store, document),
      ];
      if (!content || page < 1 || (reading && !reading.pages[page - 1]))
        throw refuse(404, "Diese Seite gibt es nicht.");
      const png = await reader.renderPage(content, page, name);
      return context.body(new Uint8Array(png), 200, { "Content-Type": "image/png" });
    })
    .get("/cases/:id{[0-9]+}/original", (context) => {
      const [{ document, source }] = caseOf(store, context);
      const content = contentOf(store, document);
      if (!content) throw refuse(404, "Diese Datei ist nicht gespeichert.");
      return download(context, fileName(source, content), content.bytes);
    })
    .get("/cases/:id{[0-9]+}/proposal", (context) => {
      const [{ document, run }] = caseOf(store, context);
      const [reading, selection] = [readingOf(store, document, run), readSelection(context)];
      const length = reading?.text.slice(selection.start, selection.end).trim().length ?? 0;
      if (!reading || length === 0 || length > LONGEST_SELECTION) {
        throw refuse(400, "Bitte markieren Sie im Brief nur die Bezeichnung des Tumors.");
      }
      return context.json(propose(reading, selection));
    })
    .post("/cases/:id{[0-9]+}/actions", async (context) => {
      const { revision, action } = await readAction(context);
      checkValues(action);
      try {
        act(store, { id: Number(context.req.param("id")), revision }, action, reviewerOf(workplace, context));
      } catch (error) {
        if (!(error instanceof CaseChanged)) throw error;
        return context.json(
          { error: error.message, current: toView(store, ...caseOf(store, context)) } satisfies Refusal,
          409,
        );
      }
      return context.json(toView(store, ...caseOf(store, context)));
    })
    .post("/bulk", async (context) => {
      const { cases, restUnknown } = await readBulk(context);
      return context.json({
        actions: closeInBulk(store, cases, restUnknown, reviewerOf(workplace, context)),
      } satisfies Undoing);
    })
    .post("/undo", async (context) => {
      const { actions, evenOthers } = await readUndo(context);
      return context.json({ undone: undo(store, actions, reviewerOf(workplace, context), evenOthers) });
    })
    .get("/codes", (context) => context.json(loadCodeList(store).search(readSearch(context).q, CODES_SHOWN)))
    .get("/comorbidity-codes", (context) =>
      context.json(searchDiagnoses(loadDiagnosisCatalog(store), readSearch(context).q, CODES_SHOWN)),
    );
}

/** A letter that is all that its message holds goes by the message's path, but is stored in its own format. */
function fileName(source: string, { header, bytes, format }: Content): string {
  const isInMessage = header !== undefined && CONTAINERS.some((extension) => source.toLowerCase().endsWith(extension));
  const extension = format === "text" ? "txt" : format === "image" ? bodyOf(bytes).extension : format;
  return isInMessage ? `${basename(source)}.${extension}` : basename(source);
}

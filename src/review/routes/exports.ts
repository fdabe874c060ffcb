import { type Context, Hono } from "hono";
import { storedSender } from "../../export/obds/statements.js";
import { isBefore } from "../../export/period.js";
import { EXPORT_FORMATS, type ExportRequest, GROUPINGS, PERIOD_DATES } from "../../export/request.js";
import { isPlainFormat } from "../../export/write-results.js";
import { exactly } from "../../files/json-shape.js";
import { deliveredFile, deliveriesIn, discardDraft, markSent } from "../../store/deliveries.js";
import { countImported } from "../../store/imports.js";
import type { Store } from "../../store/store.js";
import { markTold, openWithdrawals, toldWithdrawals, type Withdrawal } from "../../store/withdrawals.js";
import type { Deliveries } from "../api.js";
import { download } from "../download.js";
import { draftApart } from "../draft-apart.js";
import { fileNameOf } from "../file-names.js";
import { COUNT, FLAG, jsonBody, refuse } from "../requests.js";
import { reviewerOf, type Workplace } from "../workplace.js";

const DATE = { type: "string", format: "date" };
const readRequest = jsonBody<ExportRequest>(
  exactly(
    { format: { enum: EXPORT_FORMATS } },
    { by: { enum: GROUPINGS }, run: COUNT, from: DATE, to: DATE, dateOf: { enum: PERIOD_DATES }, changed: FLAG },
  ),
);

export function exportRoutes(workplace: Workplace): Hono {
  const { store, closing } = workplace;
  const idIn = ({ req }: Context): number => Number(req.param("id"));
  const named = <One extends Withdrawal>(one: One): One => ({
    ...one,
    letters: one.letters.map(({ id, name }) => ({ id, name: fileNameOf(store, id) ?? name })),
  });
  const listed = (context: Context): Response =>
    context.json({
      deliveries: deliveriesIn(store),
      withdrawals: openWithdrawals(store).map(named),
      told: toldWithdrawals(store).map(named),
    } satisfies Deliveries);
  return new Hono()
    .post("/exports", async (context) => {
      const request = checked(store, await readRequest(context));
      const answer = await draftApart({ db: store.path, request, by: reviewerOf(workplace, context) }, closing);
      return context.json(answer, "error" in answer ? 500 : 200);
    })
    .get("/deliveries", listed)
    .get("/deliveries/:id{[0-9]+}/file", (context) => {
      const file = deliveredFile(store, idIn(context));
      if (!file?.bytes) throw refuse(404, "Diese Datei gibt es nicht mehr.");
      return download(context, file.name, file.bytes);
    })
    .post("/deliveries/:id{[0-9]+}/sent", (context) => {
      if (markSent(store, idIn(context), reviewerOf(workplace, context))) return listed(context);
      throw refuse(409, "Dieser Export ist schon als gesendet markiert, oder er wurde verworfen.");
    })
    .delete("/deliveries/:id{[0-9]+}", (context) => {
      discardDraft(store, idIn(context));
      return listed(context);
    })
    .post("/withdrawals/:key/told", (context) => {
      const withdrawal = openWithdrawals(store).find(({ key }) => key === context.req.param("key"));
      if (withdrawal) markTold(store, withdrawal, reviewerOf(workplace, context));
      return listed(context);
    });
}

function checked(store: Store, request: ExportRequest): ExportRequest {
  const { format, from, to, run } = request;
  if (from && to && isBefore(to, from)) throw refuse(400, "Das Ende des Zeitraums liegt vor seinem Anfang.");
  if (run !== undefined && !store.get("SELECT 1 FROM runs WHERE id = ?", run))
    throw refuse(404, "Diesen Lauf gibt es nicht.");
  if (format === "obds" && (!storedSender(store) || countImported(store).patients === 0)) {
    throw refuse(
      400,
      "Für oBDS fehlen der Absender oder die Stammdaten. Bitte importieren Sie beides unter „Stammdaten“.",
    );
  }
  return isPlainFormat(format) ? request : { ...request, by: undefined };
}

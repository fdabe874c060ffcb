// The process that `doApart` starts.
import { dueReports } from "../export/due.js";
import { openStore } from "../store/open.js";
import type { Order } from "./apart.js";
import type { DueList, ExportAnswer, Refusal } from "./api.js";
import { makeDraft } from "./draft.js";
import { withFileNames } from "./file-names.js";
import { toRefusal } from "./requests.js";

async function carryOut(order: Order): Promise<ExportAnswer | DueList | Refusal> {
  const store = openStore({ db: order.db });
  try {
    if (order.task === "draft") return await makeDraft(store, order.request, order.by);
    // A report of a known patient is mended on their page, so its letters would only make the list heavy.
    return {
      reports: dueReports(store).map((one) =>
        one.patient === null ? withFileNames(store, one) : { ...one, cases: [], documents: [] },
      ),
    };
  } finally {
    store.close();
  }
}

process.once("disconnect", () => process.exit());
process.once("message", async (order: Order) => {
  process.send?.(await carryOut(order).catch(toRefusal), () => process.disconnect());
});

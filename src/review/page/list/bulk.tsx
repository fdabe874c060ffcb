import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CaseRow } from "../../../cases/case-row.js";
import { type BulkRequest, type CaseList, MOST_IN_BULK } from "../../api.js";
import { Button, Check } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";
import { notice } from "../route.js";
import { ask, type Query, refreshDesk, useTask, withQuery } from "../server.js";
import { shared, useShared } from "../shared.js";
import { counted, number } from "../words.js";
import { TumorLines } from "./case-table.js";

type Cases = BulkRequest["cases"];

const SHOWN_AT_ONCE = 200;

/** Stays until it is dismissed, so that it can be undone after a look at some of the cases. */
const lastBulk = shared<{ confirmed: Cases; asked: number } | null>(null);

async function routineCases(filter: Query): Promise<CaseRow[]> {
  const rows = new Map<number, CaseRow>();
  for (let offset = 0, total = 1; offset < total; offset += MOST_IN_BULK) {
    const query = { ...filter, state: "open", only: filter.only ?? "routine", offset, limit: MOST_IN_BULK };
    const page = await ask<CaseList>(withQuery("cases", query));
    for (const row of page.rows) if (row.routine) rows.set(row.id, row);
    total = page.total;
  }
  return [...rows.values()];
}

/** Tells of each part as it is stored, since a later one may fail. */
async function sendInParts(
  all: Cases,
  action: BulkRequest["action"],
  onStored: (changed: Cases) => void,
): Promise<void> {
  const changed: Cases = [];
  try {
    for (let start = 0; start < all.length; start += MOST_IN_BULK) {
      const cases = all.slice(start, start + MOST_IN_BULK).map(({ id, revision }) => ({ id, revision }));
      changed.push(...(await ask<{ cases: Cases }>("bulk", "POST", { cases, action })).cases);
      onStored(changed);
    }
  } finally {
    await refreshDesk();
  }
}

export function BulkDialog({ filter, onClose }: { filter: Query; onClose(): void }): VNode {
  const [rows, setRows] = useState<CaseRow[] | null>(null);
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const [restUnknown, setRestUnknown] = useState(false);
  const task = useTask();
  useEffect(() => void task.run(async () => setRows(await routineCases(filter))), []);
  const confirm = async (cases: Cases): Promise<void> => {
    await sendInParts(cases, { kind: "close", restUnknown }, (confirmed) =>
      lastBulk.set({ confirmed, asked: cases.length }),
    );
    onClose();
  };
  const without = rows?.filter(({ tumors }) => tumors.length === 0).length ?? 0;
  return (
    <Dialog title="Routinefälle gesammelt bestätigen" onClose={onClose}>
      <p>Routinefälle haben keinen Hinweis, und keinem meldepflichtigen Tumor fehlen Code, Datum oder Seite.</p>
      <Check checked={restUnknown} onValue={setRestUnknown}>
        Fehlende Diagnosesicherung und fehlenden Leistungszustand als „unbekannt“ eintragen
      </Check>
      <p role="status">
        {rows
          ? `In Ihrer Auswahl, über alle Seiten: ${number(rows.length - without)} mit Tumor, ${number(without)} ohne.`
          : "Die Fälle werden gesucht …"}
      </p>
      {rows && rows.length > 0 && (
        <div class="sheet preview">
          <table>
            <tbody>
              {rows.slice(0, shown).map((row) => (
                <tr key={row.id}>
                  <td class="cut">{row.name}</td>
                  <td>
                    <TumorLines {...row} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length > shown && (
            <Button look="quiet" onClick={() => setShown(shown + SHOWN_AT_ONCE)}>
              Mehr zeigen (noch {number(rows.length - shown)})
            </Button>
          )}
        </div>
      )}
      <Problem problem={task.problem} />
      <div class="buttons end">
        <Button onClick={onClose}>Abbrechen</Button>
        <Button
          look="primary"
          disabled={!rows?.length || task.isBusy}
          onClick={() => task.run(() => confirm(rows ?? []))}
        >
          {counted(rows?.length ?? 0, "Fall", "Fälle")} bestätigen
        </Button>
      </div>
    </Dialog>
  );
}

export function BulkResult(): VNode | null {
  const last = useShared(lastBulk);
  const task = useTask();
  if (!last) return null;
  const { confirmed, asked } = last;
  const undo = async (): Promise<void> => {
    await sendInParts(confirmed, { kind: "undo" }, ({ length }) => {
      const kept = length < confirmed.length ? " Was inzwischen geändert wurde, bleibt geprüft." : "";
      notice.set({ text: `${counted(length, "Fall ist", "Fälle sind")} wieder offen.${kept}` });
    });
    lastBulk.set(null);
  };
  return (
    <>
      <div class="note good buttons">
        <span class="grow" role="status">
          {counted(confirmed.length, "Fall", "Fälle")} gesammelt bestätigt.
          {asked > confirmed.length && ` Nicht bestätigt: ${number(asked - confirmed.length)}.`}
        </span>
        <Button disabled={task.isBusy} onClick={() => task.run(undo)}>
          Rückgängig
        </Button>
        <Button look="quiet" onClick={() => lastBulk.set(null)}>
          Ausblenden
        </Button>
      </div>
      <Problem problem={task.problem} />
    </>
  );
}

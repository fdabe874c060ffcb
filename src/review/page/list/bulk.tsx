import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CaseRow } from "../../../cases/case-row.js";
import { type CaseList, MOST_IN_BULK, type Undoing } from "../../api.js";
import { takeBack } from "../insist.js";
import { Button, Check, Form } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";
import { notice } from "../route.js";
import { ask, type Query, refreshDesk, useTask, withQuery } from "../server.js";
import { shared, useShared } from "../shared.js";
import { counted, number } from "../words.js";
import { TumorLines } from "./case-table.js";

const SHOWN_AT_ONCE = 200;

/** Stays until it is dismissed, so that it can be undone after a look at some of the cases. */
const lastBulk = shared<{ actions: number[]; asked: number } | null>(null);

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

/** Notes each part as it is stored, since a later one may fail. */
async function closeInParts(rows: CaseRow[], restUnknown: boolean): Promise<void> {
  const actions: number[] = [];
  // A patient's letters go together, since closing one outdates the revisions of the others.
  const all = rows.toSorted((a, b) => (a.patient ?? "").localeCompare(b.patient ?? ""));
  try {
    for (let start = 0; start < all.length; start += MOST_IN_BULK) {
      const cases = all.slice(start, start + MOST_IN_BULK).map(({ id, revision }) => ({ id, revision }));
      actions.push(...(await ask<Undoing>("bulk", "POST", { cases, restUnknown })).actions);
      lastBulk.set({ actions, asked: all.length });
    }
  } finally {
    await refreshDesk();
  }
}

export async function undoBulk(): Promise<void> {
  const actions = lastBulk.get()?.actions;
  if (!actions || !(await takeBack(actions))) return;
  lastBulk.set(null);
  notice.set({ text: `${counted(actions.length, "Fall ist", "Fälle sind")} wieder offen.` });
}

export function BulkDialog({
  filter,
  onChanged,
  onClose,
}: {
  filter: Query;
  onChanged?(): unknown;
  onClose(): void;
}): VNode {
  const [rows, setRows] = useState<CaseRow[] | null>(null);
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const [unticked, setUnticked] = useState<number[]>([]);
  const [restUnknown, setRestUnknown] = useState(false);
  const task = useTask();
  useEffect(() => void task.run(async () => setRows(await routineCases(filter))), []);
  // Only what has been shown can have a tick.
  const visible = rows?.slice(0, shown) ?? [];
  const ticked = visible.filter(({ id }) => !unticked.includes(id));
  const tick = (some: CaseRow[]) => (isTicked: boolean) => {
    const ids = some.map(({ id }) => id);
    setUnticked(isTicked ? unticked.filter((id) => !ids.includes(id)) : [...unticked, ...ids]);
  };
  const confirm = async (): Promise<void> => {
    await closeInParts(ticked, restUnknown);
    const count = lastBulk.get()?.actions.length ?? 0;
    notice.set({
      text: `Gespeichert: ${counted(count, "Brief", "Briefe")} abgeschlossen.`,
      undo: () => undoBulk().then(onChanged),
    });
    await onChanged?.();
    onClose();
  };
  const without = rows?.filter(({ tumors }) => tumors.length === 0).length ?? 0;
  return (
    <Dialog title="Routinefälle gesammelt bestätigen" onClose={onClose}>
      <Form class="stack" onSubmit={() => task.run(confirm)}>
        <p>
          Routinefälle haben keinen Hinweis und keine offene Frage, und keinem ungeprüften Tumor fehlen Code, Datum oder
          Seite.
        </p>
        <Check checked={restUnknown} onValue={setRestUnknown}>
          Diagnosesicherung und Leistungszustand als „unbekannt“ eintragen, wo kein Brief sie nennt
        </Check>
        <p role="status">
          {rows
            ? `In Ihrer Auswahl: ${number(rows.length - without)} mit Tumor, ${number(without)} ohne.`
            : "Die Fälle werden gesucht …"}
        </p>
        {rows && rows.length > 0 && (
          <div class="sheet preview">
            <table>
              <thead>
                <tr>
                  <th>
                    <Check checked={ticked.length === visible.length} onValue={tick(visible)}>
                      Alle gezeigten
                    </Check>
                  </th>
                  <th>Tumoren und Erstdiagnose</th>
                </tr>
              </thead>
              <tbody>
                {visible.map((row) => (
                  <tr key={row.id}>
                    <td class="cut" title={row.file}>
                      <Check checked={!unticked.includes(row.id)} onValue={tick([row])}>
                        {row.file}
                      </Check>
                    </td>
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
          <Button type="submit" look="primary" shortcut="Enter" disabled={ticked.length === 0 || task.isBusy}>
            {counted(ticked.length, "Fall", "Fälle")} bestätigen
          </Button>
        </div>
      </Form>{" "}
    </Dialog>
  );
}

export function BulkResult(): VNode | null {
  const last = useShared(lastBulk);
  if (!last) return null;
  const { actions, asked } = last;
  return (
    <div class="note good buttons">
      <span class="grow" role="status">
        {counted(actions.length, "Fall", "Fälle")} gesammelt bestätigt.
        {asked > actions.length && ` Inzwischen geändert und nicht bestätigt: ${number(asked - actions.length)}.`}
      </span>
      <Button onClick={undoBulk}>Rückgängig</Button>
      <Button look="quiet" onClick={() => lastBulk.set(null)}>
        Ausblenden
      </Button>
    </div>
  );
}

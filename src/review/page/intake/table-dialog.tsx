import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { NO_COLUMN, type Role } from "../../../documents/tables/column-options.js";
import type { TableChoice } from "../../table-choice.js";
import type { PreviewColumn, TablePreview } from "../../table-preview.js";
import { Button, Choice } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";
import { useTask } from "../server.js";
import { useShared } from "../shared.js";
import { type TableQuestion, tableQuestion } from "./table-question.js";

const ROLE_WORDS: [Role | "", string][] = [
  ["", "nicht lesen"],
  ["text", "Text"],
  ["patient", "Patientennummer"],
  ["id", "Dokumentnummer"],
  ["date", "Datum der Erstdiagnose"],
  ["certainty", "Diagnosesicherheit"],
];
const ENCODINGS: [string, string][] = [
  ["", "üblich (UTF-8 oder Windows)"],
  ["cp850", "DOS (Codepage 850)"],
  ["macintosh", "Mac (Roman)"],
  ["iso-8859-15", "ISO 8859-15"],
  ["utf-16le", "UTF-16 ohne BOM"],
];

export function TableDialog(): VNode | null {
  const question = useShared(tableQuestion);
  return question && <ColumnChoice key={question.name} {...question} />;
}

function ColumnChoice({ name, first, previewIn, answer }: TableQuestion): VNode {
  const [{ preview, encoding }, setRead] = useState({ preview: first, encoding: "" });
  const [columns, setColumns] = useState(first.columns);
  const task = useTask();
  const readIn = (next: string): Promise<void> =>
    task.run(async () => {
      const preview = await previewIn(next);
      setRead({ preview, encoding: next });
      setColumns(preview.columns);
    });
  // Only the text may stand in several columns.
  const assign = (key: string, role: Role | null): void =>
    setColumns(
      columns.map((column) => {
        if (column.key === key) return { ...column, role };
        return column.role === role && role !== "text" ? { ...column, role: null } : column;
      }),
    );
  const hasText = columns.some(({ role }) => role === "text");
  const accept = (): void => answer({ ...choiceOf(columns, preview), ...(encoding && { encoding }) });

  return (
    <Dialog title={`Spalten wählen: ${name}`} onClose={() => answer(null)}>
      {columns.length === 0 ? (
        <p class="note warn">{preview.problem}</p>
      ) : (
        <>
          <p class={preview.problem ? "note warn" : "muted"}>
            {preview.problem ? "Die Überschriften sind nicht eindeutig. " : "So werden die ersten Zeilen gelesen. "}
            Bitte prüfen Sie, was jede Spalte enthält. Mehrere Textspalten werden zusammen gelesen.
          </p>
          <Preview columns={columns} onRole={assign} />
        </>
      )}
      <Problem problem={task.problem} />
      <div class="buttons table-answers">
        {!/\.xls[xm]$/i.test(name) && (
          <Choice
            label="Zeichensatz, falls Umlaute falsch aussehen"
            value={encoding}
            options={ENCODINGS}
            onValue={readIn}
            disabled={task.isBusy}
          />
        )}
        <span class="grow muted">{columns.length > 0 && !hasText && "Bitte wählen Sie eine Spalte als Text."}</span>
        <Button onClick={() => answer(null)}>Tabelle auslassen</Button>
        <Button look="primary" disabled={!hasText || task.isBusy} onClick={accept}>
          Tabelle übernehmen
        </Button>
      </div>
    </Dialog>
  );
}

function Preview({
  columns,
  onRole,
}: {
  columns: PreviewColumn[];
  onRole(key: string, role: Role | null): void;
}): VNode {
  return (
    <div class="table-preview">
      <table>
        <thead>
          <tr>
            {columns.map(({ key, heading, role }) => (
              <th key={key} scope="col">
                <Choice
                  label={heading}
                  value={role ?? ""}
                  options={ROLE_WORDS}
                  onValue={(next) => onRole(key, next || null)}
                />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {columns[0]?.cells.map((_, row) => (
            <tr key={row}>
              {columns.map(({ key, role, cells }) => (
                <td key={key} class={role ? undefined : "unread"}>
                  {cells[row]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A proposal that staff leave as it is names no column, so that other sheets are read by their own headers. */
function choiceOf(columns: PreviewColumn[], preview: TablePreview): TableChoice {
  if (!preview.problem && columns.every(({ role }, at) => role === preview.columns[at]?.role)) return {};
  const keys = (role: Role): string[] => columns.filter((column) => column.role === role).map(({ key }) => key);
  const only = (role: Role): string => keys(role)[0] ?? NO_COLUMN;
  return {
    textColumn: keys("text").sort((a, b) => Number(b === preview.mainText) - Number(a === preview.mainText)),
    idColumn: only("id"),
    patientColumn: only("patient"),
    dateColumn: only("date"),
    certaintyColumn: only("certainty"),
  };
}

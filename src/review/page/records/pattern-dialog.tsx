import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PatternPreview, Patterns } from "../../api.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";
import { notice } from "../route.js";
import { ask, refreshDesk, useTask } from "../server.js";
import { counted, number, personName } from "../words.js";

const NUMBERS_NAMED = 5;

/** Shows what the rules would make of the letters that have been read, before they are stored. */
export function PatternDialog({
  patterns,
  onSaved,
  onClose,
}: {
  patterns: Patterns;
  onSaved(): unknown;
  onClose(): void;
}): VNode {
  const [preview, setPreview] = useState<PatternPreview | null>(null);
  const task = useTask();
  useEffect(() => void task.run(async () => setPreview(await ask("patterns/preview", "POST", patterns))), []);
  const save = async (): Promise<void> => {
    await ask("patterns", "POST", patterns);
    notice.set({ text: "Gespeichert: Die Regeln für Patientennummern gelten für alle Briefe." });
    await Promise.all([refreshDesk(), onSaved()]);
  };
  return (
    <Dialog title="Vorschau: Patientennummern" onClose={onClose}>
      <p role="status">
        {preview
          ? `Die Nummer ändert sich bei ${counted(preview.changed, "Brief", "Briefen")}; ohne Patient bleiben ${number(preview.without)}.`
          : "Die Briefe werden durchsucht …"}
        {!!preview?.kept && ` Schon bearbeitete Briefe behalten ihren Patienten: ${number(preview.kept)}.`}
      </p>
      {!!preview?.mixed.length && (
        <p class="note bad" role="alert">
          Unter {preview.mixed.slice(0, NUMBERS_NAMED).join(", ")} kämen Briefe verschiedener Personen zusammen. Ist das
          wirklich die Patientennummer, und kein Datum?
        </p>
      )}
      {!!preview?.rows.length && (
        <div class="sheet preview numbers">
          <table>
            <thead>
              <tr>
                <th>Brief</th>
                <th>Name im Brief</th>
                <th>Bisher</th>
                <th>Danach</th>
              </tr>
            </thead>
            <tbody>
              {preview.rows.map(({ document, file, person, before, after, isKept }) => (
                <tr key={document}>
                  <td class="cut" title={file}>
                    {file}
                  </td>
                  <td>{personName(person)}</td>
                  <td>{before ?? "–"}</td>
                  <td>{isKept ? "bleibt" : <b>{after ?? "–"}</b>}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <Problem problem={task.problem} />
      <div class="buttons end">
        <Button onClick={onClose}>Abbrechen</Button>
        <Button look="primary" disabled={!preview || task.isBusy} onClick={() => task.run(save)}>
          Für alle Briefe übernehmen
        </Button>
      </div>
    </Dialog>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Desk, Settings } from "../../api.js";
import { Button, Form, TextField } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { notice } from "../route.js";
import { askDesk, useTask } from "../server.js";

export function SettingsPanel({ desk }: { desk: Desk }): VNode {
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const task = useTask();
  const isChanged = Object.keys(changes).length > 0;
  const bound = (name: keyof Settings): { value: string; onValue(value: string): void } => ({
    value: changes[name] ?? desk.settings[name],
    onValue: (value) => setChanges({ ...changes, [name]: value }),
  });
  const save = async (): Promise<void> => {
    await askDesk("settings", "POST", { ...changes, reviewer: changes.reviewer?.trim() || undefined });
    setChanges({});
    notice.set({ text: "Einstellungen gespeichert." });
  };
  return (
    <Form class="panel" onSubmit={() => task.run(save)}>
      <h2>Einstellungen</h2>
      <TextField
        label="Wer prüft?"
        {...bound("reviewer")}
        required
        maxLength={100}
        hint="Steht bei jeder Entscheidung. Gilt, bis das Programm endet."
      />
      <h3>Patientennummer erkennen</h3>
      <p class="muted">
        Ein Muster findet die Nummer in Briefen, die Sie danach einlesen. Die Klammer umschließt die Nummer;{" "}
        <code>\d+</code> steht für Ziffern.
      </p>
      <TextField
        label="Muster im Datei- oder Ordnernamen"
        {...bound("patientInPath")}
        maxLength={300}
        hint={
          <>
            <code>/(\d+)_</code> findet 4711 in „Briefe/4711_Arztbrief.pdf“.
          </>
        }
      />
      <TextField
        label="Muster im Brieftext"
        {...bound("patientInText")}
        maxLength={300}
        hint={
          <>
            <code>Pat-Nr\. (\d+)</code> findet 4711 in „Pat-Nr. 4711“.
          </>
        }
      />
      <Problem lead="Nicht gespeichert." problem={task.problem} />
      <div class="buttons">
        <Button type="submit" look={isChanged ? "primary" : undefined} disabled={!isChanged}>
          Speichern
        </Button>
        {isChanged && <span class="muted">Noch nicht gespeichert</span>}
      </div>
      <small class="muted path">Datenbank: {desk.database}</small>
    </Form>
  );
}

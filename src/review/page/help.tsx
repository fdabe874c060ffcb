import type { VNode } from "preact";
import { Button } from "./parts/controls.js";
import { Dialog } from "./parts/dialog.js";

const KEYS: Record<string, Record<string, string>> = {
  Brief: {
    Enter: "bestätigen, nächster offener Fall",
    "Umschalt+Enter": "ebenso; Fehlendes ist „unbekannt“",
    "← →": "blättern, ohne zu bestätigen",
    Z: "rückgängig, auch im eben verlassenen Fall",
    O: "Text oder Original",
    "R + -": "Original drehen, vergrößern, verkleinern",
    P: "Patient ändern",
    Esc: "zur Liste oder zum Patienten",
  },
  Tumor: {
    "↑ ↓": "Tumor oder Erwähnung wählen",
    B: "nur diesen bestätigen",
    K: "korrigieren",
    D: "Datum korrigieren",
    V: "verwerfen; einen Verdacht ausschließen",
    A: "andere Lesart oder Erwähnung übernehmen",
    N: "neuer Tumor, auch aus markiertem Text",
  },
  Patient: {
    "↑ ↓": "Tumor oder Ereignis wählen",
    "B K D V": "wie im Brief, aber für alle Briefe des Tumors",
    U: "bestätigen; Fehlendes ist „unbekannt“",
    "J X": "Diagnose ist eigene, externe Leistung",
    A: "alle neuen Ereignisse bestätigen",
    R: "ebenso; Fehlendes ist „unbekannt“",
    S: "Briefe ohne Hinweis gesammelt abschließen",
    F: "die Akte befragen",
    Enter: "nächster offener Brief, dann nächster Patient",
  },
  Ereignis: {
    "B K D V": "wie beim Tumor, ebenso U",
    "J X": "eigene Leistung, externe Leistung",
    Q: "Quelle öffnen",
    E: "neues Ereignis",
  },
  "Ohne Maus markieren": {
    F: "im Brief suchen",
    "↑ ↓": "voriger, nächster Treffer",
    "Umschalt+← Umschalt+→": "wortweise erweitern",
    Enter: "als Tumor aufnehmen",
  },
  Arbeitsliste: {
    "↑ ↓ Enter": "Fall wählen und öffnen",
    "1 … 5": "Liste wechseln",
    F: "suchen",
    S: "Routinefälle gesammelt bestätigen",
    Z: "das eben Bestätigte zurücknehmen",
  },
};

export function Help({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title="Tastatur" onClose={onClose}>
      <div class="help">
        {Object.entries(KEYS).map(([title, keys]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {Object.entries(keys).map(([names, meaning]) => (
                <div key={names}>
                  <dt>{names.split(" ").map((name) => (name === "…" ? name : <kbd key={name}>{name}</kbd>))}</dt>
                  <dd>{meaning}</dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <div class="buttons end">
        <span class="muted grow">Datum: 12.3.19, 120319, 3/19, März 2019, 2019 oder u für unbekannt.</span>
        <Button onClick={onClose} shortcut="Esc">
          Schließen
        </Button>
      </div>
    </Dialog>
  );
}

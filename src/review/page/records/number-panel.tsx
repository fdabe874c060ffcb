import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Patterns } from "../../api.js";
import { Button } from "../parts/controls.js";
import { link } from "../route.js";
import { useLoaded } from "../server.js";
import { counted } from "../words.js";
import { PatternDialog } from "./pattern-dialog.js";
import { ZerosAnswers } from "./zeros.js";

const PLACES: [keyof Patterns, string][] = [
  ["patientInPath", "im Dateinamen"],
  ["patientInText", "im Brieftext"],
];

export function NumberPanel(): VNode {
  const [fewer, setFewer] = useState<Patterns | null>(null);
  const patterns = useLoaded<Patterns>("patterns", fewer).data;
  return (
    <section class="panel">
      <h2>Patientennummern</h2>
      <p>
        Hinter „Pat.-Nr.“, „PID“ oder „Patienten-ID“ wird die Nummer von selbst erkannt. Steht sie anderswo, öffnen Sie{" "}
        <a href={link("liste", { state: "all", only: "without-patient" })}>einen Brief ohne Patient</a> und drücken Sie
        P.
      </p>
      {PLACES.map(
        ([name, place]) =>
          patterns?.[name] && (
            <div key={name} class="buttons">
              <span class="grow" title={patterns[name]}>
                {counted(patterns[name].split("\n").length, "eigene Regel", "eigene Regeln")} {place}
              </span>
              <Button look="quiet" onClick={() => setFewer({ ...patterns, [name]: "" })}>
                Entfernen …
              </Button>
            </div>
          ),
      )}
      <p>Führende Nullen: Sind 004711 und 4711 derselbe Patient?</p>
      <ZerosAnswers />
      {fewer && <PatternDialog patterns={fewer} onSaved={() => setFewer(null)} onClose={() => setFewer(null)} />}
    </section>
  );
}

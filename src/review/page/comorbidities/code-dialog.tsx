import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { toIcd10 } from "../../../fields/comorbidity.js";
import type { Refusal } from "../../api.js";
import { CodeField, type Codes } from "../editor/code-field.js";
import { Button, Form } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Problem } from "../parts/messages.js";

const CODES: Codes = {
  route: "comorbidity-codes",
  read: (typed) => toIcd10(typed.replace(",", ".")),
  prompt: "Code oder Wortlaut eingeben, etwa I48.0 oder Vorhofflimmern",
  none: "Kein endständiger Code. Bitte wählen Sie aus der Liste.",
};

interface Props {
  title: string;
  /** The letter's words for the disease. */
  quote: string;
  /** What is searched for first. */
  initial: string;
  problem: Refusal | null;
  /** Resolves to something if the code was stored. */
  onSave(code: string): Promise<unknown>;
  onClose(): void;
}

export function ComorbidityCodeDialog({ title, quote, initial, problem, onSave, onClose }: Props): VNode {
  const [typed, setTyped] = useState(initial.replace(/\s+/g, " ").slice(0, 200));
  // An earlier refusal was about something else.
  const [isTried, setTried] = useState(false);
  const code = CODES.read(typed);
  const save = async (): Promise<void> => {
    if (code && (await onSave(code))) onClose();
    else if (code) setTried(true);
  };
  return (
    <Dialog {...{ title, onClose }}>
      <Form class="stack comorbidity-code" onSubmit={save}>
        <p class="cut">„{quote}“</p>
        <CodeField value={typed} onValue={setTyped} codes={CODES} startsOpen />
        <Problem problem={isTried ? problem : null} lead="Nicht gespeichert." />
        <div class="buttons end">
          <Button onClick={onClose}>Abbrechen</Button>
          <Button type="submit" look="primary" shortcut="Enter" disabled={!code}>
            Speichern
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Form, TextField } from "./parts/controls.js";
import { Dialog } from "./parts/dialog.js";
import { Problem } from "./parts/messages.js";
import { askDesk, reviewer, useTask } from "./server.js";
import { useShared } from "./shared.js";

export function Reviewer(): VNode | null {
  const [name, task] = [useShared(reviewer), useTask()];
  const [typed, setTyped] = useState<string | null>(null);
  if (name === null) return null;
  const save = async (): Promise<void> => {
    const next = typed?.trim() || name;
    await askDesk("reviewer", "POST", { name: next });
    reviewer.set(next);
    setTyped(null);
  };
  return (
    <>
      <Button
        look="quiet"
        title="Mit diesem Namen werden Ihre Entscheidungen gespeichert"
        onClick={() => setTyped(name)}
      >
        Es prüft: {name}
      </Button>
      {typed !== null && (
        <Dialog title="Wer prüft?" onClose={() => setTyped(null)}>
          <Form class="stack" onSubmit={() => task.run(save)}>
            <TextField
              label="Ihr Name"
              value={typed}
              onValue={setTyped}
              required
              maxLength={100}
              hint="Steht bei jeder Entscheidung in diesem Tab, und bleibt für den nächsten Start gespeichert."
            />
            <Problem lead="Nicht gespeichert." problem={task.problem} />
            <div class="buttons end">
              <Button onClick={() => setTyped(null)}>Abbrechen</Button>
              <Button type="submit" look="primary" shortcut="Enter">
                Speichern
              </Button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}

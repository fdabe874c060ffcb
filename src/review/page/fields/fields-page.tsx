import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { OwnField } from "../../../fields/own/definition.js";
import type { Desk } from "../../api.js";
import type { FieldDesk } from "../../api-fields.js";
import { confirmed } from "../insist.js";
import { Button, Choice } from "../parts/controls.js";
import { Problem } from "../parts/messages.js";
import { go, link, notice } from "../route.js";
import { ask, refreshDesk, useLoaded, useTask, withQuery } from "../server.js";
import { counted } from "../words.js";
import { FieldForm, KIND_WORDS, SUBJECT_WORDS, type Typed, toDraft, toTyped } from "./field-form.js";
import { TrialPanel } from "./trial-panel.js";

const POLL_MS = 700;

/** Where staff define their own fields, and try them first. */
export function FieldsPage({ desk }: { desk: Desk }): VNode {
  const [version, setVersion] = useState(0);
  const { data, problem } = useLoaded<FieldDesk>("fields", `${version} ${desk.job.state}`);
  const [typed, setTyped] = useState<Typed | null>(null);
  const models = desk.models.filter(({ id }) => id !== "rules");
  const [model, setModel] = useState((models.find(({ id }) => id === desk.job.model) ?? models[0])?.id ?? "");
  const task = useTask();
  const trial = data?.trial;
  useEffect(() => {
    const timer = trial?.isRunning ? window.setTimeout(() => setVersion(version + 1), POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [data]);
  const call = async (path: string, method: string, body?: object): Promise<void> => {
    await ask(path, method, body);
    setVersion((before) => before + 1);
    await refreshDesk();
  };
  const save = async (entered: Typed): Promise<void> => {
    await call("fields", "POST", { field: toDraft(entered) });
    setTyped(null);
    notice.set({ text: `Gespeichert: Feld „${entered.label}“. Es gilt für jeden Brief, den ein Modell einliest.` });
  };
  const remove = async ({ key, label }: OwnField): Promise<void> => {
    const text =
      "Es verschwindet aus den Briefen und Exporten. Ihre Entscheidungen gelten wieder, wenn Sie es neu anlegen.";
    if (await confirmed({ title: `Feld „${label}“ entfernen?`, text, yes: "Entfernen" }))
      await call(withQuery("fields", { key }), "DELETE");
  };
  const readAll = async (): Promise<void> => {
    await call("fields/reading", "POST", { model });
    go(link("einlesen"));
  };
  const modelChoice = models.length > 0 && (
    <Choice label="Modell" value={model} options={models.map(({ id, name }) => [id, name])} onValue={setModel} />
  );
  return (
    <div class="columns form-first">
      <div class="stack">
        <h1>Eigene Felder</h1>
        {models.length === 0 && (
          <p class="note warn">
            Es ist kein Sprachmodell installiert. Ohne Modell tragen Sie eigene Felder in jedem Brief von Hand ein.
          </p>
        )}
        {typed ? (
          <FieldForm typed={typed} onTyped={setTyped} onSave={() => task.run(() => save(typed))}>
            {modelChoice}
            <Problem problem={task.problem} />
            <div class="buttons end">
              <Button onClick={() => setTyped(null)}>Abbrechen</Button>
              <Button
                disabled={!model || trial?.isRunning}
                onClick={() => task.run(() => call("fields/trial", "POST", { field: toDraft(typed), model }))}
              >
                An zehn Briefen erproben
              </Button>
              <Button look="primary" type="submit">
                Speichern
              </Button>
            </div>
          </FieldForm>
        ) : (
          <section class="panel" aria-label="Felder">
            {data?.fields.length === 0 && (
              <p class="muted">Ein eigenes Feld ist eine Frage, die das Modell an jeden Brief stellt.</p>
            )}
            {data?.fields.map((field) => (
              <div key={field.key} class="buttons">
                <div class="grow">
                  <b>{field.label}</b>{" "}
                  <span class="muted">
                    · {KIND_WORDS[field.kind]} · {SUBJECT_WORDS[field.of]}
                  </span>
                  <p>{field.question}</p>
                </div>
                <Button look="quiet" onClick={() => setTyped(toTyped(field))}>
                  Ändern
                </Button>
                <Button look="quiet" onClick={() => task.run(() => remove(field))}>
                  Entfernen
                </Button>
              </div>
            ))}
            <Problem problem={task.problem ?? problem} />
            <Button look="primary" onClick={() => setTyped(toTyped())}>
              Neues Feld
            </Button>
          </section>
        )}
        {!typed && !!data?.unread && modelChoice && (
          <section class="panel" aria-label="Nachlesen">
            <p>
              Für diese Felder noch nicht gelesen: {counted(data.unread, "Brief", "Briefe")}. Beim Nachlesen bleiben
              Ihre Entscheidungen; ein geprüfter Brief kommt wieder in die Arbeitsliste, wenn etwas Neues zu prüfen ist.
            </p>
            <div class="buttons baseline">
              {modelChoice}
              <Button onClick={() => task.run(readAll)}>Nachlesen</Button>
            </div>
          </section>
        )}
      </div>
      {trial && <TrialPanel trial={trial} onStop={() => task.run(() => call("fields/trial", "DELETE"))} />}
    </div>
  );
}

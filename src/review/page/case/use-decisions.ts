import { useState } from "preact/hooks";
import type { CaseTumor } from "../../../cases/case-tumor.js";
import type { SetAside } from "../../../fields/result.js";
import { bareTumor, machineValues } from "../../../fields/tumor.js";
import type { TumorValues } from "../../../fields/values.js";
import type { Span } from "../../../text/spans.js";
import type { CaseView, Refusal } from "../../api.js";
import type { Editing } from "../editor/editor.js";
import { ask, useTask } from "../server.js";
import { holdingKeys } from "../type-ahead.js";
import { otherReading, withReading } from "./findings.js";
import type { OpenCase } from "./use-case.js";

/** What a person can decide about the findings of a case. */
export interface Decisions {
  editing: Editing | null;
  problem: Refusal | null;
  confirm(tumor: CaseTumor): void;
  reject(tumor: CaseTumor): void;
  correct(tumor: CaseTumor, values: TumorValues): void;
  takeOther(tumor: CaseTumor): void;
  edit(tumor: CaseTumor, field: Editing["field"]): void;
  adopt(aside: SetAside): Promise<void>;
  exclude(aside: SetAside): void;
  act: OpenCase["act"];
  add(selection: Span | null): Promise<void>;
  save(tumor: number | null, values: TumorValues, isAnother?: boolean): Promise<void>;
  cancel(): void;
}

/** `onAdded` is told of a new tumor, so that the keys go on to act on that. */
export function useDecisions(open: OpenCase, view: CaseView, onAdded: (tumor: number) => void): Decisions {
  const [editing, setEditing] = useState<Editing | null>(null);
  const task = useTask();
  const start = (next: Editing | null): void => {
    if (next && !open.mayAct()) return;
    open.forgetProblem();
    setEditing(next);
    if (!next) open.holdClosing();
  };
  const act: OpenCase["act"] = async (action, done) => {
    // What is saved from the editor has been seen, and a conflict has its own question there.
    if (!editing && !open.mayAct()) return null;
    const saved = await open.act(action, done);
    const added = saved?.tumors.find(({ id }) => !view.tumors.some((before) => before.id === id));
    if (added) onAdded(added.id);
    return saved;
  };
  const proposal = ({ start, end }: Span): Promise<TumorValues> =>
    holdingKeys(() => ask(`cases/${view.id}/proposal?start=${start}&end=${end}`));
  const save: Decisions["save"] = async (tumor, values, isAnother) => {
    if (values.code === null) return start({ tumor, values, field: "code" });
    const isStored = await (tumor === null
      ? act({ kind: "add", values }, `${values.code} ergänzt.`)
      : act(
          { kind: "correct", tumor, values, scope: isAnother ? "another" : undefined },
          `Angaben zu ${values.code}.`,
        ));
    if (isStored && editing) start(null);
  };
  const edit: Decisions["edit"] = ({ id, values }, field) => start({ tumor: id, values, field });
  const named = ({ values }: CaseTumor): string => values.code ?? values.label;
  return {
    editing,
    problem: task.problem,
    confirm: (tumor) =>
      tumor.values.code ? act({ kind: "confirm", tumor: tumor.id }, `${named(tumor)} bestätigt.`) : edit(tumor, "code"),
    reject: (tumor) => act({ kind: "reject", tumor: tumor.id }, `${named(tumor)} verworfen.`),
    correct: ({ id }, values) => save(id, values),
    takeOther: (tumor) => {
      const reading = otherReading(tumor);
      if (reading) void save(tumor.id, withReading(view, tumor.values, reading));
    },
    edit,
    act,
    exclude: (aside) =>
      act({ kind: "exclude", aside: view.outcome.setAside.indexOf(aside) }, "Verdacht ausgeschlossen."),
    adopt: ({ evidence, readings }) =>
      task.run(async () => {
        const [values, reading] = [await proposal(evidence), readings?.model ?? readings?.rules];
        await save(null, reading ? withReading(view, values, reading) : values);
      }),
    add: (selection) =>
      task.run(async () => {
        const values = selection ? await proposal(selection) : machineValues(bareTumor("", null));
        start({ tumor: null, values, field: "code" });
      }),
    save,
    cancel: () => start(null),
  };
}

import { useState } from "preact/hooks";
import type { CaseTumor } from "../../../cases/case.js";
import type { SetAside } from "../../../fields/result.js";
import { bareTumor, machineValues } from "../../../fields/tumor.js";
import type { TumorValues } from "../../../fields/values.js";
import type { Span } from "../../../text/spans.js";
import type { CaseView, Refusal } from "../../api.js";
import type { Editing } from "../editor/editor.js";
import { ask, useTask } from "../server.js";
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
  add(selection: Span | null): Promise<void>;
  save(tumor: number | null, values: TumorValues): Promise<void>;
  cancel(): void;
}

export function useDecisions({ act, forgetProblem }: OpenCase, view: CaseView): Decisions {
  const [editing, setEditing] = useState<Editing | null>(null);
  const task = useTask();
  const start = (next: Editing | null): void => {
    forgetProblem();
    setEditing(next);
  };
  const proposal = ({ start, end }: Span): Promise<TumorValues> =>
    ask(`cases/${view.id}/proposal?start=${start}&end=${end}`);
  const save: Decisions["save"] = async (tumor, values) => {
    if (values.code === null) return start({ tumor, values, field: "code" });
    const isStored = await (tumor === null
      ? act({ kind: "add", values }, `${values.code} ergänzt.`)
      : act({ kind: "correct", tumor, values }, `Angaben zu ${values.code}.`));
    if (isStored) setEditing(null);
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

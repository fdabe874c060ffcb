import type { Design } from "../../extraction/paper/steps.js";
import { type LanguageModel, PromptTooLongError } from "../../model/language-model.js";
import type { ExtractOptions, Observers } from "../../run/options.js";
import { provenanceOf } from "../../run/provenance.js";
import type { Session } from "../../run/session.js";
import { forEachAtOnce } from "../../run/work-ahead.js";
import { askThroughStore, isAnswered } from "../../store/answers.js";
import { beginRun, type Run } from "../../store/runs.js";
import type { Store } from "../../store/store.js";
import { pendingRows } from "./questions.js";
import { saveStudyRun, snippetContentId } from "./stored.js";
import { chainName, type Study, type StudyRun } from "./study.js";

export interface Participant {
  /** The model's name in the study's run names. */
  name: string;
  model: ExtractOptions["model"];
  /** No longer open, but good for its identity and for rendering prompts. */
  opened: LanguageModel;
  run: Run;
}

/** Names the models and begins a run for each. Different models of one name are told apart by their hashes. */
export function enrol(
  store: Store,
  study: Study,
  models: Pick<Participant, "model" | "opened">[],
  promptHash: string,
): Participant[] {
  const hashes = new Map(study.runs.map(({ model, identity }) => [model, identity?.hash]));
  const participants = new Map<string, Participant>();
  for (const { model, opened } of models) {
    const { hash } = opened.identity;
    // `__` and `_step` are what a run's name is split at.
    const plain = opened.identity.name.replace(/[^\w.+-]+|_{2,}|_(?=step\d)|^_|_$/g, "-");
    const name = hashes.has(plain) && hashes.get(plain) !== hash ? `${plain}-${hash.slice(0, 8)}` : plain;
    hashes.set(name, hash);
    const provenance = provenanceOf({
      name: "paper",
      model: opened,
      promptHash,
      settings: { study: study.id },
      notes: [],
    });
    const run = beginRun(store, { command: "study", inputs: [study.description.data], provenance });
    participants.set(name, { name, model, opened, run });
  }
  return [...participants.values()];
}

/** One step of the grid: each model in turn, variant by variant, so that a prompt's beginning is evaluated once. */
export async function runStep(
  session: Session,
  study: Study,
  participants: Participant[],
  designs: Design[],
  inputs: (participant: Participant) => (StudyRun | null)[],
  { signal, onNote, onProgress }: Observers,
): Promise<void> {
  const { store } = session;
  for (const participant of participants) {
    const { name, opened, run } = participant;
    const cells = designs.flatMap((design) =>
      inputs(participant).map((earlier) => ({ design, earlier, pending: pendingRows(study, design, earlier) })),
    );
    const questions = cells.flatMap(({ pending }) => pending.flatMap(({ question }) => question ?? []));
    const open = new Set(questions.filter((question) => !isAnswered(store, opened, question)));
    const reused = questions.length - open.size;
    const progress = { run: run.id, done: reused, total: questions.length, reused };
    if (cells[0])
      onNote?.(`Step ${cells[0].design.step}, ${name}: ${questions.length} questions, ${reused} answered before.`);
    const model = open.size > 0 ? await session.openModel(participant.model) : opened;
    if (open.size > 0) onProgress?.({ ...progress });

    for (const { design, earlier, pending } of cells) {
      const chain = { step: design.step, model: name, variant: design.variant, earlier };
      await forEachAtOnce(pending, model.capabilities.concurrency, async ({ row, question }) => {
        if (!question) return;
        const ask = askThroughStore(store, run, snippetContentId(store, study.id, row.snippet), model, signal);
        row.answer = await ask(question).then(
          ({ text }) => text,
          (error: unknown) => {
            if (!(error instanceof PromptTooLongError)) throw error;
            onNote?.(`Snippet ${row.snippet} counts as unusable in ${chainName(chain)}. ${error.message}`);
            return "";
          },
        );
        if (open.has(question)) onProgress?.({ ...progress, done: ++progress.done });
      });
      const rows = pending.map(({ row }) => row);
      saveStudyRun(store, study.id, { ...chain, name: chainName(chain), identity: model.identity, rows });
    }
  }
}

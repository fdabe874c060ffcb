import { setImmediate } from "node:timers/promises";
import { hashJson } from "../files/hash.js";
import type { Answer, HashCache, LanguageModel, Question } from "../model/language-model.js";
import type { Run } from "./runs.js";
import type { Store } from "./store.js";

type AnswerRow = Pick<Answer, "text" | "finish"> &
  Answer["tokens"] & { id: number; probabilities: string | null; seconds: number };

/** Raise it when the same tokens come to give a choice other probabilities, so that no stored ones are used. */
const CHOICE_SCORING = 2;

/** By key, so that documents that are read side by side do not ask one question twice. */
const underWay = new WeakMap<Store, Map<string, Promise<void>>>();

/**
 * Asks about one document's content. A stored answer is used instead of the model, and a new one is committed
 * at once, so that no question is asked twice. A fresh run uses only its own answers. `examples` are other
 * contents whose text stands in the question.
 */
export function askThroughStore(
  store: Store,
  run: Run,
  contentId: number,
  model: LanguageModel,
  signal?: AbortSignal,
  examples: number[] = [],
): (question: Question) => Promise<Answer & { seconds: number; reused: boolean }> {
  const asked = underWay.get(store) ?? new Map<string, Promise<void>>();
  underWay.set(store, asked);
  const contents = [contentId, ...examples];
  const link = (id: number): void => {
    const sql = "INSERT OR IGNORE INTO answer_uses (content_id, answer_id) SELECT id, ? FROM contents WHERE id = ?";
    for (const content of contents) store.run(sql, id, content);
  };
  return async (question) => {
    signal?.throwIfAborted();
    const key = answerKey(model, question);
    while (asked.has(key)) await asked.get(key);
    const stored = store.get<AnswerRow>(
      `SELECT id, text, finish, probabilities, seconds,
         prompt_tokens AS prompt, evaluated_tokens AS evaluated, generated_tokens AS generated
       FROM answers WHERE key = ? AND (run_id = ? OR NOT ?) ORDER BY id DESC`,
      key,
      run.id,
      Number(run.fresh),
    );
    if (stored) {
      const { id, text, finish, probabilities, seconds, ...tokens } = stored;
      link(id);
      return { text, finish, probabilities: JSON.parse(probabilities ?? "null"), tokens, seconds, reused: true };
    }
    const started = performance.now();
    const pending = model.answer(question, signal);
    // Those who wait for this question go on one tick after `pending`, by when the answer is stored.
    const done = (): Promise<void> => setImmediate().then(() => void asked.delete(key));
    asked.set(key, pending.then(done, done));
    const answer = await pending;
    const seconds = (performance.now() - started) / 1000;
    store.transaction(() => {
      // Another process may have forgotten one of them in the meantime.
      if (!contents.every((id) => store.get("SELECT 1 FROM contents WHERE id = ?", id))) return;
      const id = store.insert("answers", {
        key,
        run_id: run.id,
        model_hash: model.identity.hash,
        question: question.messages.at(-1)?.content ?? "",
        text: answer.text,
        finish: answer.finish,
        probabilities: answer.probabilities && JSON.stringify(answer.probabilities),
        prompt_tokens: answer.tokens.prompt,
        evaluated_tokens: answer.tokens.evaluated,
        generated_tokens: answer.tokens.generated,
        seconds,
      });
      link(id);
    });
    return { ...answer, seconds, reused: false };
  };
}

/** Deletes every answer whose question may hold words of this content, and counts them. */
export function removeAnswers(store: Store, contentId: number | null): number {
  const sql = "DELETE FROM answers WHERE id IN (SELECT answer_id FROM answer_uses WHERE content_id = ?) RETURNING id";
  return store.all(sql, contentId).length;
}

export function isAnswered(store: Store, model: LanguageModel, question: Question): boolean {
  return store.get("SELECT 1 FROM answers WHERE key = ?", answerKey(model, question)) !== undefined;
}

function answerKey(model: LanguageModel, { messages, keepInstructions: _hint, ...rest }: Question): string {
  const scoring = rest.constraint.kind === "choice" && { scoring: CHOICE_SCORING };
  return hashJson({ model: { ...model.identity, name: null }, prompt: model.render(messages), ...rest, ...scoring });
}

export function modelHashes(store: Store): HashCache {
  return {
    get: (stamp) => store.value<string>("SELECT sha256 FROM model_hashes WHERE stamp = ?", stamp),
    set: (stamp, hash) => store.run("INSERT OR IGNORE INTO model_hashes VALUES (?, ?)", stamp, hash),
  };
}

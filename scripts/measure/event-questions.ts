// Scores the events of `guided` against those of `rules`, without the cost of the questions about tumors.
// Usage: node dist-scripts/measure/event-questions.js MODEL.gguf ANNOTATIONS.jsonl DATABASE
import { fileURLToPath } from "node:url";
import { calibrate, evaluate, type LanguageModel } from "../../dist/index.js";
import { openGguf } from "../../dist/model/gguf/gguf-model.js";

/**
 * Lets only the questions about events reach the model, and answers the others at will. Under an identity of its own
 * it has no calibration for tumors, so those answers change no tumor.
 */
export function aboutEventsOnly(model: LanguageModel): LanguageModel {
  return {
    ...model,
    identity: { ...model.identity, hash: `events of ${model.identity.hash}` },
    fingerprint: undefined,
    answer: async (question, signal) => {
      const { constraint, withoutExamples } = question;
      if (withoutExamples) return model.answer(question, signal);
      const text = constraint.kind === "choice" ? (constraint.choices[0] ?? "") : "keine";
      return { text, finish: "complete", probabilities: null, tokens: { prompt: 0, evaluated: 0, generated: 0 } };
    },
  };
}

/** Prints totals only. The model is calibrated on the shipped patients first. */
export async function compareOnEvents(model: LanguageModel, file: string, db: string): Promise<void> {
  await calibrate({ model, db, only: "events" });
  for (const method of ["rules", "guided"] as const) {
    const { events, results } = await evaluate(file, { method, model, db });
    if (!events) throw new Error(`${file} has no events.`);
    const { precision, recall, f1, unflaggedPrecision, flagged, foundOrFlagged } = events;
    const shares = Object.entries({ precision, recall, f1, unflaggedPrecision, flagged, ...foundOrFlagged });
    console.log(`${method}: ${shares.map(([name, { count, of }]) => `${name} ${count}/${of}`).join(", ")}`);
    const reasons = results.flatMap((result) => result.events.flatMap((event) => event.reasons));
    const counts = [...new Set(reasons)].map((one) => `${one} ${reasons.filter((other) => other === one).length}`);
    console.log(`  In the documents: ${counts.sort().join(", ")}`);
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [path, file, db] = process.argv.slice(2);
  if (!path || !file || !db) throw new Error("Name a model, a file of annotations and a database.");
  const model = await openGguf(path, { threads: 1 });
  await compareOnEvents(aboutEventsOnly(model), file, db).finally(() => model.close());
}

import { basename } from "node:path";
import { hasArticleData } from "../data-set.js";
import { BASELINE_MODEL, isImported, type Study } from "../study.js";

/** What sets this study apart from the article's, by topic. */
export function differences(
  study: Study,
  best: { step1: string | null; step2: string | null },
): Record<string, string> {
  const { description, snippets, runs } = study;
  const { data, isUroLlmEvalSet, prompts, promptNotes } = description;
  const models = new Map(runs.flatMap(({ model, identity }) => (identity ? [[model, identity] as const] : [])));
  const files = [...models].map(
    ([name, { hash, backend, engine }]) => `${name} (${hash.slice(0, 12)}, ${backend}, ${engine})`,
  );
  const behind = [...new Set(runs.map(({ model }) => model))].filter(
    (model) =>
      model !== BASELINE_MODEL &&
      [best.step1, best.step2].some(
        (name) => name && !runs.some((run) => run.model === model && run.earlier?.name === name),
      ),
  );
  const wording = prompts
    ? [`From the folder ${prompts}; the article's only if that holds the authors' wording.`, ...promptNotes].join(" ")
    : "The article's designs in tumordoku's own words and examples. Wording alone moves the figures.";
  const imported = new Set(runs.flatMap((run) => (isImported(run) && run.model !== BASELINE_MODEL ? run.model : [])));
  const ours = (text: string): string =>
    [
      ...(models.size > 0 ? [text] : []),
      ...(imported.size > 0 ? [`Unknown for the imported results of ${[...imported].join(", ")}.`] : []),
    ].join(" ") || "No model has run the grid.";
  const source = isUroLlmEvalSet ? "UroLlmEvalSet, not all 149" : `${basename(data)}, not the article's 149`;
  return {
    Data: hasArticleData(study)
      ? "UroLlmEvalSet as in the article, with all of its 149 snippets."
      : `${snippets.length} snippets from ${source}. The article's figures are not comparable, and are left out.`,
    "Prompt wording": ours(wording),
    Quantization:
      `${ours(`GGUF files under llama.cpp: ${files.join("; ")}.`)} ` +
      "The article ran the publishers' weights with Transformers, its three largest models at 8 bits.",
    Chain:
      `The best earlier results here are ${best.step1 ?? "none"} and ${best.step2 ?? "none"}. The article's were ` +
      "Llama 3.1 8B with 6-uro, then Mixtral 8x7B with 0-uro-ctx." +
      (behind.length > 0 ? ` Not run on both of them: ${behind.join(", ")}.` : ""),
  };
}

// Tries a definition on a few stored letters. It changes no case, and the answers are kept for the real run.
import { type Case, currentTumors } from "../cases/case.js";
import { analyse } from "../extraction/letter.js";
import { loadFieldPrompts } from "../extraction/own/prompts.js";
import { type NamedTumor, readField } from "../extraction/own/read-field.js";
import { holding, statementsOf } from "../extraction/own/statements.js";
import { withoutRowStatements } from "../extraction/row-statements.js";
import type { OwnField } from "../fields/own/definition.js";
import { pick } from "../fields/values.js";
import type { LanguageModel } from "../model/language-model.js";
import { provenanceOf } from "../run/provenance.js";
import { askThroughStore } from "../store/answers.js";
import { loadCase } from "../store/cases.js";
import { findAdmitted, readingOf } from "../store/documents.js";
import { beginRun, finishRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { refresh } from "../store/summaries.js";
import type { Reading } from "../text/reading.js";
import type { TrialRow } from "./api-fields.js";

const LETTERS = 10;
/** The others show what the model makes of a letter that seems not to say. */
const MOST_PROMISING = 7;
const SEARCHED = 200;
/** In letters: `Rauch` of `Raucher`. */
const STEM = 5;

export interface TrialLetter {
  found: Case;
  reading: Reading;
  tumors: NamedTumor[];
}

/** Of the latest letters, and mostly those that hold one of the field's words, or else the stem of its label. */
export function lettersToTry(store: Store, field: OwnField): TrialLetter[] {
  refresh(store);
  const sql = `SELECT document_id FROM cases WHERE listed AND NOT failed AND (tumors OR ?) ORDER BY document_id DESC LIMIT ?`;
  const [promising, others]: [TrialLetter[], TrialLetter[]] = [[], []];
  for (const id of store.column<number>(sql, Number(field.of === "patient"), SEARCHED)) {
    if (promising.length >= MOST_PROMISING && promising.length + others.length >= LETTERS) break;
    const found = loadCase(store, id);
    const stored = found && readingOf(store, found.document, found.run);
    if (!found || !stored) continue;
    const letter = analyse(withoutRowStatements(stored));
    const leads = holding(letter, statementsOf(letter), field.words ?? [field.label.slice(0, STEM)]);
    const tumors = currentTumors(found).map(({ values }) => ({ ...values, icd10: values.code?.slice(0, 3) ?? null }));
    const isPromising = leads.length > 0 && promising.length < MOST_PROMISING;
    (isPromising ? promising : others).push({ found, reading: withoutRowStatements(stored), tumors });
  }
  return [...promising, ...others].slice(0, LETTERS);
}

/** Yields each letter's row as it is read. */
export async function* tryField(
  store: Store,
  field: OwnField,
  letters: TrialLetter[],
  { model, ...options }: { model: LanguageModel; prompts: string | undefined; signal: AbortSignal },
): AsyncGenerator<TrialRow> {
  const prompts = await loadFieldPrompts(options.prompts);
  const made = { name: "guided" as const, model, promptHash: prompts.hash, settings: { fields: [field] }, notes: [] };
  const run = beginRun(store, { command: "try-field", inputs: [], provenance: provenanceOf(made) });
  for (const { found, reading, tumors } of letters) {
    const contentId = findAdmitted(store, found.document)?.contentId;
    if (!contentId) continue;
    const ask = askThroughStore(store, run, contentId, model, options.signal);
    const readings = await readField({ letter: analyse(reading), field, prompts, ask }, tumors, {});
    yield {
      ...pick(found, ["id", "file"]),
      readings: readings.map((one, at) => ({ ...one, tumor: (field.of === "tumor" && tumors[at]?.label) || null })),
    };
  }
  finishRun(store, run);
}

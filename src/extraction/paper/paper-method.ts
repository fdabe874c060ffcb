import type { Reason, Warning } from "../../fields/reasons.js";
import type { Findings } from "../../fields/result.js";
import { bareTumor, type Tumor } from "../../fields/tumor.js";
import { hashJson } from "../../files/hash.js";
import { shape } from "../../files/json-shape.js";
import type { LanguageModel } from "../../model/language-model.js";
import { isCategory, isPrimaryCategory } from "../../oncology/icd10.js";
import { diagnosisPassages } from "../../text/passages.js";
import type { Reading } from "../../text/reading.js";
import type { Span } from "../../text/spans.js";
import { readByRules } from "../draft.js";
import { evidenceAt, findWording, wordsInDoubt } from "../evidence.js";
import type { Ask, Method } from "../method.js";
import { partsThatFit } from "../parts.js";
import { openPromptFolder } from "../prompt-folder.js";
import { askFirstDiagnosis, dateBaseline } from "./first-diagnosis.js";
import { mergeByCode } from "./merge.js";
import { parseCode, parseDiagnoses } from "./parsers.js";
import { codeQuestion, type Design, dateQuestions, diagnosesQuestion, loadDesign, MAX_TOKENS } from "./steps.js";
import { chooseChain, type DatePrompt, type Step } from "./variants.js";

export interface PaperOptions {
  datePrompt?: DatePrompt;
  /** A folder of prompts in place of the built-in ones. */
  prompts?: string;
  /** Other prompt designs than the default ones, such as `1:4-gyn`. */
  variants?: string[];
}

type Chain = Record<Step, Design>;

const isLabel = shape<string>({ type: "string", pattern: "\\p{L}" });

/** The prompts are checked first, so that a broken one is refused before a model is opened. */
export async function paperMethod(options: PaperOptions, openModel: () => Promise<LanguageModel>): Promise<Method> {
  const variants = chooseChain(options.variants ?? [], options.datePrompt);
  const folder = await openPromptFolder(options.prompts);
  const load = (step: Step): Promise<Design> => loadDesign(folder, step, variants[step]);
  const chain = { 1: await load(1), 2: await load(2), 3: await load(3) };
  const model = await openModel();
  return {
    name: "paper",
    model,
    promptHash: hashJson(chain),
    settings: { variants: Object.values(variants) },
    notes: folder.notes(),
    read: async (reading, ask) => {
      const passages = diagnosisPassages(reading);
      const parts = await partsThatFit(model, reading.text, passages, (text) => {
        // The longest label that step 1 can give, where each of its tokens is a word.
        const label = "a ".repeat(MAX_TOKENS[1] / 2);
        const dates = dateQuestions(chain[3], `${label} 2000\n${text}`, label).slice(0, 1);
        const later = [codeQuestion(chain[2], text, label), ...dates.map(({ question }) => question)];
        return [diagnosesQuestion(chain[1], text), ...later];
      });
      const warnings: Warning[] = parts.length > passages.length ? ["read-in-parts"] : [];
      const tumors: Tumor[] = [];
      for (const part of parts) {
        const answer = await ask(diagnosesQuestion(chain[1], reading.text.slice(part.start, part.end)));
        const parsed = parseDiagnoses(answer.text);
        if (!parsed) warnings.push(answer.finish === "cut-off" ? "answer-cut-off" : "answer-unusable");
        else if (parsed.hasTumor && !(parsed.labels.length > 0 && parsed.labels.every((label) => isLabel(label)))) {
          warnings.push("answer-unusable");
        }
        for (const label of new Set(parsed?.labels)) {
          if (isLabel(label)) tumors.push(await readTumor(ask, chain, reading, part, label));
        }
      }
      if (tumors.some(({ reasons }) => reasons.includes("answer-cut-off"))) warnings.push("answer-cut-off");
      const isNone = tumors.length === 0 && warnings.every((warning) => warning === "read-in-parts");
      return isNone ? noTumor(reading, warnings) : { tumors: mergeByCode(tumors), setAside: [], warnings };
    },
  };
}

/** The rules only flag it: the answer stays the model's, as in the study. */
function noTumor(reading: Reading, warnings: Warning[]): Findings {
  const seen = readByRules(reading).tumors[0]?.candidate.named;
  return {
    ...{ tumors: [], setAside: [] },
    warnings: seen ? [...warnings, "rules-see-tumor"] : warnings,
    ...wordsInDoubt(reading, [["rules-see-tumor", seen]]),
  };
}

async function readTumor(ask: Ask, chain: Chain, reading: Reading, part: Span, label: string): Promise<Tumor> {
  const text = reading.text.slice(part.start, part.end);
  const wording = findWording(reading.text, part, label);
  const reasons: Reason[] = wording ? [] : ["diagnosis-not-in-text"];

  const answer = await ask(codeQuestion(chain[2], text, label));
  const code = parseCode(answer.text);
  const icd10 = code !== null && isPrimaryCategory(code) ? code : null;
  if (code === null && answer.finish === "cut-off") reasons.push("answer-cut-off");
  else if (icd10 === null) reasons.push(code !== null && isCategory(code) ? "code-not-primary" : "code-invalid");

  const { date, span, reasons: dateReasons } = await askFirstDiagnosis(ask, chain[3], text, label);
  reasons.push(...dateReasons);
  const bare = bareTumor(label.trim(), icd10);
  return {
    ...bare,
    firstDiagnosis: date,
    needsReview: reasons.length > 0,
    reasons: [...new Set(reasons)],
    readings: { rules: null, model: { icd10, firstDiagnosis: date } },
    evidence: {
      ...bare.evidence,
      diagnosis: wording && evidenceAt(reading, wording),
      date: span && evidenceAt(reading, { start: part.start + span.start, end: part.start + span.end }),
    },
    dateBaseline: dateBaseline(text, label),
  };
}

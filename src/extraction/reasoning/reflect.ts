import type { Reason } from "../../fields/reasons.js";
import type { Findings } from "../../fields/result.js";
import type { Tumor } from "../../fields/tumor.js";
import { DocumentError } from "../../files/document-error.js";
import { fillPrompt } from "../../model/prompt-template.js";
import { reportability } from "../../oncology/registry.js";
import { IMPLAUSIBLE_DATE } from "../doubts.js";
import { evidenceAt } from "../evidence.js";
import type { Proposal, TumorCandidate } from "../extractor.js";
import { askDate, askSite, dateOf, type Inquiry } from "../guided/inquiry.js";
import { siteCandidates } from "../guided/sites.js";
import { dateReasons } from "../rules/extractor.js";
import { type Note, STAGE_TOKENS, type StagePrompts, takeNote, toThoughts, withNotes } from "./notes.js";

const [KEEP, REVISE, DROP] = ["beibehalten", "ändern", "verwerfen"];

/**
 * The second look of MSDiagnosis at each flagged tumor. Its verdict is not calibrated, so it never lifts a flag, and a
 * dropped tumor is set aside in a flagged document.
 */
export async function reflect(
  findings: Findings,
  inquiries: Map<TumorCandidate, Inquiry>,
  answers: Proposal[],
  prompts: StagePrompts,
): Promise<Findings> {
  const result: Findings = {
    ...findings,
    tumors: [],
    setAside: [...findings.setAside],
    warnings: [...findings.warnings],
  };
  let waiting = [...inquiries];
  for (const tumor of findings.tumors) {
    const evidence = tumor.evidence.diagnosis;
    const [candidate, inquiry] =
      waiting.find(([{ named }]) => named.start === evidence?.start && named.end === evidence.end) ?? [];
    // Both sides of a paired organ may be named by the same words.
    waiting = waiting.filter(([other]) => other !== candidate);
    if (!tumor.needsReview || !evidence || !candidate || !inquiry) {
      result.tumors.push(tumor);
      continue;
    }
    const notes = await lookAgain(tumor, inquiry, prompts);
    const verdict = notes.find(({ step }) => step === "verdict")?.text ?? KEEP;
    const reasoning = toThoughts(notes);
    if (verdict === DROP) {
      result.setAside.push({
        label: tumor.label,
        reason: "model-rejected",
        evidence,
        readings: tumor.readings.rules ? { ...tumor.readings, model: null } : tumor.readings,
        reasoning,
      });
      result.warnings.push("tumor-disputed");
    } else if (verdict === REVISE) {
      const first = answers.find((answer) => answer.tumor === candidate && answer.field === "icd10");
      result.tumors.push({ ...(await revise(tumor, candidate, first?.value, inquiry, notes)), reasoning });
    } else if (verdict === KEEP) result.tumors.push({ ...tumor, reasoning });
    else throw new DocumentError("The model gave an answer outside its choices. Use another model, or --method rules.");
  }
  return result;
}

async function lookAgain(
  tumor: Tumor,
  inquiry: Inquiry,
  { expectation, check, verdict }: StagePrompts,
): Promise<Note[]> {
  const interview = { ...inquiry.interview, ask: inquiry.ask };
  const stated = `${tumor.icd10}, Erstdiagnose ${tumor.evidence.date?.text ?? "unbekannt"}`;
  const values = { "DIAGNOSIS-LABEL": tumor.label, CANDIDATES: stated };
  const notes = [...inquiry.notes];
  if (expectation) {
    // Without the letter, or the model would expect just what stands in it.
    const { messages } = fillPrompt(expectation, values);
    const { text } = await interview.ask({
      messages,
      constraint: { kind: "free" },
      maxTokens: STAGE_TOKENS.expectation,
    });
    notes.push({ step: "expectation", question: messages[0]?.content ?? "", text: text.trim() });
  }
  if (check) notes.push(await takeNote(interview, notes, { step: "check", template: check, values }));
  if (verdict) {
    const constraint = { kind: "choice" as const, choices: [KEEP, REVISE, DROP] };
    notes.push(await takeNote(interview, notes, { step: "verdict", template: verdict, values, constraint }));
  }
  return notes;
}

/** Steps 2 and 3 once more, with all the notes. */
async function revise(
  tumor: Tumor,
  candidate: TumorCandidate,
  firstCode: string | null | undefined,
  inquiry: Inquiry,
  notes: Note[],
): Promise<Tumor> {
  const { reading } = inquiry.letter;
  const again = { ...inquiry, interview: { ...inquiry.interview, ask: withNotes(inquiry.ask, notes) } };
  const codes = [tumor.icd10 ?? "", firstCode ?? "", ...candidate.alternatives];
  const code = await askSite(again, candidate, tumor.label, siteCandidates(reading.text, candidate.named, codes));
  const date = await askDate(again, candidate, tumor.label, dateOf(tumor));
  const firstDiagnosis = date ? date.value : tumor.firstDiagnosis;
  const revised = { ...tumor, readings: { ...tumor.readings, model: { icd10: code.value, firstDiagnosis } } };
  const reasons = new Set<Reason>(tumor.reasons);
  if (code.value !== tumor.icd10) {
    Object.assign(revised, {
      icd10: code.value,
      icd10Full: null,
      reportable: reportability(code.value),
      confidence: null,
    });
    reasons.add("revised");
  }
  if (firstDiagnosis !== tumor.firstDiagnosis) {
    const span = date?.evidence ?? null;
    const evidence = { ...tumor.evidence, date: span && evidenceAt(reading, span) };
    Object.assign(revised, { firstDiagnosis, evidence, confidence: null });
    for (const reason of IMPLAUSIBLE_DATE) reasons.delete(reason);
    for (const reason of firstDiagnosis ? dateReasons(reading, candidate.mentions, firstDiagnosis) : [])
      reasons.add(reason);
    reasons.add("revised");
  }
  return { ...revised, reasons: [...reasons] };
}

// A model's look at what the rules are not sure of. What a list names plainly is not asked about.
import { sum } from "d3-array";
import { DocumentError } from "../../files/document-error.js";
import { aboutText, fillPart, type Placeholder, type PromptTemplate } from "../../model/prompt-template.js";
import type { Ask } from "../method.js";
import { loadPart, openPromptFolder } from "../prompt-folder.js";
import type { Candidate } from "./candidates.js";
import { type Coded, type DiagnosisCatalog, isDisease } from "./catalog.js";
import { resembling } from "./wordings.js";

export type ComorbidityPrompts = Record<"passage" | "status" | "code", PromptTemplate>;

/** The first says that the patient has or had it. */
const STATUSES = ["Diagnose des Patienten", "Verneint", "Nur vermutet", "Betrifft Angehörige", "Keine Krankheit"];
const AFFIRMS = new Map(STATUSES.map((status, at) => [status, at === 0]));
const CONTROL_WORDING = "Gürtelrose";
const CONTROLS = [
  [`Am Tag 3 kam es zu einer ${CONTROL_WORDING}.`, true],
  [`Eine ${CONTROL_WORDING} lag nicht vor.`, false],
] as const;
const NONE = "Nichts davon";
const MOST_CODES = 6;
/** The chance from which a model's answer changes the result. A less certain dissent only flags it. */
const FIRM = 0.8;
/** In characters: what is shown on either side of the words, and of a title. */
const [AROUND, LONGEST_TITLE] = [300, 120];
const MAX_TOKENS = 96;

export async function loadComorbidityPrompts(own: string | undefined): Promise<ComorbidityPrompts> {
  const folder = await openPromptFolder(own);
  const frame = "guided/comorbidity.txt";
  const required: Placeholder[] = ["DIAGNOSIS-LABEL", "CANDIDATES"];
  return {
    passage: await folder.load(frame, { required: ["SNIPPET-TEXT"] }),
    status: await loadPart(folder, "guided/comorbidity-status.txt", { required }, frame),
    code: await loadPart(folder, "guided/comorbidity-code.txt", { required }, frame),
  };
}

type Subject = Record<"passage" | "wording", string>;

export interface Interview {
  text: string;
  catalog: DiagnosisCatalog;
  prompts: ComorbidityPrompts;
  ask: Ask;
}

/** Where the model gives no usable answer, the rules' reading stays, with its flags. */
export async function withModelsView(candidate: Candidate, interview: Interview): Promise<Candidate> {
  const judged = await judge(candidate, interview);
  const isChanged = judged.stands !== candidate.stands || judged.coded !== candidate.coded;
  return isChanged && !(await passesControls(interview)) ? follow(candidate, false, false) : judged;
}

/** A model that cannot read German gives one answer to everything, and would drop all that it is asked about. */
async function passesControls(interview: Interview): Promise<boolean> {
  for (const [passage, isAffirmed] of CONTROLS) {
    const answer = await choose(interview, { passage, wording: CONTROL_WORDING }, "status", AFFIRMS);
    if (answer?.value !== isAffirmed || !answer.isFirm) return false;
  }
  return true;
}

async function judge(candidate: Candidate, interview: Interview): Promise<Candidate> {
  const { reasons } = candidate;
  let judged = candidate;
  if (reasons.includes("comorbidity-code-uncertain")) judged = await withCode(judged, interview);
  const isOpen = reasons.includes("comorbidity-in-passing") || reasons.includes("comorbidity-doubtful");
  if (!isOpen || (judged !== candidate && !judged.stands)) return judged;
  const answer = await choose(interview, subjectOf(interview.text, candidate), "status", AFFIRMS);
  return answer ? follow(judged, answer.value, answer.isFirm) : judged;
}

function follow(candidate: Candidate, affirms: boolean, isFirm: boolean): Candidate {
  if (affirms === candidate.stands) return candidate;
  const reason = affirms ? "comorbidity-model-only" : "comorbidity-disputed";
  return { ...candidate, stands: isFirm ? affirms : candidate.stands, reasons: [...candidate.reasons, reason] };
}

async function withCode(candidate: Candidate, interview: Interview): Promise<Candidate> {
  const { text, catalog } = interview;
  const others = resembling(catalog, text.slice(candidate.start, candidate.end))
    .filter(({ code }) => isDisease(code) && !code.startsWith(candidate.coded.icd10))
    .flatMap(({ code }) => catalog.resolve(code) ?? []);
  // In the catalogue's order, so that the rules' favourite does not always come first.
  const offered = [candidate.coded, ...others].slice(0, MOST_CODES).sort((a, b) => a.icd10.localeCompare(b.icd10));
  const options = new Map<string, Coded | null>(
    offered.map((coded) => [(coded.title || coded.icd10).replace(/\s+/g, " ").slice(0, LONGEST_TITLE).trim(), coded]),
  );
  const answer = await choose(interview, subjectOf(text, candidate), "code", options.set(NONE, null));
  if (!answer) return candidate;
  const { value: coded, isFirm } = answer;
  if (coded && !candidate.stands) return follow({ ...candidate, coded }, true, isFirm);
  if (coded === candidate.coded) return candidate;
  if (!coded) return follow(candidate, false, isFirm);
  return { ...follow(candidate, false, false), ...(isFirm && { coded }) };
}

async function choose<Value>(
  { prompts, ask }: Interview,
  { passage, wording }: Subject,
  name: "status" | "code",
  options: Map<string, Value>,
): Promise<{ value: Value; isFirm: boolean } | null> {
  const choices = [...options.keys()];
  const values = {
    "DIAGNOSIS-LABEL": wording,
    CANDIDATES: choices.join(name === "code" ? "\n" : "; "),
  };
  const question = fillPart(prompts[name], values);
  try {
    const answer = await ask({
      ...aboutText(prompts.passage, passage, question),
      ...{ constraint: { kind: "choice", choices }, maxTokens: MAX_TOKENS, withoutExamples: true },
    });
    const value = options.get(answer.text.trim());
    if (value === undefined) return null;
    const agreeing = Object.entries(answer.probabilities ?? {}).filter(([choice]) => options.get(choice) === value);
    return { value, isFirm: agreeing.length === 0 || sum(agreeing, ([, chance]) => chance) >= FIRM };
  } catch (error) {
    if (error instanceof DocumentError) return null;
    throw error;
  }
}

/** Its sentence, under the heading of its section. */
function subjectOf(text: string, { start, end, sentence }: Candidate): Subject {
  const from = Math.max(sentence.start, start - AROUND);
  const heading = sentence.section?.heading;
  const above = heading && heading.end <= from ? `${text.slice(heading.start, heading.end)}\n` : "";
  const passage = above + text.slice(from, Math.min(sentence.end, end + AROUND));
  return { passage, wording: text.slice(start, end).replace(/\s+/g, " ") };
}

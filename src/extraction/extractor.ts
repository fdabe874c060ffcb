import type { Reason } from "../fields/reasons.js";
import type { Findings } from "../fields/result.js";
import type { MemorySource, Thought } from "../fields/tumor.js";
import type { DetailKey } from "../fields/values.js";
import type { Span } from "../text/spans.js";
import type { Letter } from "./letter.js";
import type { Ask } from "./method.js";

/** Reads a letter and proposes values. It sees the earlier proposals, so that a costly one asks only what is open. */
export type Extractor = (letter: Letter, earlier: Proposals, ask: Ask) => Proposals | Promise<Proposals>;

export type ExtractorName = "rules" | "model";

/** What an extractor takes for a tumor. All proposals about the same tumor share this object. */
export interface TumorCandidate {
  foundBy: ExtractorName;
  /** The wording that names it best. */
  named: Span;
  /** Every wording of it, in text order. */
  mentions: Span[];
  /** Other three-character codes worth considering. */
  alternatives: string[];
  /** What the extractor that found it is unsure of. */
  doubts: Reason[];
  /** The words that a doubt is about, where those are not the tumor's name. */
  inDoubt?: Partial<Record<Reason, Span>>;
  /** The words that call it a second primary tumor. */
  second?: Span | undefined;
  /** An earlier extractor has seen these words, and set them aside. */
  isSetAside?: boolean;
  learntFrom?: MemorySource | undefined;
}

/** The keys of a result's tumor that are read from the letter. */
export type ProposedKey = "label" | "icd10" | "icd10Full" | "firstDiagnosis" | "side" | DetailKey;

export interface Proposal {
  tumor: TumorCandidate;
  field: ProposedKey;
  /** Null says that there is none. A null `label` says that this is no tumor of the patient. */
  value: string | null;
  evidence: Span | null;
  by: ExtractorName;
  /** The extractor's own chance that it is right, where it gives one. */
  chance: number | null;
  /** The extractor was shown this value first, so its agreement counts for less. */
  isPrompted?: boolean;
}

export interface Proposals extends Pick<Findings, "setAside" | "warnings" | "inDoubt"> {
  values: Proposal[];
  /** What a model wrote before it answered about each tumor. */
  reasoning?: Map<TumorCandidate, Thought[]>;
  /** Lets the extractor look again at what was settled. */
  secondLook?(findings: Findings): Promise<Findings>;
}

export const NO_PROPOSALS: Proposals = { values: [], setAside: [], warnings: [] };

/** Proposals for the values that are given, each with its evidence. */
export function propose(
  tumor: TumorCandidate,
  by: ExtractorName,
  values: Partial<Record<ProposedKey, (Partial<Span> & { value: string | null }) | null | undefined>>,
): Proposal[] {
  return (Object.keys(values) as ProposedKey[]).map((field) => {
    const { value = null, start, end } = values[field] ?? {};
    const evidence = start === undefined || end === undefined ? null : { start, end };
    return { tumor, field, value, evidence, by, chance: null };
  });
}

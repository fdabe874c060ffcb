// Reads a letter's events: find, assert, link, and flag by the chance.
import { type DocumentEvent, type EventKind, kindOf } from "../../fields/events/event.js";
import type { EventReason } from "../../fields/reasons.js";
import type { Tumor } from "../../fields/tumor.js";
import { isLegible } from "../../text/reading.js";
import { evidenceAt } from "../evidence.js";
import type { Proposal } from "../extractor.js";
import type { Letter } from "../letter.js";
import { shippedScorer } from "../rules/scorer.js";
import { valuesOf } from "./anchor.js";
import type { Candidate, Occurrence } from "./candidate.js";
import { candidatesOf } from "./candidates.js";
import { type Chronicle, chronicleOf } from "./chronicle.js";
import { namesOf } from "./link-tumor.js";
import { dateOf, endOf, toOccurrences } from "./occurrences.js";
import type { EventScorer } from "./questions.js";
import { isTiedToTumor } from "./tumor-tie.js";
import { readValues } from "./values/read-values.js";

/** A kind can take its date from those before it, as a pTNM does from the operation. */
// biome-ignore format: a list
const ORDER: EventKind[] = [
  "operation", "radiotherapy", "systemic-therapy", "histology", "stage", "metastasis", "course", "board", "death",
];
/** A choice whose chance is lower is flagged. */
const SURE = { event: 0.8, date: 0.75, tumor: 0.75 };

/** A death or a metastasis is sure of its date only from its own sentence, its report, or the diagnosis. */
const SURE_SOURCE = /in the (?:clause|sentence)$|^the (?:report's day|diagnosis)$/;

export interface EventOptions {
  /** What the extractors proposed about the tumors. It tells which wordings name each. */
  proposals?: Proposal[];
  /** In place of the shipped weights, to fit new ones. */
  scorer?: EventScorer;
}

/** In text order. `tumors` are the result's. */
export function readEvents(letter: Letter, tumors: Tumor[], options: EventOptions = {}): DocumentEvent[] {
  const { proposals = [], scorer = shippedScorer } = options;
  const chronicle = chronicleOf(letter, tumors, namesOf(tumors, proposals), scorer);
  const occurrences: Occurrence[] = [];
  const earlier: Candidate[] = [];
  for (const kind of ORDER) {
    for (const occurrence of toOccurrences(candidatesOf(chronicle, kind, earlier))) {
      occurrences.push(occurrence);
      earlier.push({ ...occurrence[0], date: dateOf(occurrence), until: endOf(occurrence) });
    }
  }
  return occurrences
    .map((occurrence) => toEvent(chronicle, occurrence, occurrences))
    .sort((a, b) => a.evidence.event.start - b.evidence.event.start);
}

function toEvent(chronicle: Chronicle, occurrence: Occurrence, all: Occurrence[]): DocumentEvent {
  const { reading } = chronicle.letter;
  const [{ kind, tumor }] = occurrence;
  const [date, end] = [dateOf(occurrence), endOf(occurrence)];
  const chance = Math.max(...occurrence.map((one) => one.chance));
  const { named, stated } = readValues(chronicle, occurrence, all);
  const doubtful = Object.entries(stated).flatMap(([key, one]) =>
    one.isDoubtful || !isLegible(reading, one) ? key : [],
  );
  const isUnsure = (one: typeof end): boolean =>
    one !== undefined && one.value !== null && (one.chance < SURE.date || !isLegible(reading, one.evidence ?? named));
  const isVital = kind === "death" || kind === "metastasis";
  const isVague = (kind === "metastasis" && !stated.site) || !occurrence.some((one) => isTiedToTumor(chronicle, one));
  const isFarFetched = isVital
    ? !SURE_SOURCE.test(date.source)
    : date.source.endsWith("in the document") && chronicle.head.subject === "letter" && kindOf(kind).hasEnd;
  const raised: Partial<Record<EventReason, boolean>> = {
    "event-doubtful":
      chance < SURE.event ||
      isVague ||
      (isVital && occurrence.every(({ isWeak }) => isWeak)) ||
      !isLegible(reading, named),
    "event-undated": date.value === null && !end,
    "event-date-doubtful": isUnsure(date) || isUnsure(end) || (date.value !== null && isFarFetched),
    "event-value-doubtful": doubtful.length > 0,
    "event-tumor-doubtful": tumor.chance < SURE.tumor,
  };
  const reasons = (Object.keys(raised) as EventReason[]).filter((reason) => raised[reason]);
  const spans = Object.entries({ date: date.evidence, end: end?.evidence, ...stated });
  return {
    ...{ kind, tumor: tumor.index, date: date.value, end: end?.value ?? null, values: valuesOf(stated) },
    ...{ confidence: Number(chance.toFixed(3)), needsReview: reasons.length > 0, reasons, doubtful },
    evidence: {
      event: evidenceAt(reading, named),
      ...Object.fromEntries(spans.flatMap(([key, span]) => (span ? [[key, evidenceAt(reading, span)]] : []))),
    },
  };
}

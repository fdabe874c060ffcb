// Asks the model about the events that the rules doubt, and about the sentences in which they found none.
import type { DocumentEvent } from "../../../fields/events/event.js";
import type { EventReason } from "../../../fields/reasons.js";
import type { Tumor } from "../../../fields/tumor.js";
import { areCompatible } from "../../../text/partial-date.js";
import type { Span } from "../../../text/spans.js";
import { type Calibration, type EventStep, isSure, isWorthAsking, type Situation } from "../../calibration.js";
import { valuesOf } from "../../events/anchor.js";
import { type Chronicle, chronicleOf } from "../../events/chronicle.js";
import { linkTumor, namesOf } from "../../events/link-tumor.js";
import { evidenceAt } from "../../evidence.js";
import type { Proposal } from "../../extractor.js";
import type { Letter } from "../../letter.js";
import type { Ask } from "../../method.js";
import { shippedScorer } from "../../rules/scorer.js";
import type { Excerpt } from "../excerpt.js";
import type { Chosen, DateOption } from "../questions.js";
import { kindOf } from "../text-kind.js";
import { findLeads, isAmong, isGrave, type Lead, SIGN } from "./leads.js";
import { datesShown, eventPassage } from "./passages.js";
import type { EventPrompts } from "./prompts.js";
import { chooseEventDate, chooseKind, confirmEvent, type EventInterview } from "./questions.js";

/** What the rules have read in a letter. */
export interface RulesReading {
  letter: Letter;
  tumors: Tumor[];
  events: DocumentEvent[];
  proposals: Proposal[];
}

export type Answered<Value> = Chosen<Value> & { situation: Situation };

/** What the model says of an event of the rules, or of one that it alone has found. Null where it has not answered. */
export interface Opinion {
  event: DocumentEvent;
  happened: Answered<boolean> | null;
  date: Answered<DateOption | null> | null;
}

interface Inquiry {
  chronicle: Chronicle;
  prompts: EventPrompts;
  calibration: Calibration;
  ask: Ask;
}

/** For one document. A doubted event takes two questions at most, and a lead three. */
const MOST = { doubted: 6, leads: 3 };

export async function askAboutEvents(
  { letter, tumors, events, proposals }: RulesReading,
  prompts: EventPrompts,
  calibration: Calibration,
  ask: Ask,
): Promise<Opinion[]> {
  const chronicle = chronicleOf(letter, tumors, namesOf(tumors, proposals), shippedScorer);
  const inquiry = { chronicle, prompts, calibration, ask };
  const doubted = events
    .filter((event) => isPresenceOpen(inquiry, event) || isDateOpen(inquiry, event))
    .sort((a, b) => Number(isGrave(b.kind)) - Number(isGrave(a.kind)) || (a.confidence ?? 0) - (b.confidence ?? 0));
  const opinions: Opinion[] = [];
  for (const event of doubted.slice(0, MOST.doubted)) opinions.push(await askAboutDoubted(inquiry, event));

  const leads = findLeads(chronicle, events).filter((lead) => isWorthAsking(calibration, aloneIn(inquiry, lead)));
  const found = [...events];
  for (const lead of leads.slice(0, MOST.leads)) {
    const opinion = await askAboutLead(inquiry, lead, found);
    if (!opinion) continue;
    opinions.push(opinion);
    found.push(opinion.event);
  }
  return opinions;
}

type Asked = Omit<Situation, "modelSure">;

function asked({ chronicle }: Inquiry, step: EventStep, relation: Asked["relation"], rulesUnsure = true): Asked {
  return { kind: kindOf(chronicle.letter), step, relation, rulesUnsure };
}

/** As for a tumor, the rules count as unsure of words that they have never weighed. */
const aloneIn = (inquiry: Inquiry, { anchor }: Lead): Asked => asked(inquiry, "event", "alone", anchor.form === SIGN);

function answered<Value>(chosen: Chosen<Value>, question: Asked): Answered<Value> {
  return { ...chosen, situation: { ...question, modelSure: isSure(chosen.probability) } };
}

function isPresenceOpen(inquiry: Inquiry, { reasons }: DocumentEvent): boolean {
  return reasons.includes("event-doubtful") && isWorthAsking(inquiry.calibration, asked(inquiry, "event", "dissents"));
}

function isDateOpen(inquiry: Inquiry, { reasons, date }: DocumentEvent): boolean {
  const isDoubted = reasons.includes(date === null ? "event-undated" : "event-date-doubtful");
  return isDoubted && isWorthAsking(inquiry.calibration, asked(inquiry, "event-date", date ? "dissents" : "alone"));
}

function interviewOn({ chronicle, prompts, ask }: Inquiry, passage: Excerpt, { start, end }: Span): EventInterview {
  return { ask, prompts, passage: passage.text, wording: chronicle.text.slice(start, end).replace(/\s+/g, " ") };
}

async function askAboutDoubted(inquiry: Inquiry, event: DocumentEvent): Promise<Opinion> {
  const { chronicle } = inquiry;
  const { event: named, date: dated } = event.evidence;
  const asksDate = isDateOpen(inquiry, event);
  const passage = eventPassage(chronicle, named, asksDate ? dated : undefined);
  const interview = interviewOn(inquiry, passage, named);
  const confirmed = isPresenceOpen(inquiry, event) ? await confirmEvent(interview, event) : null;
  const happened =
    confirmed && answered(confirmed, asked(inquiry, "event", confirmed.value ? "agrees-prompted" : "dissents"));
  if (!asksDate || happened?.value === false) return { event, happened, date: null };

  const known = event.date && dated ? { start: dated.start, end: dated.end, value: event.date } : undefined;
  // An event has not happened after its own end, or after its document was written.
  const latest = event.end ?? chronicle.head.day?.value;
  const possible = chronicle.times.filter(({ value }) => !latest || value.slice(0, latest.length) <= latest);
  const dates = datesShown(chronicle.text, passage, named, possible, known);
  // A model that cannot see the rules' date cannot dispute it.
  const canChoose = event.date === null ? dates.length > 0 : dates.some(({ value }) => value === event.date);
  const chosen = canChoose ? await chooseEventDate(interview, event, dates) : null;
  if (!chosen) return { event, happened, date: null };
  const agrees =
    chosen.value && event.date ? areCompatible(chosen.value.value, event.date) : !chosen.value && !event.date;
  const relation = agrees ? "agrees" : event.date === null ? "alone" : "dissents";
  return { event, happened, date: answered(chosen, asked(inquiry, "event-date", relation)) };
}

/** Null unless the model finds an event that is not among those `found`. */
async function askAboutLead(inquiry: Inquiry, lead: Lead, found: DocumentEvent[]): Promise<Opinion | null> {
  const { chronicle } = inquiry;
  const { anchor, times } = lead;
  const passage = eventPassage(chronicle, anchor);
  const interview = interviewOn(inquiry, passage, anchor);
  const kind = (await chooseKind(interview))?.value;
  if (!kind) return null;
  const stated = kind === anchor.kind ? anchor.stated : {};
  const subject = { kind, values: valuesOf(stated) };
  const dates = datesShown(chronicle.text, passage, anchor, times);
  const isFound = (date: DateOption | undefined): boolean =>
    isGrave(kind) || date ? isAmong(found, { ...subject, date: date?.value ?? null }) : true;
  if (isFound(undefined) && dates.every(isFound)) return null;
  // Offered kinds, a model tends to pick one even for a plan. Asked about that one alone, it says so.
  const confirmed = await confirmEvent(interview, subject);
  if (!confirmed?.value) return null;
  const date = dates.length > 1 ? ((await chooseEventDate(interview, subject, dates))?.value ?? undefined) : dates[0];
  if (isFound(date)) return null;

  const doubtful = Object.keys(stated);
  const reasons: EventReason[] = ["event-doubtful", "event-model-only", date ? "event-date-doubtful" : "event-undated"];
  const tumor = linkTumor(chronicle, { ...anchor, kind }, date?.value ?? null);
  if (doubtful.length > 0) reasons.push("event-value-doubtful");
  if (kind !== "death" && chronicle.tumors.length > 1) reasons.push("event-tumor-doubtful");
  const quote = (span: Span) => evidenceAt(chronicle.letter.reading, span);
  const quotes = Object.entries({ ...(date && { date }), ...stated }).map(([key, span]) => [key, quote(span)]);
  const event: DocumentEvent = {
    ...{ kind, tumor: tumor.index, date: date?.value ?? null, end: null, values: subject.values },
    ...{ confidence: null, needsReview: true, reasons, doubtful },
    evidence: { event: quote(anchor), ...Object.fromEntries(quotes) },
  };
  return { event, happened: answered(confirmed, aloneIn(inquiry, lead)), date: null };
}

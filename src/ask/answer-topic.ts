// Answers one question of a tumor's history. Patterns find the passages, and the model checks them.
import { greatest, groups } from "d3-array";
import { sideOf, subsiteOf, subsitesDiffer, toCoding } from "../cases/likeness.js";
import type { AssertedMention } from "../extraction/letter.js";
import { isOfPatient } from "../extraction/rules/neighbours.js";
import { sideOf as statedSide } from "../extraction/rules/sides.js";
import { formulasDiffer, stagesIn } from "../fields/stages.js";
import { fieldOf } from "../fields/values.js";
import { isCancer } from "../oncology/registry.js";
import { shareOrgan } from "../oncology/registry-organs.js";
import { areCompatible } from "../text/partial-date.js";
import { lastFrom, overlap, type Span, type Stated } from "../text/spans.js";
import { LIKELY } from "./answer.js";
import { chanceOfAnswer, chooseOption, type Reader } from "./reader.js";
import {
  type Passage,
  type RecordDocument,
  type RecordText,
  type Statement,
  textOf,
  toQuote,
  unreadIn,
} from "./record.js";
import type { FieldProposal, Turn } from "./reply.js";
import { passagesFor, take } from "./search.js";
import { anyWording } from "./search-terms.js";
import type { Subject, Topic } from "./topics.js";

/** A batch of passages is read only while nothing has been found. */
const [BATCH, MOST_BATCHES] = [4, 4];

/** `others` are the patient's other tumors. */
export async function answerTopic(
  reader: Reader,
  record: RecordText,
  topic: Topic,
  subject: Subject,
  others: Subject[],
): Promise<Turn> {
  const { values } = subject;
  // The passages of another tumor are left out. Where neither side nor subsite tells two apart, the model has to.
  const hasTwin = others.some((other) => categoryOf(other) === categoryOf(subject));
  const question = hasTwin ? `Zu „${values.label}“: ${topic.question}` : topic.question;
  const written = new Map(record.documents.map((one) => [one, topic.written?.(one.letter, values) ?? []]));
  const writtenIn = (passage: Passage): Stated[] =>
    (written.get(passage.document) ?? []).filter(
      (one) => overlap(one, passage) && !isAboutOther(passage.document, one, subject, others),
    );
  const found: FieldProposal[] = [];
  const left = candidates(record, topic, subject, others, writtenIn).map((tier) => passagesFor(tier));
  for (let batches = 0; batches < MOST_BATCHES && found.length === 0 && left[0]; ) {
    const batch = take(left[0], BATCH);
    if (batch.length > 0) batches++;
    else left.shift();
    for (const passage of batch) {
      if ((await chanceOfAnswer(reader, passage, question)) < LIKELY) continue;
      const kinds = byKind(writtenIn(passage), topic);
      for (const ofKind of kinds.length > 0 ? kinds : [[]]) {
        const read = await readValue(reader, passage, question, topic, ofKind);
        if (read) found.push({ field: topic.field, value: read.value, quote: toQuote(passage, read.words) });
      }
    }
  }
  const rivals = byKind(found, topic).map((ofKind) => distinct(ofKind, topic));
  const proposals = rivals.flat();
  const unreached = found.length > 0 ? [] : left.flatMap((passages) => take(passages, BATCH * MOST_BATCHES));
  const unread = [...record.unread, ...unreadIn(unreached, "not-reached")];
  const missing = unread.length > 0 ? "incomplete" : "not-found";
  const status = rivals.some(({ length }) => length > 1) ? "conflict" : proposals.length > 0 ? "answered" : missing;
  return { topic: topic.name, question, status, proposals, unread };
}

/** Only values of one kind compete: a pTNM and a ypTNM stand side by side. */
function byKind<T extends { value: string }>(all: T[], { field }: Topic): T[][] {
  const kindOf = ({ value }: T): string =>
    fieldOf(field).merge === "staged" ? [...stagesIn(value).keys()].join() : "";
  return groups(all, kindOf).map(([, ofKind]) => ofKind);
}

const categoryOf = ({ values }: Subject): string | undefined => values.code?.slice(0, 3);

/** The statements that can give a value: first those that write it out, and then the rest. Each the likeliest first. */
function candidates(
  record: RecordText,
  topic: Topic,
  subject: Subject,
  others: Subject[],
  writtenIn: (passage: Passage) => Stated[],
): Statement[][] {
  const cues = anyWording(topic.cues);
  // Most dates and sides are those of something else.
  const isCommon = topic.field === "firstDiagnosis" || topic.field === "side";
  const rated = record.documents
    .toSorted((a, b) => timeOf(a.name).localeCompare(timeOf(b.name)))
    .flatMap(({ statements }) => statements.filter(isOfPatient))
    .flatMap((statement) => {
      const { document, folded } = statement;
      const [isWritten, isCued] = [writtenIn(statement).length > 0, cues.test(folded)];
      const isWorded = isCued && topic.worded && !isAboutOther(document, statement, subject, others);
      if (!isWritten && !isWorded) return [];
      const isNamed = document.letter.mentions.some(
        (mention) => overlap(mention, statement) && mention.coding.icd10 === categoryOf(subject),
      );
      const isPlain = isWritten && (isCued || !isCommon);
      return isPlain || isNamed || !isCommon ? { statement, isPlain, score: 2 * Number(isCued) + Number(isNamed) } : [];
    })
    .sort((a, b) => b.score - a.score);
  return [true, false].map((tier) => rated.flatMap(({ statement, isPlain }) => (isPlain === tier ? statement : [])));
}

const timeOf = ({ date }: RecordDocument["name"]): string => date ?? "9";

/** Words belong to the tumor that their document named last, or else to the one that it names first. */
function isAboutOther({ letter }: RecordDocument, words: Span, subject: Subject, others: Subject[]): boolean {
  const known = [subject, ...others].map(categoryOf);
  const named = letter.mentions.filter(
    ({ kind, status, coding }) =>
      kind !== "metastasis" &&
      !coding.doubts.includes("site-unknown") &&
      (known.includes(coding.icd10) || (status === "affirmed" && kind === "entity" && isCancer(coding.icd10))),
  );
  const owner = lastFrom(named, words.end - 1) ?? named[0];
  if (!owner) return false;
  if (owner.coding.icd10 === categoryOf(subject))
    return others.some((other) => categoryOf(other) === categoryOf(subject) && fit(owner, other) > fit(owner, subject));
  // A wording with yet another code means this tumor if that is the only one, or lies in the same organ.
  const isElsewhere = others.length > 0 && !shareOrgan(owner.coding, toCoding(subject.values.code ?? ""));
  return known.includes(owner.coding.icd10) || isElsewhere;
}

/** How well a mention fits one of several tumors in its organ. The side weighs more than the subsite. */
function fit(mention: AssertedMention, { values }: Subject): number {
  const [stated, side] = [statedSide(mention)?.value, sideOf(values)];
  const named = { ...values, code: mention.coding.icd10Full };
  const bySide = !stated || !side || stated === "B" ? 0 : stated === side ? 1 : -1;
  const bySubsite = !subsiteOf(named) || !subsiteOf(values) ? 0 : subsitesDiffer(named, values) ? -1 : 1;
  return 3 * bySide + bySubsite;
}

async function readValue(
  reader: Reader,
  passage: Passage,
  question: string,
  { worded = {} }: Topic,
  written: Stated[],
): Promise<{ value: string; words: Span | null } | undefined> {
  const options: { value: string; words: Span | null; wording: string }[] =
    written.length > 0
      ? written.map(({ value, ...words }) => {
          const wording = textOf({ ...passage, ...words }).replace(/\s+/g, " ");
          return { value, words, wording };
        })
      : Object.entries(worded).map(([wording, value]) => ({ value, words: null, wording }));
  const isClear = options.every(({ value }) => value === options[0]?.value);
  return isClear ? options[0] : chooseOption(reader, passage, question, options);
}

/** One proposal for each value that contradicts the others, merged as the field's declaration says. */
function distinct(found: FieldProposal[], { field }: Topic): FieldProposal[] {
  const { merge } = fieldOf(field);
  if (merge === "earliest")
    return found.toSorted((a, b) => timeOf(a.quote.document).localeCompare(timeOf(b.quote.document))).slice(0, 1);
  if (typeof merge === "object") {
    const best = greatest(found, ({ value }) => -merge.best.indexOf(value));
    return best ? [best] : [];
  }
  const agree = (a: string, b: string): boolean => {
    if (merge === "staged") return !formulasDiffer(a, b);
    return field === "gleason" ? a.endsWith(b) : areCompatible(a, b);
  };
  const kept: FieldProposal[] = [];
  for (const proposal of found.toSorted((a, b) => b.value.length - a.value.length)) {
    if (!kept.some(({ value }) => agree(value, proposal.value))) kept.push(proposal);
  }
  return kept;
}

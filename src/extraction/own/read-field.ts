// From what single statements say of a field to its reading in the document.
import { distinctBy, type OwnField } from "../../fields/own/definition.js";
import type { FieldReason, OwnReading } from "../../fields/own/reading.js";
import type { Tumor } from "../../fields/tumor.js";
import { DocumentError } from "../../files/document-error.js";
import { overlap, type Span } from "../../text/spans.js";
import { isSure } from "../calibration.js";
import { evidenceAt } from "../evidence.js";
import type { Letter } from "../letter.js";
import { definitionHash } from "./definitions.js";
import { findStatements, type Inquiry, type Said, UnusableAnswer, whatIsSaid } from "./inquiry.js";
import type { Statement } from "./statements.js";
import { answerKind, chanceOf, isTrusted, type Trust } from "./trust.js";

/** What a field needs to know of the document's tumors. */
export type NamedTumor = Pick<Tumor, "label" | "icd10"> & { evidence: { diagnosis: Span | null } };

/** One reading for a field of the patient, and one for each tumor for a tumor's. */
export async function readField(inquiry: Inquiry, tumors: NamedTumor[], trust: Trust): Promise<OwnReading[]> {
  const { letter, field } = inquiry;
  const subjects = (field.of === "patient" ? [null] : tumors).map((tumor) => ({ tumor, said: [] as Said[] }));
  const doubts: FieldReason[] = [];
  try {
    for (const statement of subjects.length > 0 ? findStatements(inquiry) : []) {
      const { owners, isCertain } = field.of === "tumor" ? ownersOf(letter, statement, tumors) : ANYBODY;
      for (const { tumor, said } of subjects.filter((one) => !one.tumor || owners.includes(one.tumor))) {
        const one = await whatIsSaid(inquiry, statement, owners.length > 1 ? tumor?.label : undefined);
        said.push(one);
        if (one.value !== null && !isCertain) doubts.push("field-tumor-doubtful");
      }
    }
  } catch (error) {
    // The tumors have been read, so a question that cannot be answered fails only this field.
    if (!(error instanceof DocumentError || error instanceof UnusableAnswer)) throw error;
    return subjects.map(() => toReading(field, { evidence: null }, ["field-unanswered"], {}));
  }
  return subjects.map(({ said }) => settle(letter, field, said, doubts, trust));
}

const ANYBODY = { owners: [] as NamedTumor[], isCertain: true };

/** The tumors that the statement names, or else the one that was last named before it, or else all. */
function ownersOf({ mentions }: Letter, statement: Statement, tumors: NamedTumor[]): typeof ANYBODY {
  if (tumors.length < 2) return { owners: tumors, isCertain: true };
  const own = tumors.flatMap((tumor) => (tumor.evidence.diagnosis ? { ...tumor.evidence.diagnosis, tumor } : []));
  const further = mentions
    .filter((mention) => !own.some((place) => overlap(place, mention)))
    .flatMap(({ start, end, coding }) =>
      tumors.filter(({ icd10 }) => icd10 === coding.icd10).map((tumor) => ({ start, end, tumor })),
    );
  const places = [...own, ...further].filter(({ start }) => start < statement.end).sort((a, b) => a.start - b.start);
  const within = places.filter((place) => overlap(place, statement));
  const named = within.length > 0 ? within : places.filter(({ start }) => start === places.at(-1)?.start);
  const owners = tumors.filter((tumor) => named.length === 0 || named.some((place) => place.tumor === tumor));
  return { owners, isCertain: within.length > 0 && owners.length === 1 };
}

/** Lower than for a value, since one of a letter's many sentences would always fall short of that. */
const CLEARLY_SILENT = 2 / 3;

/**
 * A model also concludes from what merely goes with the matter, such as smoking from a lung cancer. So it must be this
 * sure of a choice where the statement has no word of the question, nor one of the field's `words`.
 */
const WITHOUT_ECHO = 0.95;

/** The surest statement counts, but first one that speaks of the matter in the question's words. */
function settle({ reading }: Letter, field: OwnField, said: Said[], doubts: FieldReason[], trust: Trust): OwnReading {
  const stated = said
    .flatMap(({ value, ...one }) => (value === null ? [] : { ...one, value }))
    .sort((a, b) => Number(b.isEcho) - Number(a.isEcho) || b.probability - a.probability);
  const mayBeConcluded = ({ isEcho, probability }: Said): boolean =>
    field.kind === "choice" && !field.words && !isEcho && probability < WITHOUT_ECHO;
  // Among many sentences, some always get an unsure answer.
  const counting = stated
    .filter((one) => !mayBeConcluded(one))
    .filter((one, at) => at === 0 || isSure(one.probability));
  const quoted = ({ value, span }: (typeof stated)[number]) => ({ value, evidence: evidenceAt(reading, span) });
  const [best, ...others] = distinctBy(field, counting, ({ value }) => value);
  const { ocr, unreadPages, warnings = [] } = reading;
  if (!best) {
    // The answer may stand in what could not be read.
    if (unreadPages.length > 0 || warnings.includes("content-unread"))
      return toReading(field, { evidence: null }, ["field-unread"], {});
    const reasons: (FieldReason | false)[] = [
      (stated.length > 0 || said.some(({ probability }) => probability < CLEARLY_SILENT)) && "field-doubtful",
      Boolean(ocr?.doubtfulPages.length) && "field-ocr-doubtful",
    ];
    const hints = stated.length > 0 && { others: stated.slice(0, 1).map(quoted) };
    return toReading(field, { value: null, evidence: null, ...hints }, [...reasons, ...doubts], trust);
  }
  const reasons: (FieldReason | false)[] = [
    !isSure(best.probability) && "field-doubtful",
    others.length > 0 && "field-conflict",
    best.doubt ?? false,
    Boolean(ocr?.doubts.some((doubt) => overlap(doubt, best.span))) && "field-ocr-doubtful",
  ];
  const found = { ...quoted(best), ...(others.length > 0 && { others: others.map(quoted) }) };
  return toReading(field, found, [...reasons, ...doubts], trust);
}

function toReading(
  field: OwnField,
  { value, ...found }: Pick<OwnReading, "value" | "evidence" | "others">,
  doubts: (FieldReason | false)[],
  trust: Trust,
): OwnReading {
  const reasons = new Set(doubts.filter((doubt) => doubt !== false));
  const counts = reasons.size === 0 ? trust[answerKind(field, { value })] : undefined;
  if (reasons.size === 0 && !isTrusted(counts)) reasons.add("field-uncalibrated");
  return {
    ...{ label: field.label, ...(value !== undefined && { value }), ...(field.unit && { unit: field.unit }), ...found },
    confidence: counts ? Number(chanceOf(counts).toFixed(3)) : null,
    ...{ needsReview: reasons.size > 0, reasons: [...reasons], definition: definitionHash(field) },
  };
}

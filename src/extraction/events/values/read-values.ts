// An event's values: those of its own wordings, those that the scorer links to it, and those that follow from others.
import { greatest, group } from "d3-array";
import { areSameValue, fieldsOf, kindOf } from "../../../fields/events/event.js";
import { topographyOf } from "../../../oncology/icdo.js";
import type { Span } from "../../../text/spans.js";
import { sideIn } from "../../rules/sides.js";
import type { StatedValue } from "../anchor.js";
import type { Candidate, Occurrence } from "../candidate.js";
import { type Chronicle, tokensIn } from "../chronicle.js";
import { therapyTypeOf } from "../find-systemic.js";
import { around, gapBetween, indexIn } from "../layout.js";
import { codeOf } from "../link-tumor.js";
import { vocabulary } from "../vocabulary.js";
import { linkValue } from "./link-value.js";
import { isFirstHand, ownServiceOf } from "./own-service.js";
import { recommendationsOf } from "./recommendations.js";
import type { Statement } from "./statement.js";
import { statementsOf } from "./statements.js";

type Values = Record<string, StatedValue | undefined>;

/** From the form of wording that tells most of an event to the one that tells least. */
const TELLING = ["finding", "organ", "tumor", "named", "single", "general", "sampling", "examination", "verb"];
/** The targets that have a side. */
const PAIRED = /^(?:2\.[145]|3\.[1-4]|4\.[568]|5\.5|6\.(?:3|8|1[0-8])|7\.[23]|9\.(?:[1236]|11))$/;

/** `named` are the words that name the event best. */
export function readValues(
  chronicle: Chronicle,
  occurrence: Occurrence,
  all: Occurrence[],
): { named: Span; stated: Record<string, StatedValue> } {
  const [{ kind, tumor }] = occurrence;
  const diagnosed = chronicle.tumors[tumor.index ?? -1];
  const fields = fieldsOf(kind, diagnosed && codeOf(diagnosed));
  const others = all.filter((other) => other !== occurrence);
  const named =
    TELLING.flatMap((form) => occurrence.filter((one) => one.form === form))[0] ??
    occurrence.find(({ stated }) => !stated.status?.isDoubtful) ??
    occurrence[0];
  const values: Values = { ...ofWordings(occurrence), ...(kind === "systemic-therapy" && drugsOf(occurrence)) };
  for (const [key, statements] of group(statementsOf(chronicle)(kind), (one) => one.key)) {
    const field = fields.find(([name]) => name === key)?.[1];
    const allowed = statements.filter(({ value }) => field?.kind !== "choice" || String(value) in field.choices);
    if (!field || allowed.length === 0) continue;
    values[key] =
      key === "ops"
        ? codesOf(chronicle, occurrence, allowed, others)
        : linkValue(chronicle, occurrence, allowed, others);
  }
  if (kind === "operation" && named.form !== "verb" && named.form !== "bare")
    values.procedure = wordingOf(chronicle, named);
  if (kind === "radiotherapy") values.targetSide = sideOfTarget(chronicle, values.target, occurrence[0]);
  if (kind === "board") values.recommendations = recommendationsOf(chronicle, occurrence);
  if (kind === "histology" && diagnosed?.evidence.diagnosis) {
    const value = topographyOf(codeOf(diagnosed));
    if (value) values.topography ??= { ...diagnosed.evidence.diagnosis, value };
  }
  values.ownService = ownServiceOf(chronicle, occurrence);
  const stated = Object.keys(kindOf(kind).values).flatMap((key) => (values[key] ? [[key, values[key]] as const] : []));
  return { named, stated: Object.fromEntries(stated) };
}

/** Of several wordings the fullest counts, and of several statuses the likeliest that is written out. */
function ofWordings(occurrence: Occurrence): Values {
  const keys = new Set(occurrence.flatMap(({ stated }) => Object.keys(stated)));
  const fullest = greatest(
    occurrence,
    ({ stated }) => String(stated.substances?.value ?? stated.tnm?.value ?? "").length,
  );
  return Object.fromEntries(
    [...keys].map((key) => {
      const stated = [fullest ?? [], occurrence].flat().flatMap((one) => one.stated[key] ?? []);
      const sure = occurrence.flatMap((one) =>
        one.isWeak || one.stated[key]?.isDoubtful ? [] : (one.stated[key] ?? []),
      );
      const best =
        key === "status" ? (sure[0] ?? stated.find(({ isDoubtful }) => !isDoubtful) ?? stated[0]) : stated[0];
      const isDisputed = key === "status" && sure.some(({ value }) => !areSameValue(value, best?.value));
      return [key, best && { ...best, isDoubtful: best.isDoubtful || isDisputed }];
    }),
  );
}

/** The drugs of all its wordings, where none names them all, and the type of therapy that they make. */
function drugsOf(occurrence: Occurrence): Values {
  const lists = occurrence.flatMap(({ stated }) => stated.substances ?? []);
  const value = [...new Set(lists.flatMap((list) => list.value as string[]))].sort((a, b) => a.localeCompare(b, "de"));
  if (lists.length === 0 || lists.some((list) => areSameValue(list.value, value))) return {};
  const span = { start: Math.min(...lists.map(({ start }) => start)), end: Math.max(...lists.map(({ end }) => end)) };
  const type = therapyTypeOf(value.map((name) => vocabulary().typeOfSubstance.get(name) ?? "SO"));
  return { substances: { ...span, value, isDoubtful: true }, therapyType: type ? { ...span, value: type } : undefined };
}

/** Each OPS code is that of the nearest operation, and in an operation's report that of the report's own. */
function codesOf(
  chronicle: Chronicle,
  occurrence: Occurrence,
  codes: Statement[],
  others: Occurrence[],
): StatedValue | undefined {
  const operations = others.filter(([{ kind }]) => kind === "operation");
  const distance = (one: Occurrence, code: Span): number => {
    const isInLine = one.some((anchor) => indexIn(chronicle.lines, anchor) === indexIn(chronicle.lines, code));
    const gap = Math.min(...one.map((anchor) => gapBetween(anchor, code)));
    return isInLine ? gap / 1000 : isFirstHand(chronicle, one) ? 1 : gap;
  };
  const own = codes.filter(
    (code) => distance(occurrence, code) < Math.min(200, ...operations.map((one) => distance(one, code))),
  );
  const [first, last] = [own[0], own.at(-1)];
  return (
    first && last && { start: first.start, end: last.end, value: [...new Set(own.map(({ value }) => String(value)))] }
  );
}

/** The operation's word with the adjectives before it and the side after it. */
function wordingOf(chronicle: Chronicle, anchor: Candidate): StatedValue {
  const { text, clauses } = chronicle;
  const clause = around(clauses, anchor);
  const before =
    /(?:(?<!\p{L})\p{L}{3,}(?:isch|al|är|iv|iert|ent|end|ief|eit|ffen|or)e[nrms]?\s+|(?<!\p{L})\p{L}+-){1,4}$/u.exec(
      text.slice(Math.max(clause.start, anchor.start - 80), anchor.start),
    );
  const [next] = tokensIn(chronicle, { start: anchor.end, end: clause.end });
  const span = { start: anchor.start - (before?.[0].length ?? 0), end: next && sideIn(next) ? next.end : anchor.end };
  return { ...span, value: text.slice(span.start, span.end).replace(/\s+/g, " ") };
}

/** The side that is written beside a paired target, or else that of a tumor in that organ. */
function sideOfTarget(
  chronicle: Chronicle,
  target: StatedValue | undefined,
  { tumor }: Candidate,
): StatedValue | undefined {
  if (!target || !PAIRED.test(String(target.value))) return undefined;
  const [word] = tokensIn(chronicle, around(chronicle.clauses, target))
    .filter((token) => sideIn(token) && gapBetween(token, target) < 25)
    .sort((a, b) => gapBetween(a, target) - gapBetween(b, target));
  const side = sideIn(word);
  if (word && side) return { start: word.start, end: word.end, value: side };
  const diagnosed = chronicle.tumors[tumor.index ?? -1];
  const isPrimary =
    diagnosed &&
    chronicle.termsOf("target").some((term) => term.start === target.start && term.suits?.(codeOf(diagnosed)));
  return isPrimary && diagnosed.side && diagnosed.evidence.side
    ? { ...diagnosed.evidence.side, value: diagnosed.side, isDoubtful: target.isDoubtful }
    : undefined;
}

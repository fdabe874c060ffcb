// Chooses one of an event's values among all that the document states under that key.
import { least } from "d3-array";
import { kindOf } from "../../../fields/events/event.js";
import { partAt } from "../../../text/report.js";
import { overlap, type Span, spanAround } from "../../../text/spans.js";
import { holding, type Option, rank } from "../../rules/scorer.js";
import type { StatedValue } from "../anchor.js";
import { type Candidate, type Occurrence, subjectOf } from "../candidate.js";
import { type Chronicle, termsIn } from "../chronicle.js";
import { around, between, gapBetween, nearest, nearnessOf, within } from "../layout.js";
import { dateOf } from "../occurrences.js";
import { signsFor } from "../questions.js";
import { isFirstHand } from "./own-service.js";
import type { Statement } from "./statement.js";

/** How many statements on either side of an event's wordings are options. */
const NEAR = 6;
/** In characters. */
const BESIDE = 60;
/** A value whose chance is lower than the first is left out, and one below the second is flagged. */
const [UNLIKELY, SURE] = [0.3, 0.75];

/** `statements` all have one key. `others` are the document's other events. */
export function linkValue(
  chronicle: Chronicle,
  occurrence: Occurrence,
  statements: Statement[],
  others: Occurrence[],
): StatedValue | undefined {
  const [lead] = occurrence;
  const key = statements[0]?.key ?? "";
  const near = [...new Set(occurrence.slice(0, NEAR).flatMap((one) => nearest(statements, one, NEAR)))].sort(
    (a, b) => a.start - b.start,
  );
  const date = dateOf(occurrence).value;
  // An operation's R status stands beside its stage, and a chemotherapy's intention beside its radiotherapy.
  const isCompanion = (other: Occurrence): boolean =>
    date !== null &&
    key !== "endReason" &&
    other[0].kind !== lead.kind &&
    dateOf(other).value?.slice(0, 7) === date.slice(0, 7);
  const companions = others.filter(isCompanion).flat();
  const rivals = others.filter((other) => key in kindOf(other[0].kind).values && !isCompanion(other)).flat();
  const standing = isFirstHand(chronicle, occurrence)
    ? "at first hand"
    : rivals.length === 0
      ? "the only such event"
      : "one of several";
  const largest = Math.max(...near.map(({ value }) => Number(value)));
  const options = near.map((stated, at) => ({
    stated,
    value: String(stated.value),
    signs: signsFor(
      [key, lead.kind],
      [
        ...stated.signs,
        standing,
        ...signsOfPlace(chronicle, occurrence, stated, rivals),
        ...holding({
          "beside an event of its month": companions.some((one) => gapBetween(one, stated) < BESIDE),
          "the first": at === 0,
          "the last": at === near.length - 1,
          "the largest": typeof stated.value === "number" && stated.value === largest,
        }),
      ],
    ),
  }));
  const none: Option & { stated?: Statement } = { value: null, signs: ["none"] };
  const subject = { ...subjectOf(chronicle, lead), date, key };
  const ranked = rank(chronicle.scorer, "event-value", [none, ...options], subject);
  const best = ranked.find(({ stated }) => stated);
  if (!best?.stated || best.chance < UNLIKELY) return undefined;
  return { ...best.stated, isDoubtful: best.stated.isDoubtful || best.chance < SURE };
}

function signsOfPlace(chronicle: Chronicle, occurrence: Occurrence, stated: Span, rivals: Candidate[]): string[] {
  const { letter, times, clauses, plans } = chronicle;
  const own = least(occurrence, (one) => gapBetween(one, stated)) ?? occurrence[0];
  const rival = least(rivals, (one) => gapBetween(one, stated));
  const nearness = nearnessOf(chronicle, own, stated);
  const rivalsNearness = rival && nearnessOf(chronicle, rival, stated);
  const isRivalNearer = rival !== undefined && gapBetween(rival, stated) < gapBetween(own, stated);
  const gap = between(own, stated);
  const date = dateOf(occurrence).value;
  const [time] = within(times, around(clauses, stated));
  const part = partAt(letter.report, stated.start);
  return [
    `in the ${nearness}`,
    `${stated.start < own.start ? "before" : "after"} in the ${nearness}`,
    ...[15, 60, 250].flatMap((characters) =>
      gap.end - gap.start < characters ? `within ${characters} characters` : [],
    ),
    ...(isRivalNearer
      ? [
          `nearer to an event of ${rival.kind === own.kind ? "its" : "another"} kind`,
          `nearer to another in the ${rivalsNearness}`,
        ]
      : []),
    ...(time && date ? [time.value.slice(0, 7) === date.slice(0, 7) ? "dated alike" : "dated otherwise"] : []),
    ...(part ? [`in the ${part} of a report`] : []),
    ...holding({
      "another event between": rivals.some(
        (one) => one.kind === own.kind && one.start >= gap.start && one.start < gap.end,
      ),
      "in a plan":
        spanAround(plans, stated) !== undefined ||
        termsIn(chronicle, around(clauses, stated), "advice", "plan", "condition").length > 0,
      "in a tumor's name": nearest(letter.mentions, stated, 1).some((mention) => overlap(mention, stated)),
      "in the head": stated.start < chronicle.head.end,
    }),
  ];
}

// Chooses an event's date and end among the times near it, the document's own days, and the dates of other events.
import { sum } from "d3-array";
import { daysApart, type PartialDate } from "../../text/partial-date.js";
import type { Span } from "../../text/spans.js";
import { holding, rank } from "../rules/scorer.js";
import { type Anchor, groupsOf } from "./anchor.js";
import { type Candidate, type LinkedDate, subjectOf } from "./candidate.js";
import { type Chronicle, termsIn } from "./chronicle.js";
import { lineAround } from "./head.js";
import { around, gapBetween, nearest, nearnessOf, within } from "./layout.js";
import { type DateOption, FIRST_STAGING, possibleDates } from "./possible-dates.js";
import { signsFor } from "./questions.js";
import { signsOfTime } from "./time-signs.js";

/** How many times on either side are options. A therapy's end may stand at the foot of a table of cycles. */
const [NEAR, NEAR_END] = [3, 10];

/** The kinds of event from which each kind can take its date. They are read before it. */
const LENDERS: Partial<Record<Anchor["kind"], Anchor["kind"][]>> = {
  "systemic-therapy": ["radiotherapy"],
  histology: ["operation"],
  stage: ["operation", "histology"],
  metastasis: ["stage"],
  course: ["metastasis"],
};

/** `earlier` are the events that have been read so far, each by its best candidate. */
export function linkDate(chronicle: Chronicle, anchor: Anchor, tumor: number | null, earlier: Candidate[]): LinkedDate {
  const { times, ownDay, head, tumors, clauses, sentences } = chronicle;
  const sentence = around(sentences, anchor);
  const context = [
    `in a ${head.subject} document`,
    `wording is ${anchor.form}`,
    ...termsIn(
      chronicle,
      around(clauses, anchor),
      "at-diagnosis",
      "new",
      "earlier",
      "ongoing",
      "change",
      "stop",
      "together",
    ).map(({ role }) => `clause has ${role}`),
    within(times, sentence).length > 0 ? "sentence has a time" : "sentence has no time",
    ...(/^[yr]/.test(String(anchor.stated.tnm?.value)) ? ["a stage after treatment"] : []),
    anchor.start < head.end + 200 ? "near the top" : "further down",
  ];
  const given = (
    source: string,
    value: PartialDate | null,
    evidence: Span | undefined,
    own: string[] = [],
  ): DateOption => ({
    ...{ source, value, evidence },
    signs: [source, ...[...own, ...context].map((sign) => `${source}, ${sign}`)],
  });
  const diagnosed = tumors[tumor ?? -1];
  const diagnosis = diagnosed?.firstDiagnosis ?? null;
  const day = ownDay ?? head.day;
  const examined = times.findLast(({ start, label }) => label === "examination" && start < anchor.start);
  const options = [
    ...nearest(times, anchor, NEAR).map((time) => ({
      value: time.value,
      evidence: time,
      source: `${time.form} in the ${nearnessOf(chronicle, anchor, time)}`,
      signs: signsOfTime(chronicle, anchor, time),
    })),
    // A finding may be what ended a therapy: `12/22-04/23 Niraparib, bei Progress abgesetzt`.
    ...within(times, groupsOf(anchor)[0] === "finding" ? sentence : anchor).flatMap(({ until }) =>
      until ? given("a period's end", until.value, until) : [],
    ),
    ...(day ? [given(ownDay ? "the report's day" : "the letter's day", day.value, day)] : []),
    ...(examined && !ownDay && anchor.kind === "course" ? [given("the visit", examined.value, examined)] : []),
    ...(diagnosed && diagnosis && ["histology", "stage", "metastasis"].includes(anchor.kind)
      ? [
          given("the diagnosis", diagnosis, diagnosed.evidence.date ?? undefined, [
            `named in the ${nearnessOf(chronicle, anchor, diagnosed.evidence.diagnosis ?? anchor)}`,
            day && daysApart(day.value, diagnosis) <= FIRST_STAGING ? "recent" : "long ago",
          ]),
        ]
      : []),
    ...lenders(chronicle, anchor, tumor, earlier).map(({ lender, signs }) =>
      given(`the ${lender.kind}`, lender.date.value, lender.date.evidence, signs),
    ),
  ];
  const isTooEarly = ({ value }: DateOption): boolean =>
    value !== null && diagnosis !== null && value < diagnosis && daysApart(value, diagnosis) > FIRST_STAGING;
  for (const option of options.filter(isTooEarly)) option.signs.push("long before the diagnosis");
  // A tumor's histology or stage is not that of an operation long before it.
  const timely = options.filter((option) => !(isTooEarly(option) && option.source.startsWith("the ")));
  const possible = possibleDates(chronicle, anchor, diagnosed, timely);
  return choose(chronicle, "event-date", anchor, given("none", null, undefined), possible);
}

export function linkEnd(chronicle: Chronicle, anchor: Anchor, date: LinkedDate, earlier: Candidate[]): LinkedDate {
  const { times, sentences, paragraphs, head } = chronicle;
  const period = within(times, lineAround(chronicle.text, anchor)).find((time) => time === date.evidence)?.until;
  if (period) return { ...date, value: period.value, evidence: period };
  if (anchor.stated.therapyType?.value === "SZ" && date.value?.length === 10) return date;
  const paragraph = around(paragraphs, anchor);
  const cuesIn = (span: Span, unit: string): string[] =>
    termsIn(chronicle, span, "stop", "ongoing", "together", "dose").map(({ role, value }) =>
      `${unit} has ${role} ${value}`.trim(),
    );
  const context = [
    `in a ${head.subject} document`,
    date.value === null ? "no start" : "a start",
    ...cuesIn(around(sentences, anchor), "sentence"),
    ...cuesIn({ start: anchor.end, end: paragraph.end }, "paragraph"),
    ...(anchor.form === "single" ? ["takes one day"] : []),
  ];
  const given = (source: string, { value, evidence }: Pick<LinkedDate, "value" | "evidence">): DateOption => ({
    ...{ source, value, evidence },
    signs: [source, ...context.map((sign) => `${source}, ${sign}`)],
  });
  const near = nearest(times, anchor, NEAR_END).filter((time, at, all) => {
    const last = time.until ?? time;
    const isTooEarly =
      date.value !== null && (last === date.evidence || last.value < date.value.slice(0, last.value.length));
    return !isTooEarly && (time.start > anchor.start || (all[at + NEAR]?.start ?? Infinity) > anchor.start);
  });
  const lastOfParagraph = within(near, paragraph).at(-1);
  const options = [
    ...near.map((time) => ({
      value: (time.until ?? time).value,
      evidence: time.until ?? time,
      source: "a time",
      signs: [
        ...signsOfTime(chronicle, anchor, time),
        ...holding({
          "ends the start's period": time === date.evidence,
          "last of the paragraph": time === lastOfParagraph,
        }),
      ],
    })),
    ...(date.value?.length === 10 ? [given("the start", date)] : []),
    ...earlier.flatMap(({ kind, until, date: { value } }) =>
      kind === "radiotherapy" && until?.value && value === date.value ? given("the radiotherapy's end", until) : [],
    ),
  ];
  return choose(chronicle, "event-end", anchor, given("none", { value: null, evidence: undefined }), options);
}

/** The nearest dated events of the kinds that can lend their date. */
function lenders(
  chronicle: Chronicle,
  anchor: Anchor,
  tumor: number | null,
  earlier: Candidate[],
): { lender: Candidate; signs: string[] }[] {
  return (LENDERS[anchor.kind] ?? []).flatMap((kind) => {
    const all = earlier.filter((one) => one.kind === kind && one.date.value !== null);
    const near = all.sort((a, b) => gapBetween(a, anchor) - gapBetween(b, anchor)).slice(0, NEAR);
    return near.map((lender, at) => ({
      lender,
      signs: [
        `in the ${nearnessOf(chronicle, anchor, lender)}`,
        lender.start < anchor.start ? "before" : "after",
        ...holding({
          "the nearest": at === 0,
          "the only": all.length === 1,
          "of another tumor": lender.tumor.index !== tumor,
        }),
      ],
    }));
  });
}

function choose(
  chronicle: Chronicle,
  question: "event-date" | "event-end",
  anchor: Anchor,
  none: DateOption,
  options: DateOption[],
): LinkedDate {
  if (options.length === 0) return { value: null, evidence: undefined, source: "none", chance: 1 };
  const groups = groupsOf(anchor);
  const weighed = (option: DateOption): DateOption => ({ ...option, signs: signsFor(groups, option.signs) });
  const ranked = rank(
    chronicle.scorer,
    question,
    [weighed(none), ...options.map(weighed)],
    subjectOf(chronicle, anchor),
  );
  const inMonthOf = ({ value }: DateOption): number =>
    sum(ranked, (other) => (other.value?.slice(0, 7) === value?.slice(0, 7) ? other.chance : 0));
  const best = ranked.reduce((most, option) => (inMonthOf(option) > inMonthOf(most) ? option : most));
  const topics = best.signs.filter((sign) => /^(?:left is|right is|directly|opens|labelled)/.test(sign));
  return { value: best.value, evidence: best.evidence, source: best.source, topics, chance: inMonthOf(best) };
}

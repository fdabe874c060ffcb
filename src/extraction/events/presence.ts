// The chance that an anchor tells of an event that has happened in the month that it was linked to.
import { isCancer } from "../../oncology/registry.js";
import { daysApart } from "../../text/partial-date.js";
import { partAt } from "../../text/report.js";
import { type Span, spanAround } from "../../text/spans.js";
import { has, isMark } from "../../text/tokens.js";
import { chanceOfYes, holding } from "../rules/scorer.js";
import { groupsOf } from "./anchor.js";
import { type Candidate, subjectOf } from "./candidate.js";
import { type Chronicle, termsIn, tokensIn } from "./chronicle.js";
import { around, indexIn, within } from "./layout.js";
import { codeOf } from "./link-tumor.js";
import { signsFor } from "./questions.js";
import type { EventRole } from "./vocabulary.js";

// biome-ignore format: a word list
const TELLING: EventRole[] = [
  "advice", "plan", "refusal", "condition", "done", "start", "stop", "ongoing", "change", "examination", "new", "earlier",
  "tissue", "benign", "tumor-word", "other-purpose", "histology", "dose",
];

type Unweighed = Omit<Candidate, "chance">;

export function chanceOfEvent(chronicle: Chronicle, candidate: Unweighed): number {
  const { date, until, form, assertion, isWeak } = candidate;
  const signs = [
    "any",
    `wording is ${form}`,
    `in a ${chronicle.head.subject} document`,
    `asserted as ${assertion}`,
    `date is ${date.source}`,
    `wording is ${isWeak ? "weak" : form}, date is ${date.source}`,
    ...(date.topics ?? []).map((topic) => `date's ${topic}`),
    ...[0.5, 0.7, 0.9].flatMap((step) =>
      date.value !== null && date.chance > step ? `date's chance is over ${step}` : [],
    ),
    ...(isWeak ? [`weak wording is ${form}`] : []),
    ...holding({ "weak wording": isWeak, "has an end": Boolean(until?.value) }),
    ...ofWords(chronicle, candidate),
    ...ofTumor(chronicle, candidate),
  ];
  const subject = { ...subjectOf(chronicle, candidate), date: date.value, end: until?.value ?? null };
  return chanceOfYes(chronicle.scorer, "event", signsFor(groupsOf(candidate), signs), subject);
}

function ofWords(chronicle: Chronicle, candidate: Unweighed): string[] {
  const { clauses, sentences, head, letter, plans } = chronicle;
  const [clause, sentence] = [around(clauses, candidate.head), around(sentences, candidate.head)];
  const tokens = tokensIn(chronicle, clause);
  const before = tokens.findLast(
    (token) => token.end <= candidate.start && has(token, "preposition", "link", "known", "verb"),
  );
  const isJustBefore = before && candidate.start - before.end < 25 && !has(before, "verb");
  const tumorsIn = (span: Span): string[] =>
    within(letter.mentions, span).map(({ status, kind }) =>
      status !== "affirmed" ? "a doubted tumor" : kind === "mass" ? "a mass" : "a tumor",
    );
  const next = sentences[indexIn(sentences, candidate.head) + 1];
  const part = partAt(letter.report, candidate.start);
  return [
    ...termsIn(chronicle, clause, ...TELLING).flatMap(({ role, start }) =>
      start === candidate.head.start ? [] : `clause has ${role}`,
    ),
    ...termsIn(
      chronicle,
      sentence,
      "advice",
      "plan",
      "refusal",
      "condition",
      "benign",
      "tumor-word",
      "examination",
      "board",
    ).map(({ role }) => `sentence has ${role}`),
    ...tumorsIn(sentence).map((name) => `sentence has ${name}`),
    ...(next && candidate.kind === "histology"
      ? tumorsIn(around(sentences, next)).map((name) => `next sentence has ${name}`)
      : []),
    ...(isJustBefore ? [`after ${has(before, "known") ? "known" : before.text.toLowerCase()}`] : []),
    ...(candidate.kind === "histology" &&
    tumorsIn({ start: sentence.start, end: next?.end ?? sentence.end }).every((name) => name !== "a tumor")
      ? ["no tumor is named near it"]
      : []),
    ...(part ? [`in the ${part} of a report`] : []),
    ...holding({
      "in the head": candidate.start < head.end,
      "under a plan's label": spanAround(plans, candidate.head) !== undefined,
      "clause has a disease": tokens.some((token) => has(token, "disease")),
      "clause has a denial": tokens.some((token) => has(token, "negation", "not", "denial")),
      "clause has another operation": termsIn(chronicle, clause, "operation").some(({ value }) => value === "other"),
      "is a label": isMark(
        tokens.find(({ start }) => start >= candidate.end),
        ":",
      ),
    }),
  ];
}

function ofTumor({ tumors, head, ownDay }: Chronicle, { date, tumor, suits }: Unweighed): string[] {
  const diagnosis = tumors[tumor.index ?? -1]?.firstDiagnosis;
  const gap = diagnosis && date.value ? daysApart(diagnosis, date.value) : null;
  const isBefore = gap !== null && gap > 0 && String(date.value) < String(diagnosis);
  const hasCancer = tumors.some((one) => isCancer(codeOf(one)));
  return [
    ...(suits && tumors.length > 0
      ? [tumors.some((one) => suits(codeOf(one))) ? "suits a tumor" : "suits no tumor"]
      : []),
    ...holding({
      "document has no cancer": !hasCancer,
      "long before the diagnosis": isBefore && gap > 92,
      "shortly before the diagnosis": isBefore && gap <= 92,
      "about the diagnosis": gap !== null && gap <= 45,
      "long after the diagnosis": gap !== null && !isBefore && gap > 120,
      [`on the day of a ${head.subject} document`]: date.value !== null && date.value === (ownDay ?? head.day)?.value,
      "over a year before the diagnosis": isBefore && gap > 365,
    }),
  ];
}

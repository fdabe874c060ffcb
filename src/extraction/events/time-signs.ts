// The signs by which the scorer tells whether a time is an event's.
import { daysApart } from "../../text/partial-date.js";
import { oncePer } from "../../text/remember.js";
import { overlap, type Span, spanAround } from "../../text/spans.js";
import { has, isMark, isSmallWord, type Token } from "../../text/tokens.js";
import { holding } from "../rules/scorer.js";
import type { Anchor } from "./anchor.js";
import { type Chronicle, termsIn, tokensIn } from "./chronicle.js";
import { around, between, indexIn, nearnessOf, within } from "./layout.js";
import type { Time } from "./times.js";
import type { EventRole } from "./vocabulary.js";

/** Something that a time can belong to. */
interface Topic extends Span {
  name: string;
}

const TOPICS: Partial<Record<EventRole, string>> = {
  ...{ operation: "operation", radiotherapy: "radiotherapy", histology: "histology", board: "board", death: "death" },
  ...{ systemic: "systemic-therapy", substance: "systemic-therapy", regimen: "systemic-therapy" },
  ...{ status: "course", spread: "metastasis", examination: "examination" },
};

const PREPOSITIONS: Record<string, RegExp> = {
  since: /^(?:seit|ab)$/i,
  until: /^bis$/i,
  on: /^(?:am|im)$/i,
  of: /^vo[mn]$/i,
  for: /^für$/i,
};

function topicsIn(chronicle: Chronicle, span: Span): Topic[] {
  const ofToken = (token: Token): string | undefined => {
    if (has(token, "first-diagnosis")) return "diagnosis";
    if (token.kind === "stage") return "stage";
    return token.kind === "mention" ? "tumor" : has(token, "disease") ? "disease" : undefined;
  };
  const terms = within(chronicle.terms, span).flatMap(({ role, value, start, end }) => {
    const name = value === "other" ? "disease" : TOPICS[role];
    return name ? { name, start, end } : [];
  });
  const tokens = tokensIn(chronicle, span).flatMap((token) => {
    const name = ofToken(token);
    return name && !terms.some((term) => overlap(term, token)) ? { name, start: token.start, end: token.end } : [];
  });
  return [...terms, ...tokens].sort((a, b) => a.start - b.start);
}

/** What holds of a time whichever event is asked about, and the nearest topics on its left and right. */
const describe = oncePer((chronicle: Chronicle) =>
  oncePer((time: Time) => {
    const { sentences, clauses, lines, head, times, text } = chronicle;
    const [sentence, whole] = [around(sentences, time), { start: time.start, end: (time.until ?? time).end }];
    const others = within(times, sentence);
    const at = others.indexOf(time);
    const left = topicsIn(chronicle, { start: others[at - 1]?.end ?? sentence.start, end: time.start }).at(-1);
    const right = topicsIn(chronicle, { start: whole.end, end: others[at + 1]?.start ?? sentence.end })[0];
    const words = tokensIn(chronicle, { start: Math.max(sentence.start, time.start - 16), end: time.start });
    const preposition = Object.keys(PREPOSITIONS).find((name) =>
      words.slice(-2).some(({ text }) => PREPOSITIONS[name]?.test(text)),
    );
    const line = around(lines, time);
    const cues = termsIn(chronicle, around(clauses, time), "start", "stop", "plan", "ongoing", "change", "earlier");
    const signs = [
      ...cues.map(({ role }) => `time's clause has ${role}`),
      ...(time.label ? [`labelled ${time.label}`] : []),
      ...(preposition ? [`after ${preposition}`] : []),
      { 4: "a year", 7: "a month" }[time.value.length] ?? "a day",
      ...holding({
        "a period": time.until !== undefined,
        "a relative time": time.form === "relative",
        "in the head": time.start < head.end,
        "after the document's day": head.day !== undefined && time.value > head.day.value,
        "of the last weeks":
          head.day !== undefined && time.value.length > 4 && daysApart(time.value, head.day.value) <= 45,
        "under a plan's label": spanAround(chronicle.plans, time) !== undefined,
        "in a row of cycles":
          /^(?:Z(?:yklus)? ?)?\d\d?(?:-\d\d?)?\.?\s*[|\t :]/.test(text.slice(line.start, line.start + 14)) &&
          time.start > line.start,
      }),
    ];
    return { left, right, signs, whole, opensLine: time.start - line.start <= 4 };
  }),
);

export function signsOfTime(chronicle: Chronicle, anchor: Anchor, time: Time): string[] {
  const { left, right, signs, whole, opensLine } = describe(chronicle)(time);
  const nearness = nearnessOf(chronicle, anchor, time);
  const side = time.start < anchor.start ? "before" : "after";
  const gap = between(anchor, whole);
  const isClose = nearness === "clause" || nearness === "sentence";
  const skipped = Math.min(2, within(chronicle.times, gap).length);
  const nameOf = (topic: Topic | undefined): string =>
    !topic ? "nothing" : overlap(topic, anchor) ? "the event" : topic.name === anchor.kind ? "its kind" : topic.name;
  const isInLine = indexIn(chronicle.lines, anchor) === indexIn(chronicle.lines, time);
  const all = [
    ...signs,
    `in the ${nearness}`,
    `${side} in the ${nearness}`,
    `${side} with ${skipped} times between`,
    `left is ${nameOf(left)}`,
    `right is ${nameOf(right)}`,
    ...(left || right ? [] : [`alone ${side} in the ${isClose ? "sentence" : nearness}`]),
    ...(opensLine ? [isInLine ? "opens the event's line" : `opens another line ${side}`] : []),
  ];
  if (!isClose) {
    const drugs = [anchor.stated.substances?.value ?? []].flat();
    const upToTime = { start: gap.start, end: side === "after" ? around(chronicle.sentences, time).end : gap.end };
    const isOtherDrug = termsIn(chronicle, upToTime, "substance", "regimen").some(
      ({ value }) => !drugs.includes(value),
    );
    return [
      ...all,
      ...holding({ [`the last ${side}, left is ${nameOf(left)}`]: skipped === 0, "another drug between": isOtherDrug }),
    ];
  }
  const tokens = tokensIn(chronicle, gap);
  const depth =
    tokens.filter((token) => isMark(token, "(")).length - tokens.filter((token) => isMark(token, ")")).length;
  return [
    ...all,
    ...topicsIn(chronicle, gap).map(({ name }) => `${name === anchor.kind ? "its kind" : name} between`),
    ...holding({
      [`directly ${side}`]: tokens.every(
        (token) => isSmallWord(token) || (token.kind === "mark" && token.text !== ","),
      ),
      [`a link between, ${side}`]: tokens.some((token) => has(token, "link") && token.text !== "mit"),
      [`an and between, ${side}`]: tokens.some((token) => has(token, "and", "turn")),
      "a sequence between": termsIn(chronicle, gap, "sequence").length > 0,
      "in brackets of its own": side === "before" ? depth < 0 : depth > 0,
      "the sentence's only time": within(chronicle.times, around(chronicle.sentences, anchor)).length === 1,
    }),
  ];
}

// What cannot be an event's date, whatever its signs. The labelled examples are too few to teach the scorer these limits.
import type { Tumor } from "../../fields/tumor.js";
import { daysApart } from "../../text/partial-date.js";
import { overlap, overlapsAny, type Span } from "../../text/spans.js";
import { has, isLowerCase, isMark } from "../../text/tokens.js";
import type { Option } from "../rules/scorer.js";
import type { Anchor } from "./anchor.js";
import type { LinkedDate } from "./candidate.js";
import { type Chronicle, termsIn, tokensIn } from "./chronicle.js";
import { around } from "./layout.js";

export type DateOption = Option & Pick<LinkedDate, "evidence" | "source">;

/** In days after the diagnosis: oBDS counts a metastasis that is found by then as part of it. */
export const FIRST_STAGING = 92;

/** `die operierte Brust`, but not `operierten wir`. */
const BEFORE_NOUN = /(?:iert|ahlt)e[mnrs]? \p{Lu}$/u;
const LOOKS_BACK = /^(?:nach|infolge)$/i;

export function possibleDates(
  chronicle: Chronicle,
  anchor: Anchor,
  tumor: Tumor | undefined,
  options: DateOption[],
): DateOption[] {
  const { head, ownDay, sentences, clauses } = chronicle;
  const { kind, form, isWeak } = anchor;
  const sentence = around(sentences, anchor);
  const day = ownDay ?? head.day;
  const isAt = (span: Span | null | undefined) => (option: DateOption) =>
    Boolean(span && option.evidence && overlap(option.evidence, span));
  const isInSentence = isAt(sentence);
  const isOld = ({ value }: DateOption): boolean =>
    value !== null && daysApart(value, day?.value ?? value) > FIRST_STAGING;
  const isBeside = ({ signs }: DateOption): boolean =>
    signs.some((sign) => /^(?:directly|opens the event)/.test(sign)) &&
    signs.some((sign) => sign.endsWith("is the event"));
  const cues = termsIn(chronicle, around(clauses, anchor), "change", "start").map(({ role }) => role);
  const hasOwnTime =
    kind !== "stage" && options.some((option) => isBeside(option) && !isAt(tumor?.evidence.date)(option));
  // `der Eingriff` points back to an event that is dated elsewhere.
  const pointsBack =
    (kind === "operation" && (form === "bare" || isWeak)) || (kind === "systemic-therapy" && form === "bare");
  const isTreatment = kind === "operation" || kind === "radiotherapy" || kind === "systemic-therapy";
  const isSynchronous = form === "M1" || termsIn(chronicle, sentence, "at-diagnosis").length > 0;
  const limits: [applies: boolean, excludes: (option: DateOption) => boolean][] = [
    // The day on which a report was written is not that of what it reports on.
    [ownDay !== undefined && ownDay.start !== head.day?.start, isAt(head.day)],
    // Radiologists and boards only recall treatments.
    [
      isTreatment && (head.subject === "imaging" || head.subject === "board"),
      (option) => isAt(ownDay)(option) && !isInSentence(option),
    ],
    [hasOwnTime, (option) => !isInSentence(option) && !(kind === "histology" && option.source === "the operation")],
    [pointsBack, (option) => !isInSentence(option) && !(head.subject === "operation" && isAt(ownDay)(option))],
    [isTreatment && head.subject !== kind, isAt(laterOccasion(chronicle, anchor))],
    // `Nach Radiatio (02-03/2020) Resektion`: the brackets are the radiotherapy's.
    [
      kind === "operation",
      ({ evidence }) =>
        termsIn(chronicle, { ...sentence, end: anchor.start }, "radiotherapy", "systemic", "regimen").some(
          ({ end }) => evidence?.start === end + 2 && chronicle.text[end + 1] === "(",
        ),
    ],
    // A new dose is no start.
    [
      kind === "systemic-therapy" && cues.includes("change") && !cues.includes("start"),
      ({ signs }) => !signs.includes("a period"),
    ],
    // The date of diagnosis is a treatment's only in words such as `2017 diagnostiziert und operiert`.
    [kind === "course", isAt(tumor?.evidence.date)],
    [
      isTreatment,
      (option) =>
        isAt(tumor?.evidence.date)(option) &&
        !isAt(ownDay)(option) &&
        !option.source.endsWith("clause") &&
        !isBeside(option),
    ],
    [kind === "death", (option) => isOld(option) && !isBeside(option) && !option.source.endsWith("clause")],
    // In an undated text, nothing shows that a date in another paragraph is recent.
    [kind === "death" && day === undefined, (option) => option.source.endsWith("document")],
    // A status is that of the latest examination, unless its own line says otherwise.
    [kind === "course", (option) => isOld(option) && /(?:paragraph|document)$/.test(option.source)],
    // Of a metastasis's dates the earliest counts, so that of an old diagnosis needs words that say so.
    [
      kind === "metastasis" && !isSynchronous,
      (option) => isOld(option) && option.source.startsWith("the ") && !isInSentence(option),
    ],
  ];
  return options.filter((option) => !limits.some(([applies, excludes]) => applies && excludes(option)));
}

/**
 * The words before a treatment that is only looked back on. Their date is that of something later:
 * `Am 03.05. Kontrolle nach Resektion`, `CT vom 03.05.: Z.n. Resektion`.
 */
function laterOccasion(chronicle: Chronicle, anchor: Anchor): Span | undefined {
  const { text, sentences, clauses } = chronicle;
  const sentence = around(sentences, anchor);
  const lead = tokensIn(chronicle, { start: around(clauses, anchor).start, end: anchor.start });
  const cue = lead.findLast((token) => has(token, "known") || LOOKS_BACK.test(token.text));
  const isAttribute = anchor.form === "verb" && BEFORE_NOUN.test(text.slice(anchor.end - 6, anchor.end + 2));
  if (!cue && !isAttribute) return undefined;
  const before = { start: sentence.start, end: cue?.start ?? anchor.start };
  const gap = lead.filter(({ start }) => start >= (cue?.end ?? anchor.start));
  // In `nach Aufklärung Resektion`, the cue is another word's.
  const isTreatment = overlapsAny(termsIn(chronicle, sentence, "operation", "radiotherapy", "systemic"));
  const isGoverned = gap.every(
    (token, at) =>
      isMark(token, ".") ||
      (!has(token, "verb") && (isLowerCase(token) || (isTreatment(token) && has(gap[at + 1], "and")))),
  );
  // `Therapie nach CROSS` names the protocol.
  const isProtocol =
    anchor.kind !== "operation" && /(?:therapie|behandlung) $/i.test(text.slice(before.start, before.end));
  if (!isGoverned || isProtocol) return undefined;
  // A list of diagnoses writes `03/2020 Z.n. Resektion`.
  const isListed = has(cue, "known") || (!cue && lead.at(-1)?.kind === "date");
  return !isListed || termsIn(chronicle, before, "examination").length > 0 ? before : undefined;
}

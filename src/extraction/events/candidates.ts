// Asserts and links the anchors of one kind, and keeps those that may well have happened.
import { type EventKind, kindOf } from "../../fields/events/event.js";
import { isBenign } from "../../oncology/registry.js";
import { daysApart } from "../../text/partial-date.js";
import { oncePer } from "../../text/remember.js";
import { has } from "../../text/tokens.js";
import type { Anchor } from "./anchor.js";
import { assertEvent, type EventAssertion } from "./assert-event.js";
import type { Candidate } from "./candidate.js";
import type { Chronicle } from "./chronicle.js";
import { findAnchors } from "./find-anchors.js";
import { DESCRIBED, isHarmless } from "./find-lesions.js";
import { around, within } from "./layout.js";
import { linkDate, linkEnd } from "./link-dates.js";
import { codeOf, linkTumor } from "./link-tumor.js";
import { FIRST_STAGING } from "./possible-dates.js";
import { chanceOfEvent } from "./presence.js";

/** A candidate whose chance is lower is no event. A death or a metastasis that is missed costs more. */
const [UNLIKELY, UNLIKELY_METASTASIS] = [0.45, 0.35];
/** Bounds the work on a long text. */
const MOST_ANCHORS = 300;
/** What a denied word of the course says: no recurrence is a remission, and no progression a stable disease. */
const DENIED: Record<string, string> = { Y: "V", tumor: "V", P: "K" };

type Asserted = Anchor & EventAssertion;

/** `earlier` are the events of the kinds that have been read, each by its best candidate. */
export function candidatesOf(chronicle: Chronicle, kind: EventKind, earlier: Candidate[]): Candidate[] {
  const anchors = findAnchors(chronicle, kind)
    .filter((anchor) => speaksOfTumor(chronicle) || needsNoTumor(anchor))
    .slice(0, MOST_ANCHORS);
  const asserted = anchors
    .flatMap((anchor) => affirmed(chronicle, anchor))
    .filter((anchor) => !isDispelled(chronicle, anchor, anchors));
  const hasSite = asserted.some(({ stated, isWeak }) => stated.site && !isWeak);
  const linked = asserted
    .map((anchor) => link(chronicle, anchor, earlier))
    .filter(({ stated, cues }) => kind !== "metastasis" || stated.site || !hasSite || cues.has("new"));
  return [...linked, ...(kind === "course" ? coursesOfMetastases(chronicle, earlier) : [])]
    .filter(({ date }) => kind === "death" || kind === "metastasis" || !isAhead(chronicle, date.value))
    .filter(({ tumor }) => kind === "metastasis" || chronicle.tumors[tumor.index ?? -1]?.reportable !== "no")
    .filter((candidate) => !isOlderThanTumors(chronicle, candidate))
    .filter(({ date, cues }) => kind !== "board" || date.value !== null || cues.has("done") || cues.has("advice"))
    .map((candidate) => ({ ...candidate, chance: chanceOfEvent(chronicle, candidate) }))
    .filter(
      (candidate) => isKept(candidate) || isPlainButUndated(chronicle, candidate) || isReportedOn(chronicle, candidate),
    );
}

/** A relapse alone may be any disease's. */
const speaksOfTumor = oncePer(
  ({ tumors, letter }: Chronicle) =>
    tumors.some(({ reportable }) => reportable !== "no") ||
    letter.details.tnm.length > 0 ||
    letter.mentions.some(
      ({ kind, status, coding, sentence, at }) =>
        (status === "affirmed" || status === "suspected") &&
        !isBenign(coding.icd10) &&
        (kind === "metastasis" || (kind !== "mass" && !has(sentence.tokens[at], "course"))),
    ),
);

/** Whether the wording means a tumor's event even in a text that names none. */
function needsNoTumor({ kind, form, isWeak }: Anchor): boolean {
  if (kind === "death") return true;
  return !isWeak && (kind === "systemic-therapy" || form === "tumor" || form === "named");
}

function affirmed(chronicle: Chronicle, anchor: Anchor): Asserted[] {
  const asserted = assertEvent(chronicle, anchor);
  const isWeak = anchor.isWeak || asserted.isWeak;
  const { status } = anchor.stated;
  const denied = status && asserted.assertion === "negation" && DENIED[String(status.value)];
  if (status && denied) {
    const stated = { status: { ...status, value: denied } };
    return [{ ...anchor, stated, form: `denied ${status.value}`, assertion: "affirmation", isWeak, isRuledOut: false }];
  }
  return asserted.isRuledOut || status?.value === "tumor" ? [] : [{ ...anchor, ...asserted, isWeak }];
}

/** A suspected metastasis that the document goes on to deny, or finds harmless. */
function isDispelled(
  chronicle: Chronicle,
  { kind, form, assertion, head, start, stated }: Asserted,
  all: Anchor[],
): boolean {
  if (kind !== "metastasis" || (assertion !== "suspicion" && form !== DESCRIBED)) return false;
  if (isHarmless(chronicle, around(chronicle.sentences, head))) return true;
  return all.some(
    (later) =>
      later.start > start &&
      later.stated.site?.value === stated.site?.value &&
      assertEvent(chronicle, later).assertion === "negation",
  );
}

function link(chronicle: Chronicle, anchor: Asserted, earlier: Candidate[]): Omit<Candidate, "chance"> {
  const date = linkDate(chronicle, anchor, linkTumor(chronicle, anchor, null).index, earlier);
  const until = kindOf(anchor.kind).hasEnd && linkEnd(chronicle, anchor, date, earlier);
  const cues = new Set(within(chronicle.terms, around(chronicle.clauses, anchor.head)).map(({ role }) => role));
  return { ...anchor, date, until, cues, tumor: linkTumor(chronicle, anchor, date.value) };
}

function isAhead({ head: { day } }: Chronicle, date: string | null): boolean {
  return day !== undefined && date !== null && date > day.value;
}

/** An operation that was done years before any of the tumors was found, and not on its organ, was for something else. */
function isOlderThanTumors(
  { tumors }: Chronicle,
  { kind, form, date: { value }, suits }: Omit<Candidate, "chance">,
): boolean {
  const cancers = tumors.filter(({ reportable }) => reportable !== "no");
  if (kind !== "operation" || form === "tumor" || value === null || cancers.length === 0) return false;
  return cancers.every(
    (tumor) =>
      tumor.firstDiagnosis !== null &&
      value < tumor.firstDiagnosis &&
      daysApart(value, tumor.firstDiagnosis) > 365 &&
      !suits?.(codeOf(tumor)),
  );
}

/** `Z.n. Gastrektomie`, `Tamoxifen bis 2019`: another letter may give the date. */
function isPlainButUndated({ tumors }: Chronicle, { form, isWeak, assertion, date, until, suits }: Candidate): boolean {
  const isPlain = ["drug", "named", "tumor"].includes(form) || tumors.some((tumor) => suits?.(codeOf(tumor)));
  return isPlain && !isWeak && date.value === null && (assertion === "history" || Boolean(until?.value));
}

/** The report on an operation tells of one, even where it has lost its head and its date. */
function isReportedOn({ head, ownDay }: Chronicle, { kind, form, isWeak, date }: Candidate): boolean {
  return (
    kind === "operation" &&
    head.subject === kind &&
    form !== "bare" &&
    !isWeak &&
    date.value === (ownDay?.value ?? null)
  );
}

function isKept({ kind, form, chance, isWeak, assertion, stated }: Candidate): boolean {
  if (kind === "death" || (form === "formula" && !isWeak)) return true;
  if (kind !== "metastasis") return chance >= UNLIKELY;
  const isUncertain =
    assertion === "unclear" || (["suspicion", "hypothesis"].includes(assertion) && stated.site !== undefined);
  return (
    !isWeak ||
    form === DESCRIBED ||
    (isUncertain && form !== "lesion") ||
    chance >= (stated.site ? UNLIKELY_METASTASIS : UNLIKELY)
  );
}

/** A metastasis that is found after the first staging is a recurrence, or a progression where there were others before. */
function coursesOfMetastases(chronicle: Chronicle, earlier: Candidate[]): Omit<Candidate, "chance">[] {
  const metastases = earlier.filter(({ kind }) => kind === "metastasis");
  const hadSpread = chronicle.letter.details.tnm.some(({ value }) => /^[cp].*M1/.test(value));
  return metastases.flatMap((metastasis) => {
    const { start, end, date, tumor } = metastasis;
    const diagnosis = chronicle.tumors[tumor.index ?? -1]?.firstDiagnosis;
    const isNew = metastasis.cues.has("new");
    if (metastasis.isWeak || !(metastasis.stated.site || isNew)) return [];
    if (date.value === null || !(diagnosis ? daysApart(diagnosis, date.value) > FIRST_STAGING : isNew)) return [];
    const isFirst =
      !hadSpread && !metastases.some((other) => other !== metastasis && (other.date.value ?? "") < String(date.value));
    const status = { start, end, value: isFirst ? "Y" : "P", isDoubtful: true };
    return [{ ...metastasis, kind: "course", form: "a new metastasis", stated: { status } }];
  });
}

// One event once a document: sorts the candidates of one kind into the events that they tell of.
import { least } from "d3-array";
import { kindOf } from "../../fields/events/event.js";
import { formulasDiffer, stagesIn } from "../../fields/stages.js";
import { areCompatible, daysApart } from "../../text/partial-date.js";
import type { Candidate, LinkedDate, Occurrence } from "./candidate.js";
import { gapBetween } from "./layout.js";
import { FIRST_STAGING } from "./possible-dates.js";

/** In days. Within one letter, two dates are more often meant apart than between letters. */
const SLACK: Partial<Record<Candidate["kind"], number>> = { operation: 0, histology: 6, course: 10, stage: 31 };

const byTrust = (a: Candidate, b: Candidate): number =>
  Number(a.isWeak) - Number(b.isWeak) || b.chance * b.date.chance - a.chance * a.date.chance;

export function toOccurrences(candidates: Candidate[]): Occurrence[] {
  const isDated = ({ date }: Candidate): number => Number(date.value !== null);
  const isNamed = ({ stated }: Candidate): number => Number(["site", "substances", "tnm"].some((key) => key in stated));
  const occurrences: Occurrence[] = [];
  for (const candidate of candidates.toSorted(
    (a, b) => isNamed(b) - isNamed(a) || isDated(b) - isDated(a) || byTrust(a, b),
  )) {
    const hosts = occurrences.filter((one) => isSame(one, candidate));
    const host = least(hosts, (one) => gapBetween(one[0], candidate));
    if (host) host.push(candidate);
    else occurrences.push([candidate]);
  }
  return occurrences;
}

function isSame(occurrence: Occurrence, guest: Candidate): boolean {
  const [host] = occurrence;
  if (areToldApart(host, guest)) return false;
  // New metastases without a site may be anywhere, so they are not those of another time.
  if (guest.kind === "metastasis" && !guest.stated.site && guest.cues.has("new") && guest.date.value && host.date.value)
    return daysApart(guest.date.value, host.date.value) <= FIRST_STAGING;
  const [date, end] = [dateOf(occurrence).value, endOf(occurrence)?.value];
  const slack = SLACK[guest.kind] ?? kindOf(guest.kind).slackDays;
  if (date === null || guest.date.value === null || (host.stated.tnm && guest.stated.tnm)) return true;
  const isDuring = Boolean(end && date <= guest.date.value && guest.date.value <= end);
  if (
    guest.kind === "systemic-therapy" &&
    (guest.cues.has("change") || guest.cues.has("stop")) &&
    !guest.cues.has("start") &&
    !end &&
    date < guest.date.value
  )
    return true;
  // A series that begins after another has ended is a new one, unless it is the boost.
  const [first, second] = date < guest.date.value ? [end, guest.date] : [guest.until?.value, dateOf(occurrence)];
  const isNextSeries =
    guest.kind === "radiotherapy" && guest.form !== "dose" && !guest.cues.has("boost") && second.chance > 0.7;
  if (isNextSeries && first && second.value && daysApart(first, second.value) > 0 && first < second.value) return false;
  // Two months that touch may be weeks apart.
  const isComparable = slack > 14 || (date.length === 10 && guest.date.value.length === 10);
  return isDuring || daysApart(date, guest.date.value) <= (isComparable ? slack : 0);
}

function areToldApart(a: Candidate, b: Candidate): boolean {
  const both = (key: string): [string[], string[]] | null => {
    const [one, other] = [a.stated[key]?.value, b.stated[key]?.value];
    return one === undefined || other === undefined ? null : [[one].flat().map(String), [other].flat().map(String)];
  };
  const shareNothing = (key: string): boolean => {
    const pair = both(key);
    return pair !== null && !pair[0].some((item) => pair[1].includes(item));
  };
  const formulas = both("tnm")?.map(String);
  if (formulas) {
    const [one = "", other = ""] = formulas;
    return formulasDiffer(one, other) || String([...stagesIn(one).keys()]) !== String([...stagesIn(other).keys()]);
  }
  if (a.kind === "systemic-therapy") {
    const [one, other] = [a, b].map(
      ({ stated }) => /^(?:HO|SZ|AS|WS|WW)$/.exec(String(stated.therapyType?.value))?.[0],
    );
    if (!both("substances")) return both("therapyType") !== null && one !== other;
    const [shorter = [], longer = []] = both("substances")?.sort((x, y) => x.length - y.length) ?? [];
    // Regimens that follow each other under one date are one protocol, as are EC and paclitaxel.
    const isOneProtocol =
      a.date.evidence === b.date.evidence && (a.date.value?.length ?? 0) > 4 && gapBetween(a, b) < 40;
    if (isOneProtocol && one === other) return false;
    // Two regimens may share a drug. A maintenance with one drug of a regimen has a start of its own.
    const isPart = shorter.every((name) => longer.includes(name));
    const startsApart = a.date.value !== null && b.date.value !== null && daysApart(a.date.value, b.date.value) > 14;
    return (
      !isPart || (shorter.length < longer.length && startsApart && [a, b].every(({ cues }) => !cues.has("change")))
    );
  }
  const areOfTwoTumors = a.tumor.index !== b.tumor.index && [a, b].every(({ tumor }) => tumor.isNamed);
  return shareNothing("site") || (areOfTwoTumors && a.kind !== "board" && a.kind !== "metastasis");
}

/** The likeliest date, as precisely as any candidate gives it. */
export function dateOf(occurrence: Occurrence): LinkedDate {
  const dated = occurrence.filter(({ date }) => date.value !== null).sort(byTrust);
  const best = dated[0]?.date ?? occurrence[0].date;
  const agreeing = dated.map(({ date }) => date).filter(({ value }) => areCompatible(value ?? "", best.value ?? ""));
  const precise = agreeing.find(
    ({ value, chance }) => String(value).length > String(best.value).length && chance > 0.6,
  );
  return precise ?? { ...best, chance: Math.max(best.chance, ...agreeing.map(({ chance }) => chance)) };
}

/** The likeliest end that is not before the start. */
export function endOf(occurrence: Occurrence): LinkedDate | undefined {
  const start = dateOf(occurrence).value ?? "";
  return occurrence
    .flatMap(({ until }) => (until?.value && until.value >= start.slice(0, until.value.length) ? until : []))
    .sort((a, b) => b.chance - a.chance)[0];
}

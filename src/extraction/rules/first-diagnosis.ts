import type { Reason } from "../../fields/reasons.js";
import type { DateMention, Dates } from "../../text/dates.js";
import { flatMap } from "../../text/flat-map.js";
import { areCompatible, type PartialDate } from "../../text/partial-date.js";
import type { Letter } from "../letter.js";
import type { DateTie } from "./date-ties.js";
import type { Gathered } from "./gather.js";
import { firstNamed, type Group } from "./groups.js";
import type { Tie } from "./owner.js";

export interface FirstDiagnosis {
  date: DateMention | null;
  reasons: Reason[];
}

const DATING: Tie[] = ["marked", "adjacent", "biopsy"];

const LATER_STATE = /metasta|resistent|refrakt|progred|rezidiv|RPC/i;

/** A tumor's ties. A date beside a repeated or bare mention is as often that of a recurrence, or of another tumor. */
export function tiesOf(
  group: Group,
  ties: DateTie[],
  { reading: { text } }: Letter,
  { groupsOf }: Gathered,
): DateTie[] {
  const first = firstNamed(group);
  return flatMap(ties, (own): DateTie[] => {
    const { sighting, date, tie, contested } = own;
    const owners = groupsOf.get(sighting) ?? [];
    if (!owners.includes(group) || sighting.status !== "affirmed") return [];
    if (owners.length > 1 && own.side && group.side && own.side !== group.side.value) return [];
    if (sighting.kind === "bare") return [{ ...own, contested: contested || tie === "adjacent" || owners.length > 1 }];
    if (tie !== "adjacent") return [own];
    const isRepeat = first < sighting.start;
    const isLater = LATER_STATE.test(text.slice(sighting.start, sighting.end));
    if (isRepeat && isLater) return [{ ...own, tie: "unclear" }];
    const isSince = /^seit $/i.test(text.slice(Math.max(0, date.start - 5), date.start));
    return [{ ...own, contested: contested || (isLater && isSince) || (isRepeat && sighting.footing !== "known") }];
  });
}

/** Takes the earliest of the dates with the strongest tie, since a later one is more often a recurrence's. */
export function chooseFirstDiagnosis(ties: DateTie[], dates: Dates): FirstDiagnosis {
  const strongest = DATING.find((tie) => ties.some((other) => other.tie === tie));
  const equals = ties.filter(({ tie }) => tie === strongest);
  const sure = equals.filter(({ contested }) => !contested);
  const [chosen] = (sure.length > 0 ? sure : equals).toSorted((a, b) => compare(a.date.value, b.date.value));
  if (!chosen) return { date: null, reasons: ties.some(({ tie }) => tie === "unclear") ? ["date-unassigned"] : [] };

  const { value } = chosen.date;
  const reasons = implausibilities(value, ties, dates);
  const rivals = ties.filter(
    ({ tie, date }) => tie === strongest || (tie === "adjacent" && isBefore(date.value, value)),
  );
  if (rivals.some(({ date }) => !areCompatible(date.value, value))) reasons.push("date-conflict");
  if (chosen.contested) reasons.push("date-doubtful");
  return { date: chosen.date, reasons };
}

export function implausibilities(value: PartialDate, ties: DateTie[], { letter, birth }: Dates): Reason[] {
  const reasons: Reason[] = [];
  if (letter && isBefore(letter, value)) reasons.push("date-after-letter");
  if (birth && isBefore(value, birth)) reasons.push("date-before-birth");
  const precedes = ({ tie, date }: DateTie): boolean =>
    (tie === "treatment" || tie === "biopsy") && isBefore(date.value, value);
  if (ties.some(precedes)) reasons.push("date-after-treatment");
  return reasons;
}

function isBefore(a: PartialDate, b: PartialDate): boolean {
  return a < b && !areCompatible(a, b);
}

/** The earlier first; of two that can mean the same day, the more precise. */
function compare(a: PartialDate, b: PartialDate): number {
  return areCompatible(a, b) ? b.length - a.length : a < b ? -1 : 1;
}

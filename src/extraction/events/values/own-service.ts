// Whether the document's own hospital did it. Where the document does not show that, nothing is said.
import type { EventKind } from "../../../fields/events/event.js";
import type { Span } from "../../../text/spans.js";
import type { StatedValue } from "../anchor.js";
import type { Occurrence } from "../candidate.js";
import { type Chronicle, termsIn } from "../chronicle.js";
import type { Subject } from "../head.js";
import { around } from "../layout.js";
import { dateOf, endOf } from "../occurrences.js";
import type { Term } from "../vocabulary.js";

/** The kinds of event that each type of report tells of as its author's own work. */
const OWN_KINDS: Record<Subject, EventKind[]> = {
  pathology: ["histology", "stage"],
  operation: ["operation"],
  board: ["board"],
  imaging: ["course", "metastasis"],
  radiotherapy: ["radiotherapy"],
  death: ["death"],
  letter: [],
};
/** In days: a series that ended longer before the report is only recalled in it. */
const JUST_ENDED = 60;

export function isFirstHand({ head, ownDay }: Chronicle, occurrence: Occurrence): boolean {
  if (!OWN_KINDS[head.subject].includes(occurrence[0].kind)) return false;
  const last = (endOf(occurrence) ?? dateOf(occurrence)).value;
  if (ownDay) return last === ownDay.value;
  return (
    last?.length === 10 && head.day !== undefined && Date.parse(head.day.value) - Date.parse(last) <= JUST_ENDED * 864e5
  );
}

export function ownServiceOf(chronicle: Chronicle, occurrence: Occurrence): StatedValue | undefined {
  const { clauses, times, head } = chronicle;
  const [lead] = occurrence;
  const date = dateOf(occurrence);
  const stated = ({ start, end }: Span, value: string): StatedValue => ({ start, end, value });
  // Others are often named in a report, as those who sent the patient or will go on.
  if (isFirstHand(chronicle, occurrence) && lead.kind !== "death") return stated(date.evidence ?? lead, "J");
  const words = termsIn(chronicle, around(clauses, lead), "elsewhere", "ours");
  const elsewhere = words.find((term) => term.role === "elsewhere" && isAnother(chronicle, term));
  const ours = words.find(({ role }) => role === "ours");
  if (elsewhere || ours)
    return elsewhere && ours ? undefined : stated(elsewhere ?? ours ?? lead, elsewhere ? "N" : "J");
  const stay = times.find(({ label, value }) => label === "admission" && value.length === 10);
  const left = stay?.until?.value ?? head.day?.value;
  const isShort = stay && left && Date.parse(left) - Date.parse(stay.value) < 120 * 864e5;
  const isInStay = isShort && date.value?.length === 10 && stay.value <= date.value && date.value <= left;
  if (isInStay) return stated({ start: stay.start, end: (stay.until ?? stay).end }, "J");
  const isToday =
    head.subject === "letter" && date.value !== null && date.value === head.day?.value && lead.kind !== "death";
  return isToday ? stated(date.evidence ?? lead, "J") : undefined;
}

/** A word such as `Klinikum` means another hospital where a name follows that the letterhead lacks. */
function isAnother({ text, head }: Chronicle, term: Term): boolean {
  if (term.value !== "institution") return true;
  const name = /^\s+(\p{Lu}\p{Ll}{2,})/u.exec(text.slice(term.end, term.end + 30))?.[1];
  return name !== undefined && head.end > 0 && term.start > head.end && !text.slice(0, head.end).includes(name);
}

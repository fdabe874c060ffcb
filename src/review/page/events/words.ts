import { differingValues } from "../../../cases/events/likeness.js";
import { toFacts, toFields } from "../../../cases/events/mention.js";
import { areSameValue, type EventFacts, kindOf } from "../../../fields/events/event.js";
import { areCompatible } from "../../../text/partial-date.js";
import { toTypedDate } from "../../../text/typed-date.js";
import { eventValuesInGerman } from "../../../wording/events.js";

/** `03.2023 – 12.06.2023`, `ab 03.2023` for a therapy that has not ended, or `bis 12.06.2023`. */
export function whenInWords({ kind, date, end }: Omit<EventFacts, "values">): string {
  const [from, to] = [date && toTypedDate(date), end && toTypedDate(end)];
  if (from && to) return from === to ? from : `${from} – ${to}`;
  return to ? `bis ${to}` : from ? `${kindOf(kind).hasEnd ? "ab " : ""}${from}` : "ohne Datum";
}

export function eventName(event: Omit<EventFacts, "values">): string {
  return `${kindOf(event.kind).label} ${whenInWords(event)}`;
}

/** Staff know these values without their labels. */
// biome-ignore format: a word list
const SELF_EVIDENT = [
  "morphology", "topography", "tnm", "lymphatic", "venous", "perineural", "system", "systemStage", "site", "procedure",
  "residual", "intention", "relation", "target", "application", "substances", "protocol", "therapyType", "status", "boardType",
];

/** Each value as a short phrase, by its key. The own service has a column of its own. */
export function phrasesOf(event: Pick<EventFacts, "kind" | "values">): [key: string, phrase: string][] {
  return eventValuesInGerman(event)
    .filter(([key]) => key !== "ownService")
    .map(([key, label, words]) => {
      const isPlain = (SELF_EVIDENT.includes(key) && !isUnknown(event, key)) || /^G[\dX]$/.test(words);
      return [key, isPlain ? words : withLabel(label, words)];
    });
}

/** `Gesamtdosis 50 Gy`, `Komplikationen: keine`, and `L0` for the label `L`. */
function withLabel(label: string, words: string): string {
  return words.startsWith(label) ? words : `${label}${/^\S*\d/.test(words) ? "" : ":"} ${words}`;
}

export function isUnknown({ kind, values }: Pick<EventFacts, "kind" | "values">, key: string): boolean {
  const field = kindOf(kind).values[key];
  return field?.kind === "choice" && values[key] === (field.unknown ?? "U");
}

/** With the labels of its dates and values: `Ende 12.06.2023, Gesamtdosis 50 Gy`. */
export function labelled({ kind, date, end, values }: EventFacts): string {
  return [
    date && `${kindOf(kind).hasEnd ? "Beginn" : "Datum"} ${toTypedDate(date)}`,
    end && `Ende ${toTypedDate(end)}`,
    ...eventValuesInGerman({ kind, values }).map(([, label, words]) => withLabel(label, words)),
  ]
    .filter(Boolean)
    .join(", ");
}

/** What `facts` states, and `other` does not or states otherwise. */
export function beyond(facts: EventFacts, other: EventFacts): EventFacts {
  const known = toFields(other);
  const own = Object.entries(toFields(facts)).filter(([key, value]) => !areSameValue(value, known[key]));
  return toFacts(facts.kind, Object.fromEntries(own));
}

/** What `facts` states that contradicts `other`. */
export function against(facts: EventFacts, other: EventFacts): EventFacts {
  const otherDay = (key: "date" | "end"): string | null => {
    const [own, known] = [facts[key], other[key]];
    return own !== null && (known === null || !areCompatible(own, known)) ? own : null;
  };
  const values = Object.fromEntries(differingValues(facts, other).map((key) => [key, facts.values[key]]));
  return { kind: facts.kind, date: otherDay("date"), end: otherDay("end"), values };
}

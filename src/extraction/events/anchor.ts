import type { EventKind, EventValue, EventValues } from "../../fields/events/event.js";
import type { Span } from "../../text/spans.js";
import type { Term } from "./vocabulary.js";

/** A value that words of the text give. */
export interface StatedValue extends Span {
  value: EventValue;
  isDoubtful?: boolean | undefined;
}

/** Words that may name an event, whether or not it has happened. */
export interface Anchor extends Span {
  kind: EventKind;
  /** The word that cues govern. */
  head: Span;
  /** The class of its wording, such as `verb` or `regimen`. */
  form: string;
  isWeak: boolean;
  suits: Term["suits"];
  /** The values that its own words give. */
  stated: Record<string, StatedValue>;
}

export function anchorAt(kind: EventKind, term: Span & Partial<Term>, form = term.value ?? ""): Anchor {
  const { start, end, isWeak = false, suits = null } = term;
  return { kind, start, end, head: { start, end }, form, isWeak, suits, stated: {} };
}

export function valuesOf(stated: Record<string, StatedValue>): EventValues {
  return Object.fromEntries(Object.entries(stated).map(([key, { value }]) => [key, value]));
}

/** The groups whose weights apply to it, from the widest to its own. */
export function groupsOf({ kind, stated }: Pick<Anchor, "kind" | "stated">): string[] {
  if (kind === "stage") return ["stage", /^[yra]*p/.test(String(stated.tnm?.value)) ? "p stage" : "c stage"];
  if (kind === "radiotherapy" || kind === "systemic-therapy") return ["therapy", kind];
  return kind === "course" || kind === "metastasis" ? ["finding", kind] : [kind];
}

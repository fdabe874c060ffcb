import type { EventValue } from "../../../fields/events/event.js";
import type { Span } from "../../../text/spans.js";
import type { StatedValue } from "../anchor.js";

/** A value that the text states, before it is known whose it is. */
export interface Statement extends StatedValue {
  key: string;
  /** What its own wording tells the scorer. */
  signs: string[];
}

export function statement(
  key: string,
  { start, end, isWeak, isDoubtful }: Span & { isWeak?: boolean; isDoubtful?: boolean | undefined },
  value: EventValue,
  ...signs: string[]
): Statement {
  return { key, start, end, value, isDoubtful, signs: isWeak ? [...signs, "weak wording"] : signs };
}

/** A number as German writes it. */
export const NUMBER = String.raw`\d{1,5}(?:[.,]\d{1,3})?`;

export function toNumber(written: string): number {
  return Number(written.replace(",", "."));
}

export const rounded = (value: number): number => Number(value.toFixed(3));

/** UTF-16 offsets into a reading's text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A value that the text states, such as a TNM formula, in its standard spelling. */
export interface Stated extends Span {
  value: string;
  /** It could be read only in part, or it contradicts itself. */
  isDoubtful?: true;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** By bisection: how many items pass a test that holds up to some item and for none after it. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Of spans in text order, the last that starts at the offset or before it. */
export function lastFrom<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans[countWhile(spans, ({ start }) => start <= offset) - 1];
}

/** Of spans in text order that do not overlap, the one that holds all of `inner`. */
export function spanAround<T extends Span>(spans: readonly T[], inner: Span): T | undefined {
  const outer = lastFrom(spans, inner.start);
  return outer && inner.end <= outer.end ? outer : undefined;
}

/**
 * For any span, the number of characters between it and the nearest of these, without a look at each of them.
 * It is negative where they overlap.
 */
export function gapTo(spans: readonly Span[]): (span: Span) => number {
  let furthest = -Infinity;
  const reaches = spans
    .toSorted((a, b) => a.start - b.start)
    .map(({ start, end }) => {
      furthest = Math.max(furthest, end);
      return { start, end: furthest };
    });
  return ({ start, end }) => {
    const next = countWhile(reaches, (other) => other.start < end);
    return Math.min(start - (reaches[next - 1]?.end ?? -Infinity), (reaches[next]?.start ?? Infinity) - end);
  };
}

export function overlapsAny(spans: readonly Span[]): (span: Span) => boolean {
  const gap = gapTo(spans);
  return (span) => gap(span) < 0;
}

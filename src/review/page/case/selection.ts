import type { Span } from "../../../text/spans.js";

const LETTER = /[\p{L}\p{M}\p{N}]/u;

function isWordAt(text: string, offset: number): boolean {
  return LETTER.test(text[offset] ?? "");
}

/** Moves over the characters that are in a word, or over those that are not. */
function skip(text: string, from: number, step: 1 | -1, isWord: boolean): number {
  let at = from;
  while ((step > 0 ? at < text.length : at > 0) && isWordAt(text, step > 0 ? at : at - 1) === isWord) at += step;
  return at;
}

const MOST_MATCHES = 500;

/** The whole words in which the typed text stands. */
export function matchesIn(text: string, typed: string): Span[] {
  const words = typed.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const spans: Span[] = [];
  for (const { index, 0: found } of words ? text.matchAll(new RegExp(words.replace(/\s+/g, "\\s+"), "gi")) : []) {
    if (index < (spans.at(-1)?.end ?? 0)) continue;
    const span = { start: skip(text, index, -1, true), end: skip(text, index + found.length, 1, true) };
    if (spans.push(span) === MOST_MATCHES) break;
  }
  return spans;
}

/** With so many more words after it, or before it if the number is negative. */
export function extended(text: string, span: Span, words: number): Span {
  const step = words < 0 ? -1 : 1;
  let edge = words < 0 ? span.start : span.end;
  for (let left = Math.abs(words); left > 0; left--) edge = skip(text, skip(text, edge, step, false), step, true);
  return words < 0 ? { ...span, start: edge } : { ...span, end: edge };
}

/** What the mouse has selected of an element that holds the letter's text and nothing else. */
export function selectedIn(element: Element | null): Span | null {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  if (!element || !range?.intersectsNode(element)) return null;
  const offsetOf = (node: Node, offset: number): number => {
    const before = new Range();
    before.selectNodeContents(element);
    if (before.comparePoint(node, offset) <= 0) before.setEnd(node, offset);
    return before.toString().length;
  };
  const [start, end] = [
    offsetOf(range.startContainer, range.startOffset),
    offsetOf(range.endContainer, range.endOffset),
  ];
  return element.textContent.slice(start, end).trim() ? { start, end } : null;
}

import { isNearMiss } from "../../text/near-miss.js";
import { fold } from "../../text/spelling.js";
import { is } from "./words.js";

export interface Name {
  surname: string | null;
  firstNames: string | null;
}

/** In a shorter name one letter is no slip: `Jan` and `Ian`. */
const SHORTEST_WITH_SLIP = 4;

/** Whether both can be one person's name, however it is spelt, shortened or ordered. */
export function mayBeSameName(a: Name, b: Name & { birthName?: string }): boolean {
  const one = [partsOf(a.surname), partsOf(a.firstNames)] as const;
  const surnames = [...partsOf(b.surname), ...(b.surname ? partsOf(b.birthName) : [])];
  const other = [surnames, partsOf(b.firstNames)] as const;
  const fits = (parts: string[], others: string[]): boolean =>
    parts.length === 0 || others.length === 0 || parts.some((part) => others.some((that) => isAlike(part, that)));
  // A letter does not always show which words are the surname.
  const holds = (whole: readonly string[][], name: readonly string[][]): boolean =>
    name.every((parts) => fits(parts, whole.flat())) &&
    name.flat().some((part) => !isShortened(part) && whole.flat().some((that) => isSpelling(part, that)));
  return (fits(one[0], other[0]) && fits(one[1], other[1])) || holds(one, other) || holds(other, one);
}

/** Each word, and a double name also as one word. */
function partsOf(name: string | null | undefined): string[] {
  const written = (name?.match(/[\p{L}\p{M}\d'’]+\.?/gu) ?? []).filter((word) => !is(word, "title", "woman", "man"));
  const telling = written.filter((word) => !is(word, "particle"));
  const parts = [...(telling.length > 0 ? telling : written), ...(written.length > 1 ? [written.join("")] : [])];
  // Text recognition reads `m` as `rn`.
  return parts.map((part) => fold(part).replace(/['’]/g, "").replaceAll("rn", "m"));
}

const isShortened = (part: string): boolean => part.length === 1 || part.endsWith(".");

function isSpelling(a: string, b: string): boolean {
  return a === b || (Math.max(a.length, b.length) >= SHORTEST_WITH_SLIP && isNearMiss(a, b));
}

function isAlike(a: string, b: string): boolean {
  const shortens = (short: string, full: string): boolean =>
    isShortened(short) && full.startsWith(short.replace(/\.$/, ""));
  return isSpelling(a, b) || shortens(a, b) || shortens(b, a);
}

// Finds the wordings of large word lists in one pass. The notation is that of the cues, but a term has a meaning.
import { evenOut } from "./cue-lists.js";
import { oncePerWord } from "./remember.js";
import type { Span } from "./spans.js";
import { split, type Unit, unwrapped } from "./split.js";

export interface Entry<Meaning> {
  wordings: string[];
  meaning: Meaning;
}

/** `isWeak`: its wording ends in `?`, since it often means something else. */
export type Found<Meaning> = Meaning & Span & { isWeak: boolean };

interface Ending<Meaning> {
  meaning: Meaning;
  isWeak: boolean;
  isException: boolean;
  /** More words count for more, then an exception, and then more letters. */
  fit: number;
}

/** A step through the wordings that begin with the same words. */
interface Branch<Meaning> {
  endings: Ending<Meaning>[];
  next: Map<string, Branch<Meaning>>;
}

/** In characters: the most that may stand between two words of a wording. */
const WIDEST_GAP = 20;

/**
 * Gives the terms in text order. Those of one role do not overlap: the wording that fits best counts, and where
 * several entries have that wording, each of them does.
 */
export function termFinder<Meaning extends { role: string }>(
  entries: Entry<Meaning>[],
): (text: string) => Found<Meaning>[] {
  const { root, patterns } = toTree(entries);
  const patternsOf = oncePerWord(matcher(patterns));
  const firstSteps = oncePerWord((word) => patternsOf(word).flatMap((pattern) => root.next.get(pattern) ?? []));
  return (text) => {
    const units = split(text);
    const found: Found<Meaning>[] = [];
    const taken = new Map<string, number>();
    for (let first = 0; first < units.length; first++) {
      const { start, text: word } = units[first] as Unit;
      let branches = firstSteps(word);
      if (branches.length === 0) continue;
      const reached: [Ending<Meaning>, end: number][] = [];
      for (let at = first; branches.length > 0; ) {
        for (const { endings } of branches) for (const ending of endings) reached.push([ending, units[at]?.end ?? 0]);
        at = nextWord(units, at);
        const next = at < 0 ? [] : patternsOf(units[at]?.text ?? "");
        const steps: Branch<Meaning>[] = [];
        for (const branch of branches) {
          for (const pattern of branch.next.size > 0 ? next : []) {
            const step = branch.next.get(pattern);
            if (step) steps.push(step);
          }
        }
        branches = steps;
      }
      const free = reached.filter(([{ meaning }]) => (taken.get(meaning.role) ?? 0) <= start);
      for (const [{ meaning, isWeak, isException, fit }, end] of free) {
        if (free.some(([other]) => other.meaning.role === meaning.role && other.fit > fit)) continue;
        taken.set(meaning.role, end);
        if (!isException) found.push({ ...meaning, start, end, isWeak });
      }
    }
    return found;
  };
}

/** A slash, a dash or an abbreviation's full stop may stand between two words. -1 at the end. */
function nextWord(units: readonly Unit[], at: number): number {
  const [word, mark] = [units[at], units[at + 1]];
  const isSkipped = mark?.kind === "mark" && (/[-–/]/.test(mark.text) || (mark.text === "." && !isLong(word)));
  const next = at + (isSkipped ? 2 : 1);
  return (units[next]?.start ?? Infinity) - (word?.end ?? 0) <= WIDEST_GAP ? next : -1;
}

const isLong = (word: Unit | undefined): boolean => (word?.text.length ?? 0) > 6;

function toTree<Meaning>(entries: Entry<Meaning>[]): { root: Branch<Meaning>; patterns: Set<string> } {
  const root: Branch<Meaning> = { endings: [], next: new Map() };
  const patterns = new Set<string>();
  for (const { wordings, meaning } of entries) {
    for (const wording of wordings) {
      const words = wording.match(/[\p{L}*]+|\d+|:/gu) ?? [];
      let branch = root;
      for (const word of words) {
        const pattern = wording.includes("=") || /^\p{Lu}{2,}$/u.test(word) ? `=${word}` : evenOut(word);
        const next = branch.next.get(pattern) ?? { endings: [], next: new Map() };
        patterns.add(pattern);
        branch.next.set(pattern, next);
        branch = next;
      }
      const [isWeak, isException] = [wording.endsWith("?"), wording.startsWith("!")];
      const letters = words.join("").replaceAll("*", "").length + (wording.includes("*") ? 0 : 0.5);
      const fit = 1000 * words.length + (isException ? 999 : letters);
      if (!branch.endings.some((ending) => ending.meaning === meaning))
        branch.endings.push({ meaning, isWeak, isException, fit });
    }
  }
  return { root, patterns };
}

/** For a word of the text, the patterns that it fits. */
function matcher(patterns: Set<string>): (word: string) => string[] {
  const wild = [...patterns].filter((pattern) => pattern.includes("*"));
  const stemOf = (pattern: string): string => pattern.replaceAll("*", "");
  const stems = (test: RegExp): [string, string][] =>
    wild.filter((pattern) => test.test(pattern)).map((pattern) => [stemOf(pattern), pattern]);
  const byLetter = (list: [string, string][], at: number): Map<string | undefined, [string, string][]> => {
    const lists = new Map<string | undefined, [string, string][]>();
    for (const one of list) {
      const letter = one[0].at(at);
      lists
        .set(letter, lists.get(letter) ?? [])
        .get(letter)
        ?.push(one);
    }
    return lists;
  };
  const [heads, tails] = [byLetter(stems(/^[^*]/), 0), byLetter(stems(/[^*]$/), -1)];
  const inner = stems(/^\*(?:.*\*)?$/);
  return (written) => {
    const word = unwrapped(written);
    const even = evenOut(word);
    const fitting = [`=${word}`, even].filter((pattern) => patterns.has(pattern));
    for (const [stem, pattern] of heads.get(even.at(0)) ?? []) if (even.startsWith(stem)) fitting.push(pattern);
    for (const [stem, pattern] of tails.get(even.at(-1)) ?? []) if (even.endsWith(stem)) fitting.push(pattern);
    for (const [stem, pattern] of inner) if (even.includes(stem)) fitting.push(pattern);
    return fitting;
  };
}

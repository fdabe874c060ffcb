// Patterns over tokens, as `data/cues/scopes.tsv` explains them. Matching keeps a set of positions, so it never backtracks.

import { TumordokuError } from "../errors.js";
import { isRole } from "./cue-lists.js";
import { onceInARow } from "./remember.js";
import { isAdjective, isLowerCase, type Token } from "./tokens.js";
import { cell, type Row, readTable } from "./word-list.js";

/** What a pattern is tried on: a sentence, the token that `_` stands for, and what else the caller knows of a token. */
export interface Subject {
  tokens: Token[];
  at: number;
  is(trait: string, token: Token): boolean;
}

/** Gives the tokens that the pattern's first and last elements matched, or null. */
export type Pattern = (subject: Subject) => { first: number; last: number } | null;

type Test = (token: Token | undefined, subject: Subject) => boolean;
/** From the positions of the next token to read, to those after the element. */
type Step = (from: number[], direction: 1 | -1, subject: Subject) => number[];
/** `row` serves only to say where a fault is. */
type Compile<T> = (written: string, row: Row) => T;

/** In tokens, on either side. It keeps the work linear on a text without punctuation. */
const REACH = 30;

const MARKS: Record<string, string> = {
  comma: ",",
  semicolon: ";",
  colon: ":",
  open: "([",
  close: ")]",
  slash: "/",
  question: "?",
  dash: "-–—→",
};
const KINDS = ["word", "number", "mark", "date", "stage", "mention"];
const SHAPES: Record<string, (token: Token) => boolean> = {
  any: () => true,
  glued: ({ glued }) => glued,
  lower: isLowerCase,
  adjective: isAdjective,
  capitals: ({ kind, text }) => kind === "word" && !/\p{Ll}{3}/u.test(text) && /\p{Lu}/u.test(text),
};

/** `traits` are the names that `Subject.is` knows. */
export function patternCompiler(traits: readonly string[]): (row: Row, column: number) => Pattern {
  const definitions = readTable("cues/scopes");
  const rowsOf = (name: string): Row[] => definitions.filter((row) => cell(row, 0) === name);

  const toAtom = (name: string, row: Row): Test => {
    if (name.startsWith("!")) {
      const test = toAtom(name.slice(1), row);
      return (token, subject) => !test(token, subject);
    }
    if (name === "edge") return (token) => token === undefined;
    const [marks, shape, own] = [MARKS[name], SHAPES[name], rowsOf(name)];
    if (name.startsWith('"')) {
      const words = name.slice(1, -1).split("/");
      return (token) => token !== undefined && words.includes(token.text.toLowerCase());
    }
    if (marks) return (token) => token?.kind === "mark" && marks.includes(token.text);
    if (shape) return (token) => token !== undefined && shape(token);
    if (KINDS.includes(name)) return (token) => token?.kind === name;
    if (traits.includes(name)) return (token, subject) => token !== undefined && subject.is(name, token);
    if (isRole(name)) {
      const pseudo = `pseudo ${name}`;
      return (token, subject) => token?.roles.has(name) === true && !subject.is(pseudo, token);
    }
    if (own.length > 0) return toTest(own.map((one) => cell(one, 1)).join("|"), row);
    throw new TumordokuError(`${row.where}: "${name}" is no role, and data/cues/scopes.tsv does not define it.`);
  };
  const toTest: Compile<Test> = shared((written: string, row: Row): Test => {
    const choices = written.split("|").map((choice) => choice.split("&").map((name) => toAtom(name, row)));
    return choices.map((all) => all.reduce(both)).reduce(either);
  });
  const toStep: Compile<Step> = shared((written: string, row: Row): Step => {
    if (written.endsWith("?")) {
      const step = toStep(written.slice(0, -1), row);
      return (from, ...rest) => [...new Set([...from, ...step(from, ...rest)])];
    }
    if (written.startsWith("{")) {
      const own = rowsOf(written.slice(1, -1));
      if (own.length === 0) throw new TumordokuError(`${row.where}: data/cues/scopes.tsv has no scope ${written}.`);
      return repeated(own.map((one) => sequence(cell(one, 1).split(" "), one)));
    }
    const test = toTest(written, row);
    return (from, direction, subject) => {
      const next: number[] = [];
      for (const at of from)
        if (Math.abs(at - subject.at) <= REACH && test(subject.tokens[at], subject)) next.push(at + direction);
      return next;
    };
  });
  const sequence = (elements: string[], row: Row): Step => {
    const forward = elements.map((element) => toStep(element, row));
    const backward = forward.toReversed();
    return (from, direction, subject) =>
      (direction === 1 ? forward : backward).reduce(
        (at, step) => (at.length > 0 ? step(at, direction, subject) : at),
        from,
      );
  };

  /** Whether an element fits any token in reach. Most patterns end here, and many share the answer. */
  const occurs = shared((written, row) => {
    const test = toTest(written, row);
    return onceInARow((subject: Subject) => isInReach(test, subject));
  });

  return (row, column) => {
    const elements = cell(row, column).split(" ");
    const middle = elements.findIndex((element) => element.startsWith("_"));
    if (middle < 0) throw new TumordokuError(`${row.where}: the pattern lacks a _ for the word that it is about.`);
    const test = toTest(`any${elements[middle]?.slice(1)}`.replaceAll("|", "|any&"), row);
    const [before, after] = [sequence(elements.slice(0, middle), row), sequence(elements.slice(middle + 1), row)];
    const needed = elements.filter((element) => !/^[_{]|\?$/.test(element)).map((element) => occurs(element, row));
    return (subject) => {
      const { tokens, at } = subject;
      if (!test(tokens[at], subject)) return null;
      for (const isThere of needed) if (!isThere(subject)) return null;
      const starts = before([at - 1], -1, subject);
      const ends = starts.length > 0 ? after([at + 1], 1, subject) : [];
      return ends.length > 0 ? { first: Math.max(...starts) + 1, last: Math.min(...ends) - 1 } : null;
    };
  };
}

/** Compiles each wording once. Definitions nest, and compiling them at each use slows every start of the program. */
function shared<T>(compile: Compile<T>): Compile<T> {
  const compiled = new Map<string, T>();
  return (written, row) => {
    const result = compiled.get(written) ?? compile(written, row);
    compiled.set(written, result);
    return result;
  };
}

function both(first: Test, second: Test): Test {
  return (token, subject) => first(token, subject) && second(token, subject);
}

function either(first: Test, second: Test): Test {
  return (token, subject) => first(token, subject) || second(token, subject);
}

function isInReach(test: Test, subject: Subject): boolean {
  const { tokens, at } = subject;
  const end = Math.min(tokens.length, at + REACH + 1);
  for (let near = Math.max(0, at - REACH); near < end; near++) if (test(tokens[near], subject)) return true;
  return test(undefined, subject);
}

function repeated(items: Step[]): Step {
  return (from, direction, subject) => {
    const reached = new Set(from);
    for (const at of reached)
      for (const item of items) for (const next of item([at], direction, subject)) reached.add(next);
    return [...reached];
  };
}

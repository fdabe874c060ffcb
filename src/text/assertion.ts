import type { Sentence } from "./sentences.js";
import type { Span } from "./spans.js";
import { type Pattern, patternCompiler, type Subject } from "./token-patterns.js";
import type { Token } from "./tokens.js";
import { cell, choice, isDoubtful, readTable } from "./word-list.js";

/** `data/cues/assertions.tsv` explains these. */
export const ASSERTIONS = [
  "affirmation",
  "history",
  "unclear",
  "suspicion",
  "negation",
  "hypothesis",
  "family",
  "name",
] as const;

/** What the words around a tumor, a therapy or any other finding say of it. */
export interface Assertion {
  assertion: (typeof ASSERTIONS)[number];
  /** From the cue to the finding. */
  scope: Span;
  /** The cue is one that may well mislead. */
  isWeak: boolean;
}

/** What a caller may know of the finding, and a pattern may ask for. */
const TRAITS = [
  "named",
  "siteless",
  "metastasis",
  "in-margin",
  "in-family-history",
  "in-diagnoses",
  "in-prose",
  "in-pathology",
] as const;
export type Trait = (typeof TRAITS)[number];

interface Table {
  assertions: { assertion: Assertion["assertion"]; isWeak: boolean; pattern: Pattern }[];
  /** By role: where a word only looks like such a cue. */
  pseudoCues: Map<string, Pattern[]>;
}

let table: Table | undefined;

function loadTable(): Table {
  const compile = patternCompiler([...TRAITS, "own"]);
  const pseudoCues = new Map<string, Pattern[]>();
  for (const row of readTable("cues/pseudo-cues")) {
    const key = `pseudo ${cell(row, 0)}`;
    pseudoCues.set(key, [...(pseudoCues.get(key) ?? []), compile(row, 1)]);
  }
  const assertions = readTable("cues/assertions").map((row) => ({
    assertion: choice(row, 0, ASSERTIONS),
    isWeak: isDoubtful(row, 0),
    pattern: compile(row, 1),
  }));
  return { assertions, pseudoCues };
}

/**
 * The first row of the table that fits decides. `finding` spans the whole wording, whose head is the token `at`.
 * `label` is the line that introduces its list, such as `Ausgeschlossen wurden:`.
 */
export function assert(
  finding: Span & { sentence: Sentence; at: number },
  traits: Trait[] = [],
  label: Token[] = [],
): Assertion {
  table ??= loadTable();
  const { assertions, pseudoCues } = table;
  const { sentence, start, end } = finding;
  const tokens = label.length > 0 ? [...label, ...sentence.tokens.slice(0, finding.at + NEAR)] : sentence.tokens;
  const known = new Set<string>([...traits, ...traitsOf(sentence)]);
  const at = finding.at + label.length;
  const plain = (trait: string, token: Token): boolean =>
    trait === "own" ? token.start >= start && token.end <= end : known.has(trait);
  const is: Subject["is"] = (trait, token) => {
    const patterns = pseudoCues.get(trait);
    if (!patterns) return plain(trait, token);
    const cue = { tokens, at: tokens.indexOf(token, Math.max(0, at - NEAR)), is: plain };
    return patterns.some((pattern) => pattern(cue));
  };
  const subject = { tokens, at, is };
  for (const { assertion, isWeak, pattern } of assertions) {
    const match = pattern(subject);
    if (match) {
      const scope = {
        start: Math.min(start, tokens[match.first]?.start ?? start),
        end: Math.max(end, tokens[match.last]?.end ?? end),
      };
      return { assertion, scope, isWeak };
    }
  }
  return { assertion: "affirmation", scope: { start, end }, isWeak: false };
}

/** In tokens: further than any pattern reaches. */
const NEAR = 32;

function traitsOf({ section, prose }: Sentence): Trait[] {
  const inSection = { margin: "in-margin", "family-history": "in-family-history", diagnosis: "in-diagnoses" } as const;
  return [
    ...(section && section.kind !== "other" ? [inSection[section.kind]] : []),
    ...(prose ? ["in-prose" as const] : []),
  ];
}

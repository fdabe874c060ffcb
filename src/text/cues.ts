import { evenOut, type Role, readCues } from "./cue-lists.js";
import { isNearMiss } from "./near-miss.js";
import { oncePerWord } from "./remember.js";

/** A step through the cues that begin with the same words. */
interface Branch {
  roles: Role[];
  exceptions: Role[];
  next: Map<string, Branch>;
}

interface Index {
  root: Branch;
  wildcards: { pattern: string; fits: (word: string) => boolean }[];
  misspelt: string[];
}

interface Entry {
  patterns: string[];
  roles: ReadonlySet<Role>;
  beginsPhrase: boolean;
}

const entryOf = oncePerWord(lookUp);
let index: Index | undefined;

/** The roles that a word has by itself. */
export function rolesOf(word: string): ReadonlySet<Role> {
  return entryOf(word).roles;
}

export function beginsPhrase(word: string): boolean {
  return entryOf(word).beginsPhrase;
}

/** The longest cue of several words that begins with `wordAt(0)`. */
export function phraseAt(wordAt: (offset: number) => string | null): { length: number; roles: Set<Role> } | null {
  let longest = null;
  let branches = [loadIndex().root];
  for (let length = 1; branches.length > 0; length++) {
    const word = wordAt(length - 1);
    branches = word === null ? [] : follow(branches, entryOf(word).patterns);
    if (length > 1 && branches.some(({ roles }) => roles.length > 0))
      longest = { length, roles: new Set(branches.flatMap(({ roles }) => roles)) };
  }
  return longest;
}

function follow(branches: Branch[], patterns: string[]): Branch[] {
  const reached: Branch[] = [];
  for (const { next } of branches) {
    for (const pattern of patterns) {
      const branch = next.get(pattern);
      if (branch) reached.push(branch);
    }
  }
  return reached;
}

function lookUp(word: string): Entry {
  const { root, wildcards, misspelt } = loadIndex();
  const written = evenOut(word);
  const even = root.next.has(written) ? written : (misspelt.find((cue) => isNearMiss(cue, written)) ?? written);
  const fitting = wildcards.filter(({ fits }) => fits(even) || fits(word));
  const patterns = [...new Set([word.normalize("NFC"), even, ...fitting.map(({ pattern }) => pattern)])];
  const branches = follow([root], patterns);
  const roles = new Set(branches.flatMap((branch) => branch.roles));
  for (const role of branches.flatMap((branch) => branch.exceptions)) roles.delete(role);
  return { patterns, roles, beginsPhrase: branches.some((branch) => branch.next.size > 0) };
}

function loadIndex(): Index {
  if (index) return index;
  const root: Branch = { roles: [], exceptions: [], next: new Map() };
  const all = readCues();
  const cues = all.filter(({ role }) => role !== "misspelt");
  const misspelt = all.flatMap(({ role, words }) => (role === "misspelt" ? words : []));
  for (const { role, words, isException } of cues) {
    let branch = root;
    for (const word of words) {
      const next = branch.next.get(word) ?? { roles: [], exceptions: [], next: new Map() };
      branch.next.set(word, next);
      branch = next;
    }
    (isException ? branch.exceptions : branch.roles).push(role);
  }
  const patterns = new Set(cues.flatMap(({ words }) => words.filter((word) => word.includes("*"))));
  index = { root, misspelt, wildcards: [...patterns].map((pattern) => ({ pattern, fits: wildcard(pattern) })) };
  return index;
}

function wildcard(pattern: string): (word: string) => boolean {
  const stem = pattern.replaceAll("*", "");
  if (!pattern.startsWith("*")) return (word) => word.startsWith(stem);
  return pattern.endsWith("*") ? (word) => word.includes(stem) : (word) => word.endsWith(stem);
}

import type { Constraint } from "../language-model.js";

/** A string, and the rule that may follow it. */
interface Alternative {
  chars: string[];
  next: string;
}

/** GBNF for a constraint. SentencePiece models begin a word with a space, so one is allowed. */
export function toGbnf(constraint: Exclude<Constraint, { kind: "free" }>): string {
  if (constraint.kind === "choice") {
    return `root ::= " "? ${trie(constraint.choices.map((choice) => ({ chars: [...choice], next: "" })))}\n`;
  }
  const rules: string[] = [];
  const starts: Alternative[] = [];
  for (const line of constraint.text.split(/[\r\n]+/)) {
    const steps = [...line.matchAll(/([^\p{L}\p{M}\p{N}]*)([\p{L}\p{M}\p{N}]*)/gu)].filter((step) => step[2]);
    for (const [index, step] of steps.entries()) {
      const following = steps[index + 1];
      const id = starts.length;
      starts.push({ chars: [...(step[2] ?? "")], next: following ? `after${id}?` : "" });
      if (following) rules.push(`after${id} ::= ${literal(following[0])} ${steps[index + 2] ? `after${id + 1}?` : ""}`);
    }
  }
  const none = literal(constraint.none);
  if (starts.length === 0) return `root ::= " "? ${none}\n`;
  const more = constraint.most > 1 ? `("\\n" span){0,${constraint.most - 1}}` : "";
  return [`root ::= " "? (${none} | span ${more})`, `span ::= ${trie(starts)}`, ...rules, ""].join("\n");
}

/** llama.cpp tries every alternative for every token: a flat list of 1,000 costs a second, a trie 50 ms. */
function trie(alternatives: Alternative[], from = 0): string {
  // What all share is passed in a loop, since a word may be longer than the stack is deep.
  const { chars: model = [] } = alternatives[0] ?? {};
  let at = from;
  while (at < model.length && alternatives.every(({ chars }) => chars[at] === model[at])) at++;
  const branches = new Map<string, Alternative[]>();
  const ends = new Set<string>();
  for (const alternative of alternatives) {
    const char = alternative.chars[at];
    if (char === undefined) ends.add(alternative.next || '""');
    else if (!branches.get(char)?.push(alternative)) branches.set(char, [alternative]);
  }
  const options = [...branches].map(([char, rest]) => {
    const only = rest.length === 1 ? rest[0] : undefined;
    return only ? `${literal(only.chars.slice(at).join(""))} ${only.next}` : `${literal(char)} ${trie(rest, at + 1)}`;
  });
  const shared = model
    .slice(from, at)
    .map((char) => `${literal(char)} `)
    .join("");
  const all = [...options, ...ends];
  return shared + (all.length === 1 ? all.join("") : `(${all.join(" | ")})`);
}

function literal(text: string): string {
  const escaped = text.replace(/[^A-Za-z0-9 ]/gu, (char) => `\\U${char.codePointAt(0)?.toString(16).padStart(8, "0")}`);
  return `"${escaped}"`;
}

// Criticism and rewriting of a prompt from one wrong answer (von Rohrscheidt 2025).

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Ask } from "../../extraction/method.js";
import { byKey } from "../../fields/values.js";
import { decodeText } from "../../files/decode.js";
import { packagePath } from "../../files/package.js";
import type { Outcome } from "./bench.js";

export type Part = "instruction" | "system";

const TEMPLATES = ["case", "instruction", "system", "criticise", "rewrite"] as const;

export interface OptimizerPrompts {
  templates: Record<(typeof TEMPLATES)[number], string>;
  /** Sentences to add to an instruction, by the name of their style. */
  styles: [name: string, sentence: string][];
}

export interface Feedback {
  mistake: Outcome;
  scores: string[];
  best: string;
}

/** How much of the letter is shown on each side of the tumor. */
const REACH = 400;
const CRITICISM_TOKENS = 60;
/** A rewritten text may be somewhat longer than the old one, whose German has about 2.5 characters a token. */
const GROWTH_TOKENS = 50;

export function loadOptimizerPrompts(): OptimizerPrompts {
  const read = (name: string): string =>
    decodeText(readFileSync(packagePath(`prompts-de/optimizer/${name}.txt`))).trim();
  const styles = readdirSync(packagePath("prompts-de/optimizer/styles"))
    .sort()
    .map((file) => basename(file, ".txt"));
  return { templates: byKey(TEMPLATES, read), styles: styles.map((name) => [name, read(`styles/${name}`)]) };
}

/** All questions of a round begin with the case, so that it is evaluated once. */
export async function rewrite(
  ask: Ask,
  { templates }: OptimizerPrompts,
  { mistake: { subject, item, asked, given }, scores, best }: Feedback,
  part: Part,
  current: string,
): Promise<{ text: string; isCutOff: boolean }> {
  const from = Math.max(0, item.focus.start - REACH);
  const text = subject.reading.text.slice(from, from + 2 * REACH).replace(from > 0 ? /^\S*/ : /^/, "");
  const values = { text, question: asked, given, expected: item.expected, scores: scores.join(", "), best };
  const shown = `${fill(templates.case, values)}\n\n`;
  const shared = `${shown}${fill(templates[part], { current })}\n\n`;
  const put = (task: string, maxTokens: number): ReturnType<Ask> =>
    ask({
      messages: [{ role: "user", content: shared + task }],
      constraint: { kind: "free" },
      maxTokens,
      sharedUpTo: [shown.length, shared.length],
    });
  const criticism = (await put(templates.criticise, CRITICISM_TOKENS)).text.trim();
  const answer = await put(fill(templates.rewrite, { criticism }), Math.ceil(current.length / 2.5) + GROWTH_TOKENS);
  return { text: unwrap(answer.text), isCutOff: answer.finish === "cut-off" };
}

/** In one pass, so that braces in a letter stay text. */
function fill(template: string, values: Record<string, string>): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole);
}

/** Models copy the fence in which they were shown the text. */
function unwrap(answer: string): string {
  const inner = /("""|```)(?:\w*\n)?([\s\S]*?)\1/.exec(answer)?.[2] ?? answer.replace(/"""|```/g, "");
  // A blank line would end the system message when the folder is optimised again.
  return inner.trim().replace(/\s*\n\s*/g, "\n");
}

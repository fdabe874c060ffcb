import { sum } from "d3-array";
import type { Step, TokenChance } from "./dialects.js";

/** The choices' tokens must together be this many times likelier than a token that just missed the list. */
const CLEAR_OF_UNLISTED = 3;

interface Option {
  bytes: string;
  mass: number;
}

interface Share {
  probability: number;
  options: Option[];
}

/** A listed token, and the choices that can still be written after it. */
interface Branch extends Share {
  bytes: string;
}

/**
 * Each choice's probability, in the order of `spellings`. At each step, the tokens that lead to a choice share what
 * is left: the generated one passes its share on to the next step, and each other one gives its share to its choices.
 * A server lists only the likeliest tokens, whatever the constraint: null where that list tells too little.
 */
export function choiceProbabilities(spellings: string[], steps: Step[]): number[] | null {
  const choices = spellings.map((spelling) => ({ bytes: Buffer.from(spelling).toString("latin1"), mass: 0 }));
  const untaken: Share[] = [];
  let [open, written, remaining] = [choices, "", 1];
  for (const step of steps) {
    if (open.length <= 1) break;
    const branchOf = (token: TokenChance): Branch => {
      const bytes = bytesOf(token);
      return { bytes, probability: Math.exp(token.logprob), options: leadsTo(open, written, bytes) };
    };
    const followed = branchOf(step);
    if (followed.options.length === 0) return null;
    const weighed = weigh(open, followed, (step.top_logprobs ?? []).map(branchOf));
    // A token that every choice begins with, such as JSON's quotation mark, may be forced on the model and decides
    // nothing. A first blank does decide: see `meantBy`.
    const decides = followed.options.length < open.length || written + followed.bytes === " ";
    if (!weighed && decides) return null;
    const { goesOn, rivals } = weighed ?? { goesOn: 1, rivals: [] };
    const scale = remaining / (goesOn + sum(rivals, ({ probability }) => probability));
    untaken.push(...rivals.map(({ options, probability }) => ({ options, probability: probability * scale })));
    [open, written, remaining] = [followed.options, written + followed.bytes, goesOn * scale];
  }
  const [generated] = open;
  if (!generated || open.length > 1) return null;
  generated.mass = remaining;
  for (const { options, probability } of untaken) {
    // The generated choice is written with the generated tokens, so another token means another choice if it can.
    const meant = options.length > 1 ? options.filter((choice) => choice !== generated) : options;
    for (const choice of meant) choice.mass += probability / meant.length;
  }
  return choices.map(({ mass }) => mass);
}

/** The shares of one step, or undefined if the list tells too little. */
function weigh(open: Option[], followed: Branch, listed: Branch[]): { goesOn: number; rivals: Share[] } | undefined {
  const valid = listed.filter(({ options }) => options.length > 0);
  const twins = valid.filter((branch) => saysTheSame(branch, followed));
  const rivals: Share[] = valid
    .filter((branch) => !twins.includes(branch))
    .map((branch) => ({ ...branch, options: meantBy(branch, valid) }))
    .filter(({ bytes, options }) => bytes !== " " || options.length < open.length);
  const counted = [...twins, ...rivals];
  const unlisted = Math.min(...listed.map(({ probability }) => probability));
  if (!(sum(counted, ({ probability }) => probability) > CLEAR_OF_UNLISTED * unlisted)) return undefined;
  // So that a choice does not look certain only because its rivals missed the list.
  const unseen = open.filter((choice) => !counted.some(({ options }) => options.includes(choice)));
  if (unseen.length > 0) rivals.push({ probability: unlisted, options: unseen });
  return { goesOn: sum(twins, ({ probability }) => probability), rivals };
}

/** Whether two tokens differ only by a blank. */
function saysTheSame(one: Branch, other: Branch): boolean {
  return one.bytes.replace(/^ /, "") === other.bytes.replace(/^ /, "");
}

/**
 * A model writes a choice with the longest token that it has, so a shorter one stands for the other choices.
 * SentencePiece has `▁keine`, but no token for a blank and a digit: its bare `▁` is the beginning of a date.
 */
function meantBy({ bytes, options }: Branch, listed: Branch[]): Option[] {
  const longer = listed.filter((other) => other.bytes !== bytes && other.bytes.startsWith(bytes));
  const rest = options.filter((choice) => !longer.some((other) => other.options.includes(choice)));
  return rest.length > 0 ? rest : options;
}

function leadsTo(open: Option[], written: string, next: string): Option[] {
  const text = (written + next).replace(/^ /, "");
  const ends = next === "" || /[ \n]$/.test(text);
  return open.filter(
    ({ bytes }) => (ends && bytes === text.replace(/[ \n]+$/, "")) || (next && bytes.startsWith(text)),
  );
}

/** One character a byte, since a token may end inside an umlaut. Some servers leave SentencePiece's `▁` for a blank. */
function bytesOf({ token, bytes }: TokenChance): string {
  return (bytes ? Buffer.from(bytes) : Buffer.from(token)).toString("latin1").replaceAll("\xE2\x96\x81", " ");
}

import type { Step, TokenChance } from "./dialects.js";

/** The choices' tokens must together be this many times likelier than a token that just missed the list. */
const CLEAR_OF_UNLISTED = 3;

/**
 * Each choice's probability, in the order of `spellings`. As with a GGUF, tokens count only where choices part, and
 * those that begin the same choice are summed. A server lists only the likeliest tokens, whatever the constraint:
 * null where that list tells too little.
 */
export function choiceProbabilities(spellings: string[], steps: Step[]): number[] | null {
  const choices = spellings.map((spelling) => ({ bytes: Buffer.from(spelling).toString("latin1"), mass: 0 }));
  const credit = (group: typeof choices, amount: number): void => {
    for (const choice of group) choice.mass += amount / group.length;
  };
  let [open, written, remaining] = [choices, "", 1];
  for (const step of steps) {
    if (open.length <= 1) break;
    const leadsTo = (next: TokenChance): typeof choices => {
      const text = (written + bytesOf(next)).replace(/^ /, "");
      const ends = bytesOf(next) === "" || /[ \n]$/.test(text);
      return open.filter(
        ({ bytes }) => (ends && bytes === text.replace(/[ \n]+$/, "")) || (bytesOf(next) && bytes.startsWith(text)),
      );
    };
    const followed = leadsTo(step);
    if (followed.length === 0) return null;
    if (followed.length < open.length) {
      const listed = step.top_logprobs ?? [];
      const unlisted = Math.exp(Math.min(...listed.map(({ logprob }) => logprob)));
      const parting = listed
        .map((next) => ({ group: leadsTo(next), probability: Math.exp(next.logprob) }))
        .filter(({ group }) => group.length > 0 && group.length < open.length);
      const sum = (): number => parting.reduce((total, { probability }) => total + probability, 0);
      if (!(sum() > CLEAR_OF_UNLISTED * unlisted)) return null;
      // So that a choice does not look certain only because its rivals missed the list.
      const unseen = open.filter((choice) => !parting.some(({ group }) => group.includes(choice)));
      if (unseen.length > 0) parting.push({ group: unseen, probability: unlisted });
      const scale = remaining / sum();
      remaining = 0;
      for (const { group, probability } of parting) {
        const isFollowed = group.length === followed.length && group.every((choice) => followed.includes(choice));
        if (isFollowed) remaining += probability * scale;
        else credit(group, probability * scale);
      }
      open = followed;
    }
    written += bytesOf(step);
  }
  if (open.length > 1) return null;
  credit(open, remaining);
  return choices.map(({ mass }) => mass);
}

/** One character a byte, since a token may end inside an umlaut. */
function bytesOf({ token, bytes }: TokenChance): string {
  return (bytes ? Buffer.from(bytes) : Buffer.from(token)).toString("latin1");
}

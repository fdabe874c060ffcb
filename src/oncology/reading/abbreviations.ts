import type { Abbreviation } from "../lexicon/senses.js";
import { plainWords } from "../lexicon/stem.js";
import type { Lexicon } from "../lexicon.js";
import type { Token } from "./tokens.js";

/** How far away, in characters, a word can settle what an abbreviation means, or rule it out. */
const SUPPORT_REACH = 250;
const VETO_REACH = 25;

/**
 * What the token stands for here, if it is a listed abbreviation. `presumed` says that the text is known to be a
 * diagnosis: an ambiguous abbreviation then takes its first meaning, with a doubt, where nothing decides.
 */
export function expand(token: Token, text: string, lexicon: Lexicon, presumed: boolean): Abbreviation | undefined {
  const meanings = lexicon.abbreviations.get(token.raw);
  if (!meanings) return undefined;
  const before = (reach: number): string => text.slice(Math.max(0, token.start - reach), token.start);
  const after = (reach: number): string => text.slice(token.end, token.end + reach);
  const neighbours = (): string =>
    plainWords(
      `${before(VETO_REACH)
        .split(/[\n,;]/)
        .at(-1)} ${after(VETO_REACH).split(/[\n,;]/)[0]}`,
    );
  const possible = meanings.filter(({ unless }) => !unless?.test(neighbours()));
  // The nearest evidence decides, since a letter may hold both a melanoma and a myeloma.
  for (const reach of [VETO_REACH * 2, SUPPORT_REACH]) {
    const around = possible[0]?.needs ? plainWords(before(reach) + token.raw + after(reach)) : "";
    const last = reach === SUPPORT_REACH;
    const supported = possible.find(({ needs, doubtful }) => (last || !doubtful) && (!needs || needs.test(around)));
    if (supported) return supported;
  }
  const [first] = possible;
  return presumed && first ? { ...first, doubtful: meanings.length > 1 || first.doubtful } : undefined;
}

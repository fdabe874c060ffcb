import type { Abbreviation } from "../lexicon/senses.js";
import { plainWords } from "../lexicon/stem.js";
import type { Lexicon } from "../lexicon.js";
import type { WrittenWord } from "./written-words.js";

/** How far away, in characters, a word can settle what an abbreviation means, or rule it out. */
const SUPPORT_REACH = 250;
const VETO_REACH = 25;
const ALSO_A_WORD = /^(all|alm|bot|men|mis|net|pec|tin|ups|pein)$/;
/** Words right beside an abbreviation that only a disease's name has there. */
const COURSE = {
  before: /(?:[rR]ezidiv|Progress|metastasierte[mnrs]?)(?: (?:eine[rs]|de[rs]|bei))?[ :-]{1,2}$/,
  after:
    /^[ ,(-]{1,2}(?:\p{L}*[rR]ezidiv(?!\p{L})|[yr]?[cp]T(?:[0-4a]|is)|T[1-4][a-d]? ?N[0-3x]|(?:Stadium|UICC|FIGO) [IV1-4])/u,
};

/**
 * What the token stands for here, if it is a listed abbreviation. `presumed` says that the text is known to be a
 * diagnosis: an ambiguous abbreviation then takes its first meaning, with a doubt, where nothing decides. So does a
 * tumor's abbreviation beside `Rezidiv` or a stage.
 */
export function expand(
  token: WrittenWord,
  text: string,
  lexicon: Lexicon,
  presumed: boolean,
): Abbreviation | undefined {
  const meanings = lexicon.abbreviations.get(token.raw) ?? uncapitalised(token, text, lexicon);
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
  if (!first) return undefined;
  if (presumed) return { ...first, doubtful: meanings.length > 1 || first.doubtful };
  const hasCourse = COURSE.before.test(before(VETO_REACH)) || COURSE.after.test(after(VETO_REACH));
  return hasCourse && namesTumor(first, lexicon) ? { ...first, doubtful: true } : undefined;
}

/** Unlike `NN` and `RF`, which stand for a site and a finding. */
function namesTumor({ meaning }: Abbreviation, lexicon: Lexicon): boolean {
  const parts = meaning.split(/[ -]/).flatMap((word) => lexicon.analyse(word));
  return parts.some(({ terms }) => terms?.value?.entity && terms.value.entity.kind !== "mass");
}

/** `cml` in a note that is written without capitals. */
function uncapitalised({ raw, start, end }: WrittenWord, text: string, lexicon: Lexicon): Abbreviation[] | undefined {
  if (!/^[a-z]{3,5}$/.test(raw) || ALSO_A_WORD.test(raw)) return undefined;
  const meanings = lexicon.abbreviations.get(raw.toUpperCase());
  if (!meanings) return undefined;
  const line =
    text
      .slice(Math.max(0, start - VETO_REACH), start)
      .split("\n")
      .at(-1) + (text.slice(end, end + VETO_REACH).split("\n")[0] ?? "");
  return /\p{Lu}/u.test(line) ? undefined : meanings;
}

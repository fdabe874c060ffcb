import { toIcd10 } from "../../fields/comorbidity.js";
import { isMark, type Token } from "../../text/tokens.js";
import { isDisease } from "./catalog.js";
import { AFTER, BEFORE, type Name, type Stretch } from "./name.js";

/**
 * A code that the letter gives outranks the one for the words beside it. Without its full stop, only brackets or the
 * start of a list's line tell it from a vertebra or a vitamin.
 */
export function withWrittenCodes(tokens: Token[], names: Name[], isListed: boolean): Name[] {
  const written = tokens.flatMap((letter, at): Name[] => {
    const number = tokens[at + 1];
    // With a space, "T 37.5" is a temperature.
    const gap = number?.text.includes(".") && letter.text !== "T" ? 1 : 0;
    const isJoined = number !== undefined && number.start - letter.end <= gap && /^[A-Z]$/.test(letter.text);
    const code = isJoined && /^\d\d(?:\.|$)/.test(number.text) && toIcd10(letter.text + number.text);
    if (!code || !isDisease(code) || (tokens[at - 1]?.end === letter.start && !isMark(tokens[at - 1], "([:,;/")))
      return [];
    const isSetOff = at === 0 || isMark(tokens[at - 1], "([");
    const isNamed = names.some((name) => name.code?.startsWith(code.slice(0, 3)));
    if (!isNamed && !(isListed && (code.length > 3 || (isSetOff && !/^[GLNT]/.test(code))))) return [];
    // Outpatient records mark a suspected diagnosis with V, and an excluded one with A.
    const certainty = tokens[at + (isMark(tokens[at + 2], "()") ? 3 : 2)]?.text ?? "";
    const given = /^[VA]$/.test(certainty) ? null : code;
    const quoted = entryAround(tokens, at);
    return [{ first: at, last: at + 1, head: at, quoted, code: given, isWeak: false, source: "written" }];
  });
  const coded = names.filter(({ code }) => code !== null);
  const result = new Set(names);
  for (const code of written) {
    const category = tokens[code.first]?.text + (tokens[code.last]?.text.slice(0, 2) ?? "");
    const isAlone = written.length === 1 && coded.length === 1;
    const name = coded.find((one) => result.has(one) && (isAlone || one.code?.startsWith(category)));
    if (name) result.delete(name);
    const isMoreExact = code.code !== null && name?.code?.startsWith(code.code);
    const taken = { code: isMoreExact ? (name?.code ?? null) : code.code, general: undefined, isPast: false };
    result.add(name ? { ...name, ...taken, source: "written", isWeak: false, isUncertain: false } : code);
  }
  return [...result];
}

/** The words that a written code stands for: those after it, or else those before it. */
function entryAround(tokens: Token[], at: number): Stretch {
  const isWords = (token: Token | undefined): boolean => token !== undefined && !isMark(token, ",;()[]");
  let [first, last] = [at, at + 1];
  while (last < at + BEFORE + AFTER && isWords(tokens[last + 1])) last++;
  if (last > at + 2) return { first, last };
  if (isMark(tokens[at - 1], "([") && isMark(tokens[last + 1], ")]")) [first, last] = [at - 1, last + 1];
  while (first > at - BEFORE - AFTER && isWords(tokens[first - 1]) && !isMark(tokens[first - 1], ":")) first--;
  return { first, last };
}

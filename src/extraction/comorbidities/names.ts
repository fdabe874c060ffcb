// The places in a sentence that name a disease, each with its code.
import { cumsum } from "d3-array";
import { plainWords } from "../../oncology/lexicon/stem.js";
import { mayNameTumor } from "../../text/headings.js";
import type { Sentence } from "../../text/sentences.js";
import { has, isAdjective, isLowerCase, isMark, isNoun, isSmallWord, type Token } from "../../text/tokens.js";
import { type DiagnosisCatalog, isDisease } from "./catalog.js";
import { completed, type Disease, type TermMatch, termAt } from "./lexicon.js";
import { labelOf } from "./lists.js";
import { AFTER, BEFORE, type Name, type Stretch } from "./name.js";
import { isHealed, isOfEarlier, isOver, wasTreated } from "./past.js";
import { isAcute, isWord } from "./vocabulary.js";
import { resembling, wordingsIn } from "./wordings.js";
import { withWrittenCodes } from "./written-codes.js";

/** A wording of the catalogue with fewer letters is too often an everyday word. */
const SHORTEST_IN_PROSE = 9;
/** How much an entry must resemble a wording to be coded by the rules, and to be shown to a model. */
const [CLOSE, REMOTE] = [0.8, 0.45];

const isBreak = (token: Token | undefined): boolean =>
  isMark(token, ",;:()[]") || has(token, "link", "and", "or", "turn", "verb");
const covers = ({ first, last }: Stretch, at: number): boolean => first <= at && at <= last;
const meet = (a: Stretch, b: Stretch): boolean => a.first <= b.last && b.first <= a.last;

export function namesIn(sentence: Sentence, catalog: DiagnosisCatalog, isListed: boolean): Name[] {
  const { tokens } = sentence;
  writeOutShortened(tokens);
  let names = lexiconNames(sentence);
  const phrases = phrasesOf(tokens);
  for (const phrase of phrases) {
    for (const match of wordingsIn(catalog, tokens.slice(phrase.first, phrase.last + 1))) {
      const places = match.tokens.map((token) => tokens.indexOf(token, phrase.first));
      const own = { first: places[0] ?? 0, last: places.at(-1) ?? 0 };
      const head = places.find((at) => !isLowerCase(tokens[at]) && !isAdjective(tokens[at] as Token));
      const rivals = names.filter((name) => meet(name, own));
      // The catalogue overrules the lexicon only where it reads more of the text.
      const readsMore = ({ kindOf, isUncertain, first, last }: Name): boolean =>
        !kindOf && covers(own, first) && covers(own, last) && (isUncertain || own.last - own.first > last - first);
      if (head === undefined || !rivals.every(readsMore) || isModifier(tokens, own.last)) continue;
      const code = isDisease(match.code) ? match.code : null;
      const isWeak = rivals[0]?.code ? rivals[0].isWeak : match.letters < SHORTEST_IN_PROSE || rivals.length > 0;
      const isPast = isOver(tokens.slice(phrase.first, own.first));
      const name: Name = { ...own, head, code, isWeak, isPast, source: "catalog", kindOf: rivals[0]?.general };
      names = [...names.filter((one) => !rivals.includes(one)), name];
    }
  }
  names = withWrittenCodes(tokens, names, isListed);
  const isOpen = (phrase: Stretch): boolean =>
    names.every((name) => !meet(name, phrase) || (name.code === null && name.isUncertain));
  const label = labelOf(sentence).length;
  const entries = isListed ? phrases.filter((phrase) => phrase.first >= label && isOpen(phrase)) : [];
  return [...names, ...entries.flatMap((entry) => resemblingName(tokens, entry, catalog))]
    .filter(({ code }) => code !== null)
    .sort((a, b) => a.first - b.first);
}

/** Gives the first token of `Alkohol- und Nikotinabusus` the word that it stands for. */
function writeOutShortened(tokens: Token[]): void {
  for (const [at, token] of tokens.entries()) {
    const [between, compound] = [tokens[at + 1], tokens[at + 2]];
    if (!between?.glued || !compound || !(has(between, "and", "or") || isMark(between, ",/"))) continue;
    const whole = completed(token.text, compound.text);
    if (whole) [token.text, between.glued] = [whole, false];
  }
}

function phrasesOf(tokens: Token[]): Stretch[] {
  const phrases: Stretch[] = [];
  for (const [at, token] of tokens.entries()) {
    const open = phrases.at(-1);
    if (isBreak(token)) continue;
    // A phrase has a limit, so that a page without any punctuation takes no longer than another.
    if (open?.last === at - 1 && at - open.first < BEFORE + AFTER) open.last = at;
    else phrases.push({ first: at, last: at });
  }
  return phrases;
}

/** Whether the words only begin a compound that names something else: `Hepatitis-B-Impfung`, `HIV-Test`. */
function isModifier(tokens: Token[], last: number): boolean {
  let end = last;
  while (tokens[end + 1]?.glued && end < last + BEFORE) end++;
  const final = tokens[end] as Token;
  // "Influenza- und COVID-Abstrich"
  if (end > last && has(final, "and", "or")) return true;
  const isWordOfItsOwn =
    final.kind === "word" && (final.text.length > 3 || isWord(final.text, "procedure")) && !isSmallWord(final);
  return end > last && isWordOfItsOwn && !isWord(final.text, "tail");
}

/** The disease that this one is listed with after `mit`: `Diabetes Typ 2 mit Retinopathie und Polyneuropathie`. */
function causeOf(tokens: Token[], earlier: Stretch[], at: number): Token[] {
  const link = tokens.slice(0, at).findLastIndex(({ text }) => text === "mit");
  const cause = at - link <= AFTER && earlier.findLast(({ last }) => last < link);
  if (!cause) return [];
  const isOther = (token: Token, place: number): boolean =>
    isMark(token, ";") ||
    has(token, "verb") ||
    (isNoun(token) && token.text.length > 7 && !earlier.some((term) => covers(term, place)));
  const isLinked = tokens.every((token, place) => place <= cause.last || place >= at || !isOther(token, place));
  return isLinked ? tokens.slice(cause.first, cause.last + 1).filter(({ kind }) => kind === "word") : [];
}

/** The first kind that the words around the disease tell, and the words that tell it. */
function kindOf(
  { kinds }: Disease,
  around: Token[],
  isPast: boolean,
): { kind?: Disease["kinds"][number]; telling: Token[] } {
  // "seit 2 Jahren", "i.v." and "Z.n." hold no type, stage or vertebra.
  const words = around.filter(
    (token, at) =>
      (token.kind === "word" && !has(token, "known", "suspicion") && !/^\p{Ll}$/u.test(token.text)) ||
      (token.kind === "number" &&
        !has(around[at - 1], "since", "preposition") &&
        !has(around[at + 1], "unit", "count-after")),
  );
  const plain = words.map(({ text }) => `${plainWords(text)} `);
  const ends = cumsum(plain, ({ length }) => length);
  for (const kind of kinds) {
    const match = kind.near?.exec(plain.join(""));
    const [from, to] = match ? [match.index, match.index + match[0].trimEnd().length] : [0, 0];
    if (match) return { kind, telling: words.filter((_, at) => (ends[at] ?? 0) > from && (ends[at - 1] ?? 0) < to) };
    if (kind.ifPast && isPast) return { kind, telling: around.filter((token) => isOver([token])) };
  }
  return { telling: [] };
}

function lexiconNames({ tokens, prose }: Sentence): Name[] {
  const terms: (Stretch & TermMatch)[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const term = termAt(tokens, at);
    if (!term) continue;
    const last = at + term.length - 1;
    if (!isModifier(tokens, last)) terms.push({ ...term, first: at, last });
    at = last;
  }
  const starts = terms.map(({ first }, index) => {
    const limit = Math.max(first - BEFORE, (terms[index - 1]?.last ?? -1) + 1);
    let start = first;
    while (start > limit && !isBreak(tokens[start - 1])) start--;
    return start;
  });
  return terms.map(({ first, last, disease, isWeak, fit }, index): Name => {
    // Only after "bei" does the next disease tell this one's kind: "Anämie bei Eisenmangel".
    const next = starts[index + 1] ?? Infinity;
    const end = tokens[next - 1]?.text === "bei" && next === last + 2 ? (terms[index + 1]?.last ?? 0) + 1 : next;
    const following = tokens.slice(last + 1, Math.min(last + 1 + AFTER, end));
    const stop = following.findIndex(
      (token) => has(token, "negation", "not", "suspicion") || (prose && (isMark(token, ",") || has(token, "verb"))),
    );
    const [before, after] = [tokens.slice(starts[index], first), stop < 0 ? following : following.slice(0, stop)];
    const isPast = isOver(before) || isHealed(after);
    const hasYear = [...(starts[index] === 0 ? before.slice(0, 1) : []), ...after.slice(0, 2)].some(
      (token, at, near) =>
        token.kind === "date" && /^\d{4}$/.test(token.text) && !has(near[at - 1], "since", "first-diagnosis"),
    );
    const isSequel = tokens[first - 1]?.text === "nach";
    const own = kindOf(disease, [...before, ...tokens.slice(first, last + 1), ...after], isPast || hasYear || isSequel);
    const { kind } =
      own.kind || !disease.code ? own : kindOf(disease, causeOf(tokens, terms.slice(0, index), first), false);
    const places = [first, last, ...own.telling.map((token) => tokens.indexOf(token, starts[index]))];
    const sense = kind ?? disease;
    const head = tokens.slice(first, last + 1).findIndex((token) => !isLowerCase(token));
    return {
      ...{ first, last, head: first + Math.max(0, head), source: "lexicon", code: sense.code },
      ...(kind ? { kindOf: disease } : { general: disease }),
      quoted: { first: Math.min(...places), last: Math.max(...places) },
      isWeak: isWeak || sense.isWeak,
      isUncertain:
        fit === "misspelt" || (fit === "compound" && !kind) || (isSequel && !hasYear && kind?.ifPast === true),
      // A pacemaker or a transplanted organ (Z) is what is left.
      isPast:
        (isPast || ((hasYear || isOfEarlier(tokens, first)) && isAcute(sense.code ?? ""))) &&
        !kind?.ifPast &&
        !sense.code?.startsWith("Z"),
      wasTreated: wasTreated(tokens, starts[index] ?? 0) && !kind?.ifPast,
    };
  });
}

function resemblingName(tokens: Token[], entry: Stretch, catalog: DiagnosisCatalog): Name[] {
  const words = tokens.slice(entry.first, entry.last + 1);
  const own = words.filter((token) => token.kind === "word" && !has(token, "known", "suspicion", "negation"));
  const text = own.map((token) => token.text).join(" ");
  const noun = own.find((token) => isNoun(token) && isWord(token.text, "disease"));
  const isOther = ({ text }: Token): boolean =>
    isWord(text, "procedure") || isWord(text, "list") || isWord(text, "label");
  if (!noun || isSmallWord(own[0]) || mayNameTumor(text) || own.some(isOther)) return [];
  const [closest] = resembling(catalog, text);
  if (!closest || closest.similarity < REMOTE || !isDisease(closest.code)) return [];
  const [first = 0, head = 0, last = 0] = [own[0], noun, own.at(-1)].map((one) =>
    tokens.indexOf(one as Token, entry.first),
  );
  const source = closest.similarity >= CLOSE ? "resembling" : "unread";
  return [{ first, last, head, source, code: closest.code, isWeak: false, isUncertain: true, isPast: isOver(words) }];
}

import { byKey, DETAILS, type DetailKey, searchOf } from "../fields/values.js";
import { type CodingOptions, findMentions } from "../oncology/find-mentions.js";
import type { Mention } from "../oncology/mention.js";
import { isCancer } from "../oncology/registry.js";
import { type DateMention, type Dates, readDates } from "../text/dates.js";
import { flatMap } from "../text/flat-map.js";
import { findListed } from "../text/listed-values.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Reading, Section } from "../text/reading.js";
import { findSentences, type Sentence } from "../text/sentences.js";
import type { Span, Stated } from "../text/spans.js";
import { countWhile, overlapsAny } from "../text/spans.js";
import { type Claim, type Token, tokenize } from "../text/tokens.js";
import { type Assertion, assertionOf } from "./rules/assertion.js";
import { findDiagnosisLists } from "./rules/diagnosis-list.js";
import { type Context, contextsOf, isNamedTumor } from "./rules/entries.js";
import { type LearntMention, withLearnt } from "./rules/learnt.js";

/** A token in its sentence. */
export interface TokenPosition {
  sentence: Sentence;
  at: number;
}

/** A mention where it stands, with what the words around it say of it. */
export interface Sighting extends Mention, TokenPosition, Assertion {}

/** The analysed text. It is made once, and every extractor reads from it. */
export interface Letter {
  reading: Reading;
  options: LetterOptions;
  /** The sections of diagnoses that are not a pasted report's. */
  lists: Set<Section>;
  sentences: Sentence[];
  contexts: Map<Sentence, Context>;
  sightings: Sighting[];
  sightingAt: Map<Token, Sighting>;
  /** The first cancer that it names. */
  mainTumor: Sighting | undefined;
  hasOneCancer: boolean;
  dates: Dates;
  datePlaces: (DateMention & TokenPosition)[];
  dateAt: Map<Token, PartialDate>;
  details: Record<DetailKey, (Stated & TokenPosition)[]>;
}

const SALUTATION = /^[ \t]*(?:sehr (?:geehrte|verehrte)|(?:liebe|werte|gesch(?:ä|a\u0308)tzte)[rs]? |guten tag)/im;
/** A line that begins with one of these goes on from the site before it: `Prostata⏎Ca`. */
const GENERIC_HEAD = /^(?:ca|[ck]ar[cz]inoms?|tumors?)$/i;
const CLOSING = /^[ \t]*(?:mit (?:\S+ ){1,4}gr(?:ü|ue|u\u0308)(?:ß|ss)|hochachtungsvoll)/im;

export function letterDates(reading: Reading): Dates {
  return readDates(reading.text, frameOf(reading));
}

export interface LetterOptions extends CodingOptions {
  /** Wordings that the lexicon does not know. One whose head the lexicon has found too is ignored. */
  extraMentions?: Mention[] | undefined;
  learnt?: LearntMention[] | undefined;
}

export function analyse(reading: Reading, options: LetterOptions = {}): Letter {
  const { text, sections } = reading;
  const mentions = withExtras(
    withLearnt(findMentions(text, options), options.learnt ?? []),
    options.extraMentions ?? [],
  );
  const dates = letterDates(reading);
  const stated = byKey(DETAILS, (key) => {
    const search = searchOf(key);
    return "pattern" in search ? search.pattern(text) : findListed(search.wordList, text);
  });
  const claim =
    (kind: Claim["kind"]) =>
    ({ start, end }: Span): Claim => ({ kind, start, end });
  const tokens = tokenize(text, [
    ...mentions.map(({ head }) => head).map(claim("mention")),
    ...dates.events.map(claim("date")),
    // A formula is one token. The wordings of a word list stay words.
    ...flatMap(DETAILS, (key) => ("pattern" in searchOf(key) ? stated[key] : [])).map(claim("stage")),
  ]);
  const sentences = findSentences(
    text,
    tokens,
    sections,
    mentions.map(({ start, head, end }) => ({
      start: GENERIC_HEAD.test(text.slice(head.start, head.end)) ? start : head.start,
      end,
    })),
  );
  const placeAll = (items: Stated[]): (Stated & TokenPosition)[] =>
    flatMap(items, ({ start, end, value }) => {
      const place = placeAt(sentences, start);
      return place ? [{ sentence: place.sentence, at: place.at, start, end, value }] : [];
    });

  // Each is affirmed until its cues are read, which needs all of them placed.
  const sightings = flatMap(mentions, ({ start, end, head, kind, coding }): Sighting[] => {
    const place = placeAt(sentences, head.start);
    if (!place) return [];
    return [
      { sentence: place.sentence, at: place.at, start, end, head, kind, coding, status: "affirmed", footing: "plain" },
    ];
  });
  const mentionAt = new Map<Token, Mention>(sightings.map((mention) => [tokenAt(mention), mention]));
  const labels = labelsOf(sentences);
  for (const sighting of sightings)
    Object.assign(sighting, assertionOf(sighting, mentionAt, labels.get(sighting.sentence)));
  const sightingAt = new Map(sightings.toReversed().map((sighting) => [tokenAt(sighting), sighting]));
  const cancers = sightings.filter((sighting) => isNamedTumor(sighting) && isCancer(sighting.coding.icd10));
  const sited = cancers.filter(({ coding }) => !coding.doubts.includes("site-unknown"));
  const datePlaces = placeAll(dates.events).filter((date) => tokenAt(date).kind === "date");
  return {
    reading,
    options,
    lists: findDiagnosisLists(reading),
    sentences,
    mainTumor: sited[0] ?? cancers[0],
    hasOneCancer: new Set(sited.map(({ coding }) => coding.icd10)).size <= 1,
    contexts: contextsOf(sentences, sightingAt),
    sightings,
    sightingAt,
    dates,
    datePlaces,
    dateAt: new Map(datePlaces.map((date) => [tokenAt(date), date.value])),
    details: byKey(DETAILS, (key) => placeAll(stated[key])),
  };
}

const byHead = (a: Mention, b: Mention): number => a.head.start - b.head.start;

/** An extra mention replaces a bare word within it: `Tumor` in `Abrikossoff-Tumor`. */
function withExtras(found: Mention[], extras: Mention[]): Mention[] {
  if (extras.length === 0) return found.toSorted(byHead);
  const isTelling = ({ kind }: Mention): boolean => kind !== "bare" && kind !== "mass";
  const isKnown = overlapsAny(found.filter(isTelling).map(({ head }) => head));
  const added = extras.filter(({ head }) => !isKnown(head));
  const isReplaced = overlapsAny(added.map(({ head }) => head));
  const kept = found.filter(({ head }) => !isReplaced(head));
  return [...kept, ...added].sort(byHead);
}

function tokenAt({ sentence, at }: TokenPosition): Token {
  return sentence.tokens[at] as Token;
}

/** The first token that ends after the offset. */
function placeAt(sentences: Sentence[], offset: number): TokenPosition | null {
  const sentence = sentences[firstEndingAfter(sentences, offset)];
  return sentence ? { sentence, at: firstEndingAfter(sentence.tokens, offset) } : null;
}

function firstEndingAfter(spans: Span[], offset: number): number {
  return countWhile(spans, ({ end }) => end <= offset);
}

/** For each line of a list, the line such as `Ausgeschlossen wurden:` under which it stands. */
function labelsOf(sentences: Sentence[]): Map<Sentence, Token[]> {
  const labels = new Map<Sentence, Token[]>();
  let label: Sentence | undefined;
  let first: Sentence | undefined;
  for (const sentence of sentences) {
    const { line } = sentence;
    const endsList = first && line && (line.apart || line.marker === null || line.marker !== first.line?.marker);
    if (endsList) label = undefined;
    if (label) labels.set(sentence, label.tokens);
    first ??= sentence;
    if (sentence.tokens.at(-1)?.text === ":") [label, first] = [sentence, undefined];
  }
  return labels;
}

/** The letterhead, what follows the closing formula, and the margins. */
function frameOf({ text, sections }: Reading): (offset: number) => boolean {
  const firstHeading = sections.find(({ kind }) => kind === "diagnosis")?.start;
  const bodyStart = SALUTATION.exec(text)?.index ?? firstHeading ?? Math.max(0, text.indexOf("\n"));
  const bodyEnd = CLOSING.exec(text)?.index ?? sections.find(({ kind }) => kind === "margin")?.start ?? text.length;
  return (offset) => offset < bodyStart || offset >= bodyEnd;
}

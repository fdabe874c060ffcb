import { byKey, SEARCHED, type SearchedKey, searchOf } from "../fields/values.js";
import { type CodingOptions, findMentions } from "../oncology/find-mentions.js";
import type { Mention } from "../oncology/mention.js";
import { isCancer } from "../oncology/registry.js";
import { type Assertion, assert, type Trait } from "../text/assertion.js";
import { type DateMention, type Dates, readDates } from "../text/dates.js";
import { flatMap } from "../text/flat-map.js";
import { datesOf } from "../text/frame.js";
import { findListed } from "../text/listed-values.js";
import type { Reading, Section } from "../text/reading.js";
import { onceInARow } from "../text/remember.js";
import { type DocumentType, type Report, readReport, reportDate } from "../text/report.js";
import { findSentences, type Sentence } from "../text/sentences.js";
import type { Span, Stated } from "../text/spans.js";
import { countWhile, overlap, overlapsAny } from "../text/spans.js";
import { withoutUnticked } from "../text/ticks.js";
import { type Claim, type Token, tokenize } from "../text/tokens.js";
import { findDiagnosisLists } from "./rules/diagnosis-list.js";
import { type Context, contextsOf, isNamedTumor } from "./rules/entries.js";
import { type LearntMention, withLearnt } from "./rules/learnt.js";
import { type Scorer, shippedScorer } from "./rules/scorer.js";

/** A token in its sentence. */
export interface TokenPosition {
  sentence: Sentence;
  at: number;
}

/** A mention where it stands, with what the words around it say of it. */
export interface AssertedMention extends Mention, TokenPosition, Assertion {
  status: (typeof STATUS)[Assertion["assertion"]];
}

/** What each assertion makes of a mention, in the words of a result. */
const STATUS = {
  affirmation: "affirmed",
  history: "affirmed",
  unclear: "affirmed",
  suspicion: "suspected",
  negation: "excluded",
  hypothesis: "hypothetical",
  family: "relative",
  name: "name",
} as const;

/** The analysed text. It is made once, and every extractor reads from it. */
export interface Letter {
  reading: Reading;
  options: LetterOptions;
  type: DocumentType;
  report: Report;
  scorer: Scorer;
  /** Of a pathology report: the date that it gives a first diagnosis. */
  reportDate: DateMention | undefined;
  /** The sections of diagnoses that are not a pasted report's. */
  lists: Set<Section>;
  sentences: Sentence[];
  contexts: Map<Sentence, Context>;
  mentions: AssertedMention[];
  mentionAt: Map<Token, AssertedMention>;
  /** The first cancer that it names. */
  mainTumor: AssertedMention | undefined;
  hasOneCancer: boolean;
  dates: Dates;
  datePlaces: (DateMention & TokenPosition)[];
  details: Record<SearchedKey, (Stated & TokenPosition)[]>;
}

/** A line that begins with one of these goes on from the site before it: `Prostata⏎Ca`. */
const GENERIC_HEAD = /^(?:ca|[ck]ar[cz]inoms?|tumors?)$/i;

export function letterDates(reading: Reading): Dates {
  const dates = datesOf(reading);
  return { ...dates, letter: dates.letter ?? reading.header?.date ?? null };
}

export interface LetterOptions extends CodingOptions {
  /** Wordings that the lexicon does not know. One whose head the lexicon has found too is ignored. */
  extraMentions?: Mention[] | undefined;
  /** Someone has said that these words name a tumor of the patient, whatever stands around them. */
  confirmed?: Span;
  learnt?: LearntMention[] | undefined;
  /** In place of the shipped weights, to fit new ones. */
  scorer?: Scorer | undefined;
  /** In place of the shipped threshold of the flag, to choose a new one. */
  sure?: number;
}

export function analyse(written: Reading, options: LetterOptions = {}): Letter {
  const isPlain = Object.values(options).every((option) => option === undefined);
  return isPlain ? plainLetter(written) : letterOf(written, options);
}

/** The cautions of a letter need it again, right after the rules. */
const plainLetter = onceInARow((written: Reading) => letterOf(written, {}));

function letterOf(written: Reading, options: LetterOptions): Letter {
  const text = withoutUnticked(written.text);
  const reading = text === written.text ? written : { ...written, text, unaltered: written.text };
  const { sections } = reading;
  const found = withExtras(withLearnt(findMentions(text, options), options.learnt ?? []), options.extraMentions ?? []);
  const stated = byKey(SEARCHED, (key) => {
    const search = searchOf(key);
    return "pattern" in search ? search.pattern(text) : findListed(search.wordList, text);
  });
  const claim =
    (kind: Claim["kind"]) =>
    ({ start, end }: Span): Claim => ({ kind, start, end });
  const tokensWith = ({ events }: Dates): Token[] =>
    tokenize(text, [
      ...found.map(({ head }) => head).map(claim("mention")),
      ...events.map(claim("date")),
      // A formula is one token. The wordings of a word list stay words.
      ...flatMap(SEARCHED, (key) => ("pattern" in searchOf(key) ? stated[key] : [])).map(claim("stage")),
    ]);
  let dates = letterDates(reading);
  let tokens = tokensWith(dates);
  const report = readReport(text, tokens, reading.header);
  if (report.type === "pathology" && dates.letter) {
    // The report's own date may be that of the diagnosis.
    dates = readDates(text);
    tokens = tokensWith(dates);
  }
  const unbroken = found.map(({ start, head, end }) => ({
    start: GENERIC_HEAD.test(text.slice(head.start, head.end)) ? start : head.start,
    end,
  }));
  const sentences = findSentences(text, tokens, sections, unbroken);
  const labels = labelsOf(sentences);
  const mentions = flatMap(found, (mention): AssertedMention[] => {
    const position = positionAt(sentences, mention.head.start);
    if (!position) return [];
    const asserted = assert(
      { start: mention.start, end: mention.end, ...position },
      [...traitsOf(mention), ...(report.type === "pathology" ? (["in-pathology"] as const) : [])],
      labels.get(position.sentence),
    );
    if (isConfirmed(mention, options) && STATUS[asserted.assertion] !== "affirmed") asserted.assertion = "affirmation";
    return [{ ...mention, ...position, ...asserted, status: STATUS[asserted.assertion] }];
  });
  const mentionAt = new Map(mentions.toReversed().map((mention) => [tokenAt(mention), mention]));
  const cancers = mentions.filter((mention) => isNamedTumor(mention) && isCancer(mention.coding.icd10));
  const sited = cancers.filter(({ coding }) => !coding.doubts.includes("site-unknown"));
  return {
    ...{ reading, options, report, sentences, mentions, mentionAt, dates },
    type: report.type,
    scorer: options.scorer ?? shippedScorer,
    reportDate: report.type === "pathology" ? reportDate(report, tokens, dates.events) : undefined,
    lists: findDiagnosisLists(reading),
    mainTumor: sited[0] ?? cancers[0],
    hasOneCancer: new Set(sited.map(({ coding }) => coding.icd10)).size <= 1,
    contexts: contextsOf(sentences, mentionAt),
    datePlaces: positioned(sentences, dates.events).filter((date) => tokenAt(date).kind === "date"),
    details: byKey(SEARCHED, (key) =>
      positioned(sentences, stated[key]).filter((one) => "pattern" in searchOf(key) || isAffirmed(one)),
    ),
  };
}

export function isConfirmed({ head }: Mention, { confirmed }: LetterOptions): boolean {
  return confirmed !== undefined && overlap(head, confirmed);
}

/** Whether these words are said of the patient, and neither denied nor only suspected or foreseen. */
export function isAffirmed(words: Span & TokenPosition): boolean {
  return STATUS[assert(words).assertion] === "affirmed";
}

function traitsOf({ kind, coding }: Mention): Trait[] {
  const traits = {
    named: kind === "entity" || kind === "tumor",
    metastasis: kind === "metastasis",
    siteless: coding.doubts.includes("site-unknown"),
  };
  return (["named", "metastasis", "siteless"] as const).filter((trait) => traits[trait]);
}

/** Each span with the token at which it begins. */
export function positioned<T extends Span>(sentences: Sentence[], spans: T[]): (T & TokenPosition)[] {
  return flatMap(spans, (span) => {
    const position = positionAt(sentences, span.start);
    return position ? [{ ...span, ...position }] : [];
  });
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
function positionAt(sentences: Sentence[], offset: number): TokenPosition | null {
  const sentence = sentences[firstEndingAfter(sentences, offset)];
  return sentence ? { sentence, at: firstEndingAfter(sentence.tokens, offset) } : null;
}

function firstEndingAfter(spans: Span[], offset: number): number {
  return countWhile(spans, ({ end }) => end <= offset);
}

/** In tokens. A longer line that ends in a colon is a sentence, whose cues are its own. */
const LONGEST_LABEL = 5;

/** For each line of a list, the line such as `Ausgeschlossen wurden:` under which it stands. */
export function labelsOf(sentences: Sentence[]): Map<Sentence, Token[]> {
  const labels = new Map<Sentence, Token[]>();
  let label: Sentence | undefined;
  let first: Sentence | undefined;
  for (const sentence of sentences) {
    const { line } = sentence;
    const endsList = first && line && (line.apart || line.marker === null || line.marker !== first.line?.marker);
    if (endsList) label = undefined;
    if (label && label.tokens.length <= LONGEST_LABEL) labels.set(sentence, label.tokens);
    first ??= sentence;
    if (sentence.tokens.at(-1)?.text === ":") [label, first] = [sentence, undefined];
  }
  return labels;
}

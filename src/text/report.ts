// A document's type, and the parts and specimen numbers of a report.
import type { Role } from "./cue-lists.js";
import type { DateMention } from "./dates.js";
import { matchesOf } from "./matches.js";
import { countWhile, lastFrom, type Span } from "./spans.js";
import { hasSalutation } from "./text-lines.js";
import { has, isMark, type Token } from "./tokens.js";

export type DocumentType = "letter" | "pathology" | "operation" | "board" | "imaging";

/** From the least authority to the most: the finding outranks the clinical note, and an addendum the first report. */
export const PARTS = ["request", "material", "description", "finding", "summary", "addendum"] as const;
export type PartName = (typeof PARTS)[number];

export interface Report {
  type: DocumentType;
  /** Each runs from its label to the next. A letter has none. */
  parts: (Span & { name: PartName })[];
  /** Each runs from `1.`, `2./3.` or `II.` to the next, within its part. */
  specimens: (Span & { numbers: string[] })[];
}

/** In characters: where a document names its type. */
const HEAD = 300;
/** What follows the first word of a label: a few words and a colon, or one more word at most. */
const LABEL_END = /^(?:(?:[^\p{L}\n:]*\p{L}+){0,4}[^\p{L}\n:]*:|(?:[^\p{L}\n]+\p{L}+)?[^\p{L}\d\n]*(?:\n|$))/u;
/** In days: from sampling to receipt, and from there to the report. */
const [IN_THE_POST, IN_THE_LABORATORY] = [5, 60];
const NUMBER = String.raw`(?:\d{1,2}|[IVX]{1,4}|[A-F])`;
const SPECIMEN = new RegExp(
  String.raw`(?<=^|\s|:)(?:(?:Ad|Zu) |[[(])?${NUMBER}(?:\.?(?:[-/+,] ?| u\. | und | bis )${NUMBER}){0,8}[.):\]]\)?(?=\s+\p{L})`,
  "gu",
);

/** `header` is that of a message: the type that it names, and where the letter's own text ends. */
export function readReport(
  text: string,
  tokens: Token[],
  header?: { type: DocumentType | null; start: number },
): Report {
  const breaksBefore = (at: number): boolean =>
    at >= tokens.length || at === 0 || /[\r\n]/.test(text.slice(tokens[at - 1]?.end, tokens[at]?.start));
  const startsLine = (at: number): boolean =>
    breaksBefore(at) || (tokens[at - 1]?.kind === "mark" && breaksBefore(at - 1));
  const parts: Report["parts"] = [];
  for (const [at, token] of tokens.entries()) {
    const name = token.roles.size > 0 ? PARTS.findLast((part) => has(token, `part-${part}`)) : undefined;
    const isNumbered = tokens[at - 2]?.kind === "number" && isMark(tokens[at - 1], ".") && startsLine(at - 2);
    if (!name || !(startsLine(at) || isNumbered)) continue;
    const isLabel = name === "addendum" || LABEL_END.test(text.slice(token.end, token.end + 80));
    const last = parts.at(-1);
    // An addendum has a finding of its own.
    if (!isLabel || last?.name === "addendum") continue;
    if (last) last.end = token.start;
    parts.push({ name, start: token.start, end: header?.start ?? text.length });
  }
  // Many systems call every document a letter.
  const type = header?.type && header.type !== "letter" ? header.type : typeOf(text, tokens, parts);
  if (type !== "pathology" && type !== "imaging") return { type, parts: [], specimens: [] };
  const specimens = parts.flatMap(({ start, end }) =>
    matchesOf(SPECIMEN, text.slice(start, end)).map((match, at, all) => ({
      start: start + match.index,
      end: start + (all[at + 1]?.index ?? end - start),
      numbers: numbersIn(match[0]),
    })),
  );
  return { type, parts, specimens };
}

function typeOf(text: string, tokens: Token[], parts: Report["parts"]): DocumentType {
  const head = tokens.slice(0, HEAD).filter(({ start }) => start < HEAD);
  const labelsDate = (token: Token, at: number): boolean =>
    has(token, "sampling", "receipt") &&
    tokens.slice(at + 1, at + 20).find(({ kind }) => kind !== "mark")?.kind === "date";
  const hasPart = (name: PartName): boolean => parts.some((part) => part.name === name);
  const isNamed = (type: Exclude<DocumentType, "letter">): boolean => head.some((token) => has(token, `of-${type}`));
  const signs = [
    isNamed("pathology"),
    head.some(labelsDate),
    hasPart("material"),
    hasPart("material") && hasPart("finding"),
    !hasSalutation(text) &&
      (hasPart("addendum") || hasPart("summary")) &&
      has(head[0], "of-pathology", "part-description"),
    !hasSalutation(text) && hasPart("addendum") && hasPart("finding"),
  ];
  if (signs.filter(Boolean).length >= 2) return "pathology";
  if (isNamed("operation")) return "operation";
  if (
    hasPart("description") &&
    hasPart("finding") &&
    (isNamed("imaging") ||
      (hasPart("request") &&
        head.some((token) => has(token, "examination")) &&
        !hasSalutation(text) &&
        parts[0]?.name === "request"))
  )
    return "imaging";
  // A history may tell of the board in its first sentence. A protocol names it in a heading.
  const isHeading = ({ start }: Token): boolean =>
    start < HEAD / 2 && /^[^\n]{0,80}\n/.test(text.slice(start, start + HEAD));
  const isProtocol = head.some((token) => has(token, "of-board") && isHeading(token));
  return isProtocol && !hasSalutation(text) && !head.slice(0, 3).some((token) => has(token, "part-finding"))
    ? "board"
    : "letter";
}

const ROMAN = "I II III IV V VI VII VIII IX X XI XII".split(" ");
const SERIES = [Array.from({ length: 99 }, (_, at) => String(at + 1)), ROMAN, [..."ABCDEF"]];

function numbersIn(written: string): string[] {
  return matchesOf(
    /(\d+|[IVX]+|[A-F])(?:\.?(?:-| bis ) ?(\d+|[IVX]+|[A-F]))?/g,
    written.replace(/^(?:Ad|Zu) /, ""),
  ).flatMap(([, from = "", to = from]) => {
    const series = SERIES.find((one) => one.includes(from) && one.includes(to));
    return series?.slice(series.indexOf(from), series.indexOf(to) + 1) ?? [from];
  });
}

export function partAt({ parts }: Report, offset: number): PartName | undefined {
  const part = lastFrom(parts, offset);
  return part && offset < part.end ? part.name : undefined;
}

export function specimensAt({ specimens }: Report, offset: number): string[] {
  const specimen = lastFrom(specimens, offset);
  return specimen && offset < specimen.end ? specimen.numbers : [];
}

/** Of what a report states, all that is not said of another specimen than the one at `offset`. */
export function ofSpecimenAt<T extends Span>(report: Report, offset: number, stated: T[]): T[] {
  const own = specimensAt(report, offset);
  return stated.filter(({ start }) => {
    const numbers = specimensAt(report, start);
    return own.length === 0 || numbers.length === 0 || numbers.some((number) => own.includes(number));
  });
}

/** The date that a pathology report gives a first diagnosis, in the registries' order: sampling, receipt, the report's own. */
export function reportDate(report: Report, tokens: Token[], dates: DateMention[]): DateMention | undefined {
  const days = dates
    .filter(({ value, start }) => value.length === 10 && partAt(report, start) !== "addendum")
    .slice(0, HEAD);
  const inPart = (name: PartName | undefined): DateMention[] =>
    days.filter(({ start }) => partAt(report, start) === name);
  const isAfter =
    (...roles: Role[]) =>
    (date: DateMention): boolean => {
      const at = countWhile(tokens, ({ end }) => end <= date.start);
      const before = tokens
        .slice(Math.max(0, at - 20), at)
        .filter(({ kind }) => kind !== "mark")
        .slice(-3);
      return before
        .slice(before.findLastIndex(({ kind }) => kind === "date") + 1)
        .some((token) => has(token, ...roles));
    };
  const precedes = (later: DateMention | undefined, most: number) => (date: DateMention) => {
    const away = (Date.parse(later?.value ?? "") - Date.parse(date.value)) / 864e5;
    return away >= 0 && away <= most;
  };
  const outsideNote = days.filter(
    ({ start }) =>
      partAt(report, start) !== "request" || isMark(tokens[countWhile(tokens, ({ end }) => end <= start) - 1], ":"),
  );
  const inHead = inPart(undefined).sort((a, b) => a.value.localeCompare(b.value));
  const receipt = outsideNote.find(isAfter("receipt")) ?? inHead.find(precedes(inHead.at(-1), IN_THE_LABORATORY));
  const isProcedure = (date: DateMention): boolean =>
    isAfter("biopsy", "therapy", "endoscopy")(date) || !isAfter("examination")(date);
  return (
    [...outsideNote.filter(isAfter("sampling")), ...inPart("material")].find(
      (date) => !receipt || precedes(receipt, IN_THE_LABORATORY / 2)(date),
    ) ??
    inPart("request").filter(isProcedure).findLast(precedes(receipt, IN_THE_POST)) ??
    receipt ??
    days.findLast(({ start }) => start > (tokens.at(-12)?.start ?? 0))
  );
}

// A document's type, and the parts and specimen numbers of a report.
import type { DateMention } from "./dates.js";
import { matchesOf } from "./matches.js";
import { lastFrom, type Span } from "./spans.js";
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
/** In tokens. */
const LONGEST_LABEL = 6;
const NUMBER = String.raw`(?:\d{1,2}|[IVX]{1,4}|[A-F])`;
const SPECIMEN = new RegExp(
  String.raw`(?<=^|\s|:)(?:(?:Ad|Zu) )?${NUMBER}(?:\.?(?:[-/+,] ?| u\. | und | bis )${NUMBER}){0,8}[.):]\)?(?=\s+\p{L})`,
  "gu",
);

export function readReport(text: string, tokens: Token[]): Report {
  const startsLine = (at: number): boolean =>
    at >= tokens.length || at === 0 || /[\r\n]/.test(text.slice(tokens[at - 1]?.end, tokens[at]?.start));
  const parts: Report["parts"] = [];
  for (const [at, token] of tokens.entries()) {
    const name = token.roles.size > 0 ? PARTS.findLast((part) => has(token, `part-${part}`)) : undefined;
    const isNumbered = tokens[at - 2]?.kind === "number" && isMark(tokens[at - 1], ".") && startsLine(at - 2);
    if (!name || !(startsLine(at) || isNumbered)) continue;
    const isLabel =
      name === "addendum" ||
      tokens
        .slice(at, at + LONGEST_LABEL)
        .some((other, offset) => isMark(other, ":") || (offset < 2 && startsLine(at + offset + 1)));
    const last = parts.at(-1);
    // An addendum has a finding of its own.
    if (!isLabel || last?.name === "addendum") continue;
    if (last) last.end = token.start;
    parts.push({ name, start: token.start, end: text.length });
  }
  const type = typeOf(text, tokens, parts);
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
    has(token, "sampling", "receipt") && /^[^\d\n]{0,8}\d\d?\.\s?\d/.test(text.slice(token.end, tokens[at + 6]?.end));
  const hasPart = (name: PartName): boolean => parts.some((part) => part.name === name);
  const isNamed = (type: Exclude<DocumentType, "letter">): boolean => head.some((token) => has(token, `of-${type}`));
  const signs = [
    isNamed("pathology"),
    head.some(labelsDate),
    hasPart("material"),
    hasPart("material") && hasPart("finding"),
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
  return isNamed("board") && !hasSalutation(text) && !head.slice(0, 3).some((token) => has(token, "part-finding"))
    ? "board"
    : "letter";
}

function numbersIn(written: string): string[] {
  const numbers = written.replace(/^(?:Ad|Zu) /, "").match(/\d+|[IVX]+|[A-F]/g) ?? [];
  const [from, to] = numbers.map(Number);
  const isRange = /-|bis/.test(written) && from && to;
  return isRange ? Array.from({ length: Math.max(0, to - from + 1) }, (_, at) => String(from + at)) : numbers;
}

export function partAt({ parts }: Report, offset: number): PartName | undefined {
  return lastFrom(parts, offset)?.name;
}

export function specimensAt({ specimens }: Report, offset: number): string[] {
  const specimen = lastFrom(specimens, offset);
  return specimen && offset < specimen.end ? specimen.numbers : [];
}

/** The date that a pathology report gives a first diagnosis, in the registries' order: sampling, receipt, the report's own. */
export function reportDate(report: Report, tokens: Token[], dates: DateMention[]): DateMention | undefined {
  const days = dates.filter(({ value, start }) => value.length === 10 && partAt(report, start) !== "addendum");
  const isLabelled = (role: "sampling" | "receipt") => (date: DateMention) => {
    const at = tokens.findIndex(({ end }) => end > date.start);
    const before = tokens.slice(Math.max(0, at - 3), at);
    const label = before.slice(before.findLastIndex(({ kind }) => kind === "date") + 1);
    return partAt(report, date.start) !== "request" && label.some((token) => has(token, role));
  };
  const inPart = (name: PartName | undefined): DateMention[] =>
    days.filter(({ start }) => partAt(report, start) === name);
  const [earliestInHead] = inPart(undefined).sort((a, b) => a.value.localeCompare(b.value));
  const signed = days.findLast(({ start }) => start > (tokens.at(-12)?.start ?? 0));
  return (
    days.find(isLabelled("sampling")) ??
    inPart("material")[0] ??
    days.find(isLabelled("receipt")) ??
    earliestInHead ??
    signed
  );
}

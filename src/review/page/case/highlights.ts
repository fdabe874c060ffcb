import { DETAILS } from "../../../fields/values.js";
import type { Line, Page } from "../../../text/reading.js";
import { overlap, type Span } from "../../../text/spans.js";
import type { CaseView } from "../../api.js";
import type { Finding } from "./findings.js";

export interface Highlight extends Span {
  kind: "selection" | "date" | "diagnosis" | "happening" | "detail" | "aside" | "doubt";
  /** It belongs to the chosen finding. */
  isActive: boolean;
}

/** Where highlights overlap, the earlier kind shows, but the chosen event comes before all tumors. */
const ORDER: Highlight["kind"][] = ["selection", "date", "diagnosis", "happening", "aside", "doubt", "detail"];

/** `inDoubt` are the words that the document's warnings are about, and `ofFields` those of its own fields. */
export function highlightsOf(
  findings: Finding[],
  inDoubt: Span[],
  active: Finding | undefined,
  selection: Span | null,
  ofFields: Span[],
): Highlight[] {
  const highlights = findings.flatMap((finding) => {
    const mark = (kind: Highlight["kind"], ...spans: (Span | null | undefined)[]): Highlight[] =>
      spans.flatMap((span) => (span ? { start: span.start, end: span.end, kind, isActive: finding === active } : []));
    if (finding.aside) return mark("aside", finding.aside.evidence);
    if (finding.event) {
      const kind = finding.event.decision?.verdict === "rejected" ? "aside" : "happening";
      // Only the chosen event shows its dates and values, or half the letter would be marked.
      return finding.read.flatMap(({ evidence: { event, date, end, ...values } }) => [
        ...mark(kind, event),
        ...(finding === active ? [...mark("date", date, end), ...mark("detail", ...Object.values(values))] : []),
      ]);
    }
    const { values, machine, decision } = finding.tumor;
    if (decision?.verdict === "rejected") return mark("aside", values.evidence.diagnosis);
    const asRead = (["side", ...DETAILS] as const).filter((key) => machine?.[key] === values[key]);
    return [
      ...mark("diagnosis", values.evidence.diagnosis),
      ...mark("date", values.evidence.date),
      ...mark("detail", ...asRead.map((key) => machine?.evidence[key])),
      ...mark("doubt", ...Object.values((!decision && machine?.inDoubt) || {})),
    ];
  });
  for (const { start, end } of inDoubt) highlights.push({ start, end, kind: "doubt", isActive: false });
  for (const { start, end } of ofFields) highlights.push({ start, end, kind: "detail", isActive: false });
  if (selection) highlights.push({ ...selection, kind: "selection", isActive: false });
  const rank = ({ kind, isActive }: Highlight): number =>
    kind === "selection" ? -2 : isActive && kind === "happening" ? -1 : ORDER.indexOf(kind);
  return highlights.sort((a, b) => rank(a) - rank(b) || +b.isActive - +a.isActive);
}

/** What the letter is scrolled to. */
export function leadOf(highlights: Highlight[]): Highlight | undefined {
  return (
    highlights.find(
      ({ kind, isActive }) => kind === "selection" || (isActive && ["diagnosis", "happening", "aside"].includes(kind)),
    ) ?? highlights.find(({ kind }) => kind === "doubt")
  );
}

export function classOf(mark: Highlight, lead: Highlight | undefined): string {
  return [mark.kind, mark.isActive && "active", mark === lead && "lead"].filter(Boolean).join(" ");
}

type Piece = Span & { mark: Highlight | undefined };

/** The whole text, cut wherever the mark changes, and after each tab, which may be too narrow to see. */
export function piecesOf(text: string, highlights: Highlight[]): Piece[] {
  const tabs = Array.from(text.matchAll(/\t/g), ({ index }) => index + 1);
  const cuts = new Set([text.length, ...tabs, ...highlights.flatMap(({ start, end }) => [start, end])]);
  const pieces: Piece[] = [];
  for (const end of [...cuts].filter(Boolean).sort((a, b) => a - b)) {
    const last = pieces.at(-1);
    const span = { start: last?.end ?? 0, end };
    const mark = highlights.find((one) => overlap(one, span));
    if (mark && mark === last?.mark) last.end = end;
    else pieces.push({ ...span, mark });
  }
  return pieces;
}

/** How far a scan's text is turned from upright, clockwise: 0 to 3. */
export function quarterTurnsOf(page: Page | undefined): number {
  return (Math.round((page?.rotation ?? 0) / 90) + 4) % 4;
}

const ruler = document.createElement("canvas").getContext("2d");

/** Only whole lines have boxes. The place within one is estimated from the widths of its letters. */
export function boxOf(mark: Span, line: Line, { text, pages }: NonNullable<CaseView["letter"]>): Line["box"] {
  const [left, top, width, height] = line.box;
  if (!ruler || /\t| {2}/.test(text.slice(line.start, line.end))) return line.box;
  // A bullet's indent is one space in the text, and about five on the page.
  const upTo = (offset: number): number =>
    ruler.measureText(text.slice(line.start, Math.min(offset, line.end)).replace(/^[•–-] /, "•     ")).width;
  const [from, to] = [upTo(mark.start) / upTo(line.end), upTo(mark.end) / upTo(line.end)];
  // On a scan that lies on its side or its head, the line runs down, to the left or up.
  const turns = quarterTurnsOf(pages[line.page - 1]);
  const start = turns < 2 ? from : 1 - to;
  return turns % 2
    ? [left, top + start * height, width, (to - from) * height]
    : [left + start * width, top, (to - from) * width, height];
}

import type { Reason } from "../../fields/reasons.js";
import type { DateBaseline } from "../../fields/tumor.js";
import type { Answer } from "../../model/language-model.js";
import { isPartialDate, type PartialDate } from "../../text/partial-date.js";
import type { Span } from "../../text/spans.js";
import type { Ask } from "../method.js";
import { datesNearLabel } from "./baseline.js";
import { NO_DATE, parseDate, parseYesNo, settleVerified } from "./parsers.js";
import { type Design, dateQuestions } from "./steps.js";

export interface DateFinding {
  date: PartialDate | null;
  /** Within the text that was asked about. */
  span: Span | null;
  reasons: Reason[];
}

/** The study reads `03/31` as 1931. So early a diagnosis is far likelier a misreading. */
const EARLIEST_PLAUSIBLE = "1950";

/** Step 3 as the study asks and parses it, but what is no date is flagged and never becomes a value. */
export async function askFirstDiagnosis(ask: Ask, design: Design, text: string, label: string): Promise<DateFinding> {
  const reasons: Reason[] = [];
  const unusable = (answer: Answer): void => {
    reasons.push(answer.finish === "cut-off" ? "answer-cut-off" : "date-invalid");
  };
  const named: string[] = [];
  for (const { question, date } of dateQuestions(design, text, label)) {
    const answer = await ask(question);
    const yes = parseYesNo(answer.text);
    const value = date === null ? parseDate(answer.text)?.trim() : yes ? parseDate(date) : yes === false && NO_DATE;
    if (value === NO_DATE) continue;
    if (!value || !isPartialDate(value)) unusable(answer);
    else {
      named.push(value);
      if (yes === false || value < EARLIEST_PLAUSIBLE) reasons.push("date-doubtful");
    }
  }
  const date = settleVerified(named);
  if (date === NO_DATE) return { date: null, span: null, reasons };
  if (date === null) return { date, span: null, reasons: [...reasons, "date-conflict"] };
  if (named.some((other) => !date.startsWith(other))) reasons.push("date-conflict");
  const span = datesNearLabel(text, label, Number.POSITIVE_INFINITY).find((near) => parseDate(near.text) === date);
  return { date, span: span ?? null, reasons: span ? reasons : [...reasons, "date-not-in-text"] };
}

export function dateBaseline(text: string, label: string): DateBaseline {
  const nearest = (lines: number): PartialDate | null => {
    const date = parseDate(datesNearLabel(text, label, lines)[0]?.text ?? "");
    return date !== null && isPartialDate(date) ? date : null;
  };
  return { sameLine: nearest(0), oneLine: nearest(1), twoLines: nearest(2) };
}

// The study's parsers. Their oddities are part of the published figures, so they are kept; null is the study's NA.

/** Python's `\b`, for which `ä` and `ß` are letters. */
export function wholeWord(pattern: string, flags = ""): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}_])(?:${pattern})(?![\\p{L}\\p{N}_])`, `u${flags}`);
}

export interface Diagnoses {
  hasTumor: boolean;
  /** Strings, if the model did as it was asked. */
  labels: unknown[];
}

export function parseDiagnoses(answer: string): Diagnoses | null {
  const body = answer.slice(answer.indexOf("[") + 1);
  let depth = 1;
  for (const bracket of body.matchAll(/[[\]]/g)) {
    depth += bracket[0] === "[" ? 1 : -1;
    if (depth > 0) continue;
    try {
      const array: unknown[] = JSON.parse(`[${body.slice(0, bracket.index).replace(/[“”]/g, '"')}]`);
      return { hasTumor: array.length > 0, labels: array.flat(Number.POSITIVE_INFINITY) };
    } catch {
      return null;
    }
  }
  return null;
}

const CODE = wholeWord("[CD][0-9]{2}");

export function parseCode(answer: string): string | null {
  return CODE.exec(answer)?.[0] ?? null;
}

/** The study's word for "the text gives no date". */
export const NO_DATE = "0";

const NOT = wholeWord("not");

/** Not always a date: the first number of an answer stands as it is, even after "Nein". */
export function parseDate(answer: string): string | null {
  if (/^\d{4}(-\d\d){0,2}\n?$/.test(answer)) return answer;
  const [, day, dayMonth, dayYear] = /(\d\d?)\.(\d\d?)\.(\d{4})/.exec(answer) ?? [];
  if (day && dayMonth) return `${dayYear}-${dayMonth.padStart(2, "0")}-${day.padStart(2, "0")}`;
  const [, number, year] = /(\d+)(?:\/(\d+))?/.exec(answer) ?? [];
  if (number && !year) return number;
  if (Number(number) >= 1 && Number(number) <= 12) {
    const century = Number(year) >= 100 ? 0 : Number(year) > 30 ? 1900 : 2000;
    return `${century + Number(year)}-${String(Number(number)).padStart(2, "0")}`;
  }
  return parseYesNo(answer) === false || NOT.test(answer) ? NO_DATE : null;
}

export function parseYesNo(answer: string): boolean | null {
  const word = /^[\s"']*([Jj]a|[Nn]ein)/.exec(answer)?.[1];
  return word ? word.length === 2 : null;
}

/** One date from those that a model verified: the longest if all share a year. */
export function settleVerified(dates: string[]): string | null {
  if (dates.length === 0) return NO_DATE;
  if (new Set(dates.map((date) => date.slice(0, 4))).size > 1) return null;
  return dates.reduce((longest, date) => (date.length > longest.length ? date : longest));
}

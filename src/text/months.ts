export const MONTHS = [
  "jan(?:uar)?|j(?:ä|ae|a\u0308)n(?:ner)?",
  "feb(?:ruar|er|r)?",
  "m(?:ä|ae|a\u0308)rz?|mrz",
  "apr(?:il)?",
  "mai",
  "juni?",
  "juli?",
  "aug(?:ust)?",
  "sep(?:tember|t)?",
  "o[kc]t(?:ober)?",
  "nov(?:ember)?",
  "de[zc](?:ember)?",
];
export const MONTH_NAMES = MONTHS.map((name) => new RegExp(`^(?:${name})$`, "i"));

/** The year and month of a day of an ISO calendar week. Monday is day 1. */
export function monthInWeek(year: number, week: number, weekday: number): [year: number, month: number] {
  // The 4th of January always lies in week 1.
  const fourth = new Date(Date.UTC(year, 0, 4)).getUTCDay() || 7;
  const day = new Date(Date.UTC(year, 0, 4 + weekday - fourth + 7 * (week - 1)));
  return [day.getUTCFullYear(), day.getUTCMonth() + 1];
}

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

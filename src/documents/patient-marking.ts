import type { Span } from "../text/spans.js";
import { inPath } from "./marking/in-path.js";
import { inText } from "./marking/in-text.js";
import { compilePatientPattern } from "./patient-pattern.js";

/**
 * From a patient's number that staff have marked in one letter or path, the source of a pattern that finds its place in
 * others. It is stored, so it holds no name and no number. Null if no such pattern finds just the marked number.
 */
export function patternFromMark(where: "path" | "text", text: string, mark: Span): string | null {
  const example = where === "path" ? text.replaceAll("\\", "/") : text;
  const marked = (where === "path" ? inPath : inText)(example, mark);
  if (!marked) return null;
  const { number, patterns } = marked;
  const findsIt = (source: string): boolean => {
    const pattern = compilePatientPattern(source);
    const matches = pattern ? [...example.matchAll(pattern)] : [];
    return (
      matches.some(({ indices }) => indices?.[1]?.[0] === number.start) &&
      matches.every((match) => match[1] === example.slice(number.start, number.end))
    );
  };
  return patterns.find(findsIt) ?? null;
}

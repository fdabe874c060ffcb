/**
 * As `matchAll`, which copies its pattern on each call and so is slow on short texts. The pattern needs the flag `g`,
 * and must not match an empty text.
 */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

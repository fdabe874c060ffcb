import { isMark, type Token } from "../../text/tokens.js";

/** The items of a telegraphic line: what stands between commas, semicolons, arrows and bars. */
export function clausesOf(tokens: Token[], text: string): Token[][] {
  const clauses: Token[][] = [[]];
  for (const [at, token] of tokens.entries()) {
    const isBorder = isMark(token, ",;→") || text.startsWith("->", token.start);
    if (isBorder || text.slice(tokens[at - 1]?.end ?? token.start, token.start).includes("|")) clauses.push([]);
    if (!isBorder) clauses.at(-1)?.push(token);
  }
  return clauses;
}

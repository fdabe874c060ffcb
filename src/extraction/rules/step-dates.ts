import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter, TokenPosition } from "../letter.js";
import { chronologyOwner } from "./chronology.js";
import { isTreatment, tokensAfter, tokensBefore, until } from "./neighbours.js";
import type { Owner } from "./owner.js";

const isDate = ({ kind }: Token): boolean => kind === "date";
const isMeans = (token: Token): boolean => has(token, "biopsy", "examination") || isTreatment(token);

/** `10.03.2022 Biopsie, hierbei Erstdiagnose`: a marker without a date takes that of the step which it closes. */
export function stepOwner(letter: Letter, date: TokenPosition): Owner | null {
  const following = until(tokensAfter(date, 12), isDate);
  const offset = following.findIndex(
    (token, at) => has(token, "first-diagnosis") || (/^erstmal/.test(token.text) && has(following[at + 1], "proof")),
  );
  if (offset < 0) return null;
  const marker = { sentence: date.sentence, at: date.at + 1 + offset };
  const rest = until(tokensAfter(marker), (token) => isMark(token, ",;"));
  if (rest.some((token, at) => isDate(token) && !isCoreCount({ ...marker, at: marker.at + 1 + at }))) return null;
  // "Biopsie 2020, ED unbekannt".
  if (rest.some((token) => has(token, "blank", "not", "worrying") || /^(?:auswärts|extern|vor)$/.test(token.text)))
    return null;
  const step = [...until(tokensBefore(date).reverse(), (token) => isMark(token, ",;")), ...following.slice(0, offset)];
  const isOther = (token: Token): boolean => token.kind === "mention" || has(token, "disease", "course", "later-state");
  return step.some(isMeans) && !step.some(isOther) ? chronologyOwner(letter, marker, date) : null;
}

/** `04/2016 Stanzbiopsie (5/12)`: the biopsy has its date already, so the brackets count its cores. */
export function isCoreCount(date: TokenPosition): boolean {
  const { tokens } = date.sentence;
  const [, positive, taken] = /^([1-9]\d?)\/([12]\d)$/.exec(tokens[date.at]?.text ?? "") ?? [];
  if (!taken || Number(positive) > Number(taken) || !isMark(tokens[date.at - 1], "(")) return false;
  const clause = until(tokensBefore(date, 10).reverse(), (token) => isMark(token, ",;"));
  const opensLine = isDate(tokens[0] as Token) && clause.at(-1) === tokens[0];
  return opensLine && clause.some((token) => has(token, "biopsy") && /stanz|fusion|prostata/i.test(token.text));
}

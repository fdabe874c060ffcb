import type { Mention } from "../../oncology/mention.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { TokenPosition } from "../letter.js";
import { tokensAfter, tokensBefore, tokensOutside } from "./neighbours.js";

const REACH = 40;

/** Whether the tumor is somebody else's. `label` is the line that introduces its list. */
export function isRelatives(mention: Mention & TokenPosition, label: Token[]): boolean {
  const { tokens, section } = mention.sentence;
  const before = tokens.slice(Math.max(0, mention.at - REACH), mention.at);
  if (namesOwner(mention)) return true;
  const last = before.findLastIndex((_, at) => namesPatient(before, at) || namesBearer(before, at));
  if (last >= 0 && has(before[last], "patient")) return false;
  if (isPatientsByName(mention) || followsBlank(before, last)) return false;
  if (section?.kind === "family-history") return true;
  if (last >= 0) return !isClosed(before.slice(last), before[last - 1]) && !startsOwnItem(before, last);
  return label.some((_, at) => namesBearer(label, at)) || isNamedAfter(mention);
}

/** "Rektumkarzinom des Vaters" and "ihren an Krebs erkrankten Sohn", whoever was named before. */
function namesOwner(mention: Mention & TokenPosition): boolean {
  const [first, person, next] = tokensAfter(mention, 3);
  if (!has(person, "relative") || next?.glued || /famili/i.test(person?.text ?? "")) return false;
  if (first?.text === "des") return true;
  const isIll = /^(?:erkrankt|verstorben|leidend)e[mnr]?$/.test(first?.text ?? "");
  return isIll && tokensOutside(mention).before.find((token) => !isDeterminer(token))?.text === "an";
}

/** In "die Ehefrau, die selbst erkrankt ist", `selbst` is the relative. */
function namesPatient(tokens: Token[], at: number): boolean {
  const isRelative = tokens[at]?.text === "selbst" && has(tokens[at - 1], "definite", "relative");
  return has(tokens[at], "patient") && !isRelative;
}

/** "Magenkarzinom des Patienten". */
function isPatientsByName({ sentence: { tokens }, at, end }: Mention & TokenPosition): boolean {
  const [article, noun] = tokens.slice(at + 1, at + 12).filter(({ start }) => start >= end);
  return /^de[rs]$/.test(article?.text ?? "") && /^Patient/.test(noun?.text ?? "");
}

/** "Familienanamnese unauffällig, Kolonkarzinom 2010". */
function followsBlank(before: Token[], relative: number): boolean {
  const [verdict, next] = before.slice(relative + 1).filter((token) => !isMark(token, ":"));
  return relative >= 0 && has(verdict, "blank") && isMark(next, ",;");
}

/** "In Begleitung der Tochter" and "Mutter zweier Kinder" name nobody who is ill. */
function namesBearer(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  if (!has(token, "relative") || /^(?:von|zweier|dreier|eine[sr])$/.test(tokens[at + 1]?.text ?? "")) return false;
  if (/^(?:zweier|dreier|eine[sr])$/.test(tokens[at - 1]?.text ?? "") && has(tokens[at - 2], "relative")) return false;
  if (/^famili(?:ä|ae)re[mnrs]?$/i.test(token?.text ?? "")) return false;
  const lead = tokens.slice(Math.max(0, at - 3), at).findLast((other) => !isDeterminer(other))?.text ?? "";
  // "Wie die Mutter an Brustkrebs erkrankt".
  if (lead === "Wie") return false;
  // "Spender für den Bruder mit Leukämie".
  if (lead === "für" && /^(?:mit|\()$/.test(tokens[at + 1]?.text ?? "")) return true;
  return !tokens.slice(Math.max(0, at - 3), at + 3).some((other) => has(other, "companion"));
}

function isDeterminer(token: Token): boolean {
  return (
    has(token, "definite", "indefinite") ||
    /^(?:(?:ihr|sein)(?:e[mnrs]?)?|zwei|drei|beide[nr]|mehreren)$/.test(token.text)
  );
}

/** The relative stood in brackets that have closed since. */
function isClosed(since: Token[], previous: Token | undefined): boolean {
  const first = since.find((token) => isMark(token, "()"));
  return isMark(first, ")") && previous !== undefined;
}

/** "Positive Familienanamnese, Z.n. Mammakarzinom": the next item of the patient's own list. */
function startsOwnItem(before: Token[], relative: number): boolean {
  const comma = before.findLastIndex((token) => isMark(token, ","));
  const isGeneral = /famili/i.test(before[relative]?.text ?? "") && !isMark(before[relative + 1], ":");
  return comma > relative && isGeneral && (comma === relative + 1 || has(before[comma + 1], "known"));
}

/** "Mammakarzinom der Mutter", "Darmkrebs (Vater)", "Prostatakarzinom in der Familie". */
function isNamedAfter(mention: Mention & TokenPosition): boolean {
  const after = mention.sentence.tokens.slice(mention.at + 1, mention.at + 12).filter(({ end }) => end > mention.end);
  const at = after.findIndex(
    (token) =>
      !isDeterminer(token) &&
      !has(token, "link", "preposition") &&
      !isMark(token, "(") &&
      !/^(?:verstorben|erkrankt)e/.test(token.text),
  );
  // "ihren an Krebs erkrankten Mann"
  const isOwned = tokensBefore(mention, 4).some(({ text }) => /^(?:ihr|sein)(?:e[mnrs]?)?$/i.test(text));
  if (at > 0 && isOwned && /^(?:Mann|Frau|Kind)(?:e?s)?$/.test(after[at]?.text ?? "")) return true;
  if (at < 0 || !namesBearer(after, at)) return false;
  if (/famili/i.test(after[at]?.text ?? "")) return /^in/.test(after[0]?.text ?? "");
  // "Mammakarzinom (Mutter ebenfalls erkrankt)" is the patient's.
  return !isMark(after[0], "(") || isMark(after[at + 1], "),") || after[at + 1]?.kind === "number";
}

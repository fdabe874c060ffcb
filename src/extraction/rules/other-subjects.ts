import { has, isMark, type Token } from "../../text/tokens.js";
import type { Sighting } from "../letter.js";
import { isTreatment, tokensOutside, until } from "./neighbours.js";

/** A donor's, a child's or a spouse's tumor, where the same word could also mean the patient. */
export function isThirdPartys(sighting: Sighting): boolean {
  const { before, after } = tokensOutside(sighting);
  const clause = until(before, (token) => isMark(token, ",;") || has(token, "patient"));
  if (clause.some((token) => has(token, "third-party"))) return true;
  const donor = clause.findIndex((token) => has(token, "donor"));
  if (donor >= 0) return isMark(clause[donor - 1], ":") || /^(?:[Bb]eim?|der)$/.test(clause[donor + 1]?.text ?? "");
  // "Frau 2022 an Leukämie verstorben", but not "Frau Probe".
  const [first, second] = clause.toReversed();
  const isSpouse = /^(?:Frau|Mann)$/.test(first?.text ?? "") && (second?.kind === "date" || second?.text === "an");
  return isSpouse && /^(?:ver|ge)storben$/.test(after[0]?.text ?? "");
}

/** The tumor is what a study, a programme, a drug or a fear is about. */
export function isOnlyTopic(sighting: Sighting): boolean {
  if (sighting.footing === "known") return false;
  const { before, after } = tokensOutside(sighting);
  const governor = before.find((token) => !has(token, "definite", "indefinite") && !isMark(token, ":"));
  if (has(governor, "topic")) return true;
  const isBelieved = before.some((token) => has(token, "belief")) && /^zu\b/.test(after[0]?.text ?? "");
  return isBelieved || explainsName(before) || isListedDifferential(before);
}

/** `Studie ABC (Kohorten: Mamma- und Magenkarzinom)`, `Rituximab (zugelassen beim Lymphom)`. */
function explainsName(before: Token[]): boolean {
  const inner = until(before, (token) => isMark(token, "()"));
  if (!isMark(before[inner.length], "(")) return false;
  const name = until(before.slice(inner.length + 1), (token) => isMark(token, ",;"));
  const isStudy = name.slice(0, 4).some((token) => has(token, "study"));
  if (isStudy) return name.some((token) => has(token, "volunteer")) || inner.some((token) => has(token, "topic"));
  return isTreatment(name[0]) && inner.some((token) => has(token, "topic"));
}

/** `DD vor OP: Metastase eines Bronchialkarzinoms`. */
function isListedDifferential(before: Token[]): boolean {
  const clause = until(before, (token) => isMark(token, ",;") || has(token, "link"));
  return has(clause.at(-1), "differential") && clause.some((token) => isMark(token, ":"));
}

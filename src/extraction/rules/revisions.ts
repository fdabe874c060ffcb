import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import { isTreatment, sightingsIn, tokensBefore, tokensOutside, until } from "./neighbours.js";

/** Whether the sentence names the tumor as a diagnosis that has been given up. */
export function isRevised(sighting: Sighting, letter: Letter): boolean {
  const { before, after } = tokensOutside(sighting);
  const isConfirmed = after.some(
    (token, at) => has(token, "proof") && has(token, "shown") && !has(after[at - 1], "not"),
  );
  if (sighting.footing === "known" || isConfirmed) return false;
  return (
    isWithdrawn(tokensBefore(sighting).reverse(), after) ||
    wasTakenFor(before, after) ||
    isOverruled(before, after) ||
    isDeniedAcrossAside(before) ||
    opensDeniedList(after, letter)
  );
}

/** `Die Diagnose eines Lymphoms wurde revidiert`. A wound or a stage can be revised as well, but is not quoted. */
function isWithdrawn(before: Token[], after: Token[]): boolean {
  const phrase = until(before.slice(0, 5), ({ kind }) => kind === "mark" || kind === "mention");
  const isOther = (token: Token): boolean =>
    token.kind === "mention" || token.kind === "stage" || isTreatment(token) || has(token, "disease", "course");
  const rest = until(after, isOther);
  const cue = rest.findIndex((token) => has(token, "withdrawn", "retraction"));
  if (cue < 0 || has(rest[cue - 1], "not")) return false;
  return phrase.some((token) => has(token, "quoted") || /diagnose$/i.test(token.text));
}

/** `zunächst als Myxom imponierend`, `für ein Lymphom gehalten`. */
function wasTakenFor(before: Token[], after: Token[]): boolean {
  const particle = before.find((token) => !has(token, "indefinite"));
  if (!/^(?:als|für|wie)$/.test(particle?.text ?? "")) return false;
  const verb = until(after.slice(0, 4), ({ kind }) => kind === "mark");
  if (!verb.some((token) => has(token, "taken-for"))) return false;
  return (
    before.slice(0, 10).some((token) => has(token, "at-first")) ||
    after.some(({ text }) => /^(?:aber|jedoch)$/.test(text)) ||
    after.some((token) => has(token, "negation"))
  );
}

/** `klinisch Melanom, histologisch lediglich Einblutung`. */
function isOverruled([source]: Token[], after: Token[]): boolean {
  const [comma, means, verdict] = after;
  return has(source, "impression") && isMark(comma, ",;") && has(means, "biopsy") && has(verdict, "turn", "negation");
}

/** `nicht, wie zunächst vermutet, einem HCC`. */
function isDeniedAcrossAside(before: Token[]): boolean {
  const [comma, ...rest] = before.filter((token) => !has(token, "indefinite", "preposition") && token.text !== "um");
  const aside = until(rest, (token) => isMark(token, ","));
  return isMark(comma, ",") && aside.at(-1)?.text === "wie" && has(rest[aside.length + 1], "not");
}

/** `Sarkom, Lymphom und Seminom wurden ausgeschlossen`. */
function opensDeniedList(after: Token[], letter: Letter): boolean {
  const items = until(after, (token) => token.kind !== "mention" && !isMark(token, ",") && !has(token, "and"));
  const named = sightingsIn(letter, items);
  return (
    isMark(items[0], ",") &&
    has(items.at(-2), "and") &&
    named.every(({ kind }) => kind !== "metastasis") &&
    named.at(-1)?.status === "excluded"
  );
}

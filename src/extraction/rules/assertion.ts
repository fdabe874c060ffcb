import type { Mention } from "../../oncology/mention.js";
import { has, isMark, isNoun, type Token } from "../../text/tokens.js";
import type { TokenPosition } from "../letter.js";
import { readCuesAfter } from "./cues-after.js";
import { readCuesBefore, statusOfCue } from "./cues-before.js";
import { compoundAt, tokensAfter, tokensBefore } from "./neighbours.js";
import { isRelatives } from "./relatives.js";
import { statusByShorthand } from "./shorthand.js";

/** A `name` is a clinic's, a publication's or a person's, and no statement about anybody. */
export type Status = "affirmed" | "suspected" | "excluded" | "relative" | "hypothetical" | "name";

export interface Assertion {
  status: Status;
  /** `known`: the text calls it past or established. `unsure`: a cue stands near, and may or may not reach it. */
  footing: "known" | "plain" | "unsure";
}

export type PlacedMention = Mention & TokenPosition;

/** A longer line that ends in a colon is a sentence, whose cues are its own. */
const MAX_LABEL = 5;

/** `label` is the line that introduces the list in which the mention stands, such as `Ausgeschlossen wurden:`. */
export function assertionOf(
  mention: PlacedMention,
  mentionAt: ReadonlyMap<Token, Mention>,
  label: Token[] = [],
): Assertion {
  const plain = (status: Status): Assertion => ({ status, footing: "plain" });
  if (isName(mention)) return plain("name");
  const shortLabel = label.length <= MAX_LABEL ? label : [];
  if (isRelatives(mention, shortLabel)) return plain("relative");

  const before = readCuesBefore(mention, mentionAt);
  const after = before.anchored ? null : readCuesAfter(mention);
  if (before.status === "excluded" || before.status === "name") return plain(before.status);
  if (before.anchored && before.status === "affirmed" && isOriginOfDenied(mention, mentionAt))
    return mention.coding.doubts.includes("site-unknown")
      ? plain("excluded")
      : { status: "affirmed", footing: "unsure" };
  if (before.footing === "plain" && !before.anchored && isAskedSpread(mention)) return plain("suspected");
  if (after === "excluded") return plain(after);
  if (after === "confirmed" && before.status === "suspected") return { status: "affirmed", footing: "unsure" };
  const listed = before.anchored ? null : shortLabel.map(statusOfCue).find((status) => status !== null);
  const status =
    statusByEnding(mention) ??
    (before.anchored ? null : statusByShorthand(mention)) ??
    (before.status === "affirmed" ? null : before.status) ??
    (after === "confirmed" ? null : after) ??
    listed;
  return status ? plain(status) : { status: "affirmed", footing: before.footing };
}

/** `Die Metastase eines Karzinoms ist ausgeschlossen` leaves open whether there is a carcinoma. */
function isOriginOfDenied(mention: PlacedMention, mentionAt: ReadonlyMap<Token, Mention>): boolean {
  const [governor, article] = tokensBefore(mention, 8)
    .filter(({ end }) => end <= mention.start)
    .slice(-2);
  const isOrigin =
    has(article, "indefinite") && governor !== undefined && mentionAt.get(governor)?.kind === "metastasis";
  return isOrigin && readCuesAfter(mention) === "excluded";
}

/** `Metastasen, Abszess?` asks for both. `Lebermetastasen, Primarius?` does not. */
function isAskedSpread(mention: PlacedMention): boolean {
  const after = tokensAfter(mention, 8);
  return (
    mention.kind === "metastasis" &&
    mention.sentence.section?.kind !== "diagnosis" &&
    isMark(after.at(-1), "?") &&
    after.every((token) => !/^prim/i.test(token.text) && !has(token, "course", "link", "verb"))
  );
}

function isName(mention: PlacedMention): boolean {
  if (mention.sentence.section?.kind === "margin") return true;
  const word = [...compoundAt(mention), ...tokensAfter(mention, 1)];
  const [next, afterNext] = tokensAfter(mention, 2);
  const isBorn =
    /^geb(?:oren)?$/.test((isMark(next, ",(") ? afterNext : next)?.text ?? "") &&
    tokensBefore(mention, 1).some(isNoun) &&
    mention.start === mention.head.start;
  return isBorn || word.some((part) => has(part, "institution-after")) || has(tokensBefore(mention, 1)[0], "title");
}

/** `Karzinomverdacht`, `Darmkrebs-Vorsorge`, `tumorfrei`. */
function statusByEnding(mention: PlacedMention): Status | null {
  const word = compoundAt(mention);
  if (word.some((part) => has(part, "free", "ruled-out"))) return "excluded";
  if (word.some((part) => has(part, "hypothesis-after"))) return "hypothetical";
  if (!word.some((part) => has(part, "suspicion-after"))) return null;
  return has(tokensBefore(mention, 1)[0], "not") ? "excluded" : "suspected";
}

import { byKey, DETAILS, type DetailKey } from "../../fields/values.js";
import { isBenign } from "../../oncology/registry.js";
import type { Side } from "../../oncology/side.js";
import type { Stated } from "../../text/spans.js";
import type { Letter, Sighting, TokenPosition } from "../letter.js";
import { REACH, sightingsIn, tokensBefore } from "./neighbours.js";
import { sideIn } from "./sides.js";

/** A value such as a TNM formula, and the mention that it stands with, if any. */
export interface OwnedDetail extends Stated {
  owner: Sighting | null;
  /** The side last named before it, which tells apart the stages of a tumor on both sides. */
  side: Side | null;
}

export type Details = Record<DetailKey, OwnedDetail[]>;

export function ownDetails(letter: Letter): Details {
  const owned = (detail: DetailKey): OwnedDetail[] =>
    letter.details[detail]
      .filter(({ sentence }) => sentence.section?.kind !== "margin" && sentence.section?.kind !== "family-history")
      .map((stated) => ({
        start: stated.start,
        end: stated.end,
        value: stated.value,
        owner: ownerAt(letter, stated, canBeStaged),
        side:
          tokensBefore(stated)
            .map(sideIn)
            .findLast((side) => side === "L" || side === "R") ?? null,
      }));
  return byKey(DETAILS, owned);
}

function canBeStaged({ kind, coding, status }: Sighting): boolean {
  return (kind === "entity" || kind === "tumor") && !isBenign(coding.icd10) && status !== "excluded";
}

/** The last fitting mention before a place in its sentence, else the next after it, else the entry's topic. */
function ownerAt(
  letter: Letter,
  { sentence, at }: TokenPosition,
  fits: (sighting: Sighting) => boolean,
): Sighting | null {
  const within = (from: number, to: number): Sighting[] =>
    sightingsIn(letter, sentence.tokens.slice(Math.max(0, from), to)).filter(fits);
  const before = within(at - 3 * REACH, at + 1);
  const topic = letter.contexts.get(sentence)?.topic;
  const affirmed = before.findLast(({ status }) => status === "affirmed");
  return affirmed ?? before.at(-1) ?? within(at, at + REACH)[0] ?? (topic && fits(topic) ? topic : null);
}

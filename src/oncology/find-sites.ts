import type { Span } from "../text/spans.js";
import { LYMPH_NODES, siteOf } from "./coding/site.js";
import type { CodingOptions } from "./find-mentions.js";
import { defaultLexicon } from "./lexicon.js";
import { isSite } from "./reading/heads.js";
import { holdsSite, namesSite, speaksOfSpread } from "./reading/phrase.js";
import { has, readWords, type Word } from "./reading/words.js";

export interface SiteMention extends Span {
  /**
   * `organ`: `Magen`, `Magenbiopsie`, `Magenkarzinom`. `region`: `Oberarm`, `Hals`, where the histology picks the tissue.
   * `implied`: an operation, score or finding that points to a site: `Gastrektomie`, `Gleason`, `Magenulkus`.
   */
  kind: "organ" | "region" | "implied";
}

/** Findings that may turn out to be a tumor, unlike a cirrhosis or an infarct. In folded spelling. */
const LESION = /^(?:ulc|stenos|cyst)/;

/**
 * Every word that names or implies a site where a tumor may arise, in text order, also within a mention.
 * Words that name one site together (`Cervix uteri`, `distaler Ösophagus`) are one span.
 */
export function findSites(text: string, options: CodingOptions = {}): SiteMention[] {
  const words = readWords(text, options.lexicon ?? defaultLexicon());
  const sites: SiteMention[] = [];
  for (let index = 0; index < words.length; ) {
    const run = runFrom(words, index);
    const kinds = run.map(kindOf);
    const kind = kinds.includes("organ") ? "organ" : kinds.find((other) => other !== undefined);
    if (kind && !run.some(isLymphNode))
      sites.push({ start: (run[0] as Word).start, end: (run.at(-1) as Word).end, kind });
    index += run.length;
  }
  return sites;
}

const LONGEST_RUN = 4;

function runFrom(words: Word[], index: number): Word[] {
  const run = [words[index] as Word];
  for (const next of words.slice(index + 1, index + LONGEST_RUN)) {
    if (next.gap !== "space" || !namesSite(next) || !namesSite(run.at(-1) as Word)) break;
    const pieces = [...run, next].flatMap((word) => word.pieces);
    if (siteOf(pieces, "organ", "")?.rivals.length) break;
    run.push(next);
  }
  return run;
}

function isLymphNode({ pieces }: Word): boolean {
  return pieces.some(({ senses }) => senses.organ?.code === LYMPH_NODES);
}

function kindOf(word: Word): SiteMention["kind"] | undefined {
  const { pieces } = word;
  if (speaksOfSpread(word) || has(word, "not-tail") || pieces.some(({ match }) => match === "guess")) return undefined;
  if (pieces.some(({ senses }) => senses.implies)) return "implied";
  if (!pieces.some(isSite)) return undefined;
  const last = pieces.at(-1);
  if (namesSite(word) || last?.senses.use === "tail" || pieces.some(({ senses }) => senses.entity))
    return pieces.some(({ senses }) => senses.organ) ? "organ" : "region";
  const isOrgan = pieces.some(({ senses }) => senses.organ);
  return isOrgan && (holdsSite(word) || LESION.test(last?.stem ?? "")) ? "implied" : undefined;
}

import type { LineStart, Sentence } from "../../german/sentences.js";
import { has, isNoun, isSmallWord, type Token } from "../../german/tokens.js";
import type { Sighting } from "./letter.js";

/** Where a sentence stands in a list or a paragraph. */
export interface Context {
  /** Counts the entries: a list item with its sub-lines, or a paragraph. */
  entry: number;
  /** The tumor that the entry was last about before this sentence. */
  topic: Sighting | null;
  /** Markers or indentation put the sentence under the entry's first line. */
  nested: boolean;
}

export function contextsOf(sentences: Sentence[], sightingAt: ReadonlyMap<Token, Sighting>): Map<Sentence, Context> {
  const contexts = new Map<Sentence, Context>();
  let entry = 0;
  let head: LineStart | null = null;
  let topic: Sighting | null = null;
  let nested = false;
  for (const sentence of sentences) {
    const { line, tokens } = sentence;
    const named = tokens.map((token) => sightingAt.get(token)).filter(isNamedTumor);
    if (line) {
      nested = head !== null && topic !== null && !line.apart && isUnder(line, head);
      const goesOn = nested || (topic !== null && (line.apart ? resumes(sentence) : addsDetail(sentence, sightingAt)));
      if (!goesOn) [entry, head, topic] = [entry + 1, line, null];
    }
    const opener = tokens.find(
      (token) => token.kind !== "date" && !has(token, "known") && !/^\p{Ll}/u.test(token.text),
    );
    if (!nested && has(opener, "disease")) topic = null;
    contexts.set(sentence, { entry, topic, nested });
    topic = named.at(nested || sentence.prose ? -1 : 0) ?? topic;
  }
  return contexts;
}

export function isNamedTumor(sighting: Sighting | undefined): boolean {
  return sighting?.status === "affirmed" && (sighting.kind === "entity" || sighting.kind === "tumor");
}

function isUnder(line: LineStart, head: LineStart): boolean {
  if (line.indent > head.indent + 1) return true;
  return line.marker !== head.marker && line.marker !== "#" && line.indent >= head.indent;
}

/** After a blank line or a heading, only the tumor's own data carry its entry on. */
function resumes({ tokens: [first, second] }: Sentence): boolean {
  const isMarker = (token: Token | undefined): boolean => has(token, "first-diagnosis") && !has(token, "detail");
  return (
    first?.kind === "stage" || isMarker(first) || has(first, "biopsy") || (first?.kind === "date" && isMarker(second))
  );
}

/** In a list without levels: whether a line tells more of the diagnosis above it, rather than naming the next. */
function addsDetail({ tokens, prose, line }: Sentence, sightingAt: ReadonlyMap<Token, Sighting>): boolean {
  if (prose) return true;
  for (const token of tokens) {
    const sighting = sightingAt.get(token);
    if (sighting) return !isNamedTumor(sighting) || (sighting.coding.doubts.includes("site-unknown") && !line?.marker);
    if (token.kind === "stage") return true;
    if (has(token, "first-diagnosis", "biopsy", "tumor-therapy", "therapy", "course", "examination", "detail"))
      return true;
    if (
      has(token, "disease") ||
      (isNoun(token) && !has(token, "known", "suspicion", "negation") && !isSmallWord(token) && !isAdjective(token))
    )
      return false;
  }
  return true;
}

/** Capitalised only because it begins the line. */
export function isAdjective({ text }: Token): boolean {
  return /(?:isch|lich|ig|iv|är|al|ar|ell|ert|end|ös|ent|ant|ign|kut|ne[tu])(?:e[mnrs]?)?$|[^e]es$/.test(text);
}

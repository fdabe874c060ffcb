import { codeWording } from "../../oncology/code-wording.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import { codes } from "../../oncology/registry.js";
import { hasSubsite } from "../../oncology/registry-organs.js";
import type { Sentence } from "../../text/sentences.js";
import { has, isNoun } from "../../text/tokens.js";
import type { Letter } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import type { Group } from "./groups.js";
import { REACH, sightingsIn } from "./neighbours.js";
import { sideIn, toSide } from "./sides.js";

/** Their names give a tissue, which is found all over the body. */
const isAnywhere = codes("C43.9 C44.9 C49.9 D03.9 D04.9 D17.9 D21.9 D22.9 D23.9");

/** In sentences. */
const LOOK_BACK = 6;
/** In tokens. */
const LONGEST_HEADER = 5;

/** `1) Wade rechts. … Diagnose: Nävus`: the site and side are those of the specimen or lesion described before. */
export function placeByLesion(group: Group, letter: Letter, { lexicon }: CodingOptions): void {
  const [{ sighting, head }] = group.members;
  if (!isAnywhere(group.coding.icd10Full ?? "") || sighting.footing === "known") return;
  let sentence = letter.contexts.get(sighting.sentence)?.previous;
  for (let passed = 0; sentence && passed < LOOK_BACK; passed++) {
    const tokens = sentence.tokens.slice(0, REACH);
    if (describesLesion(sentence, sighting.sentence.line?.marker)) {
      const codings = tokens.filter(isNoun).flatMap(({ text }) => codeWording(`${head} ${text}`, { lexicon }) ?? []);
      const sites = codings.filter((coding) => coding.icd10 === group.coding.icd10 && hasSubsite(coding));
      const [site] = sites;
      if (sites.some(({ icd10Full }) => icd10Full !== site?.icd10Full)) return;
      if (site) {
        const side = toSide(tokens.filter(sideIn));
        group.coding = { ...group.coding, icd10Full: site.icd10Full };
        group.side ??= side?.value === "B" ? null : side;
        return;
      }
    }
    if (sightingsIn(letter, tokens).some(isNamedTumor)) return;
    sentence = letter.contexts.get(sentence)?.previous;
  }
}

/** A numbered line above another numbered line is the diagnosis before, and heads no specimen. */
function describesLesion({ tokens, line }: Sentence, ownMarker: string | null | undefined): boolean {
  if (ownMarker || tokens.some((token) => token.kind === "mention" || has(token, "known", "negation"))) return false;
  const isHeader =
    Boolean(line?.marker) && tokens.length <= LONGEST_HEADER && !tokens.some((token) => has(token, "disease"));
  return isHeader || tokens.some((token) => has(token, "lesion", "place"));
}

import { codeWording } from "../../oncology/code-wording.js";
import type { Coding } from "../../oncology/mention.js";
import { adjoin, shareOrgan } from "../../oncology/registry-organs.js";
import { oncePer } from "../../text/remember.js";
import { has, isNoun } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import type { Group } from "./groups.js";
import { REACH } from "./neighbours.js";
import { COMPARED } from "./same-tumor.js";

/** In sentences. */
const LOOK_BACK = 5;

const withMetastases = oncePer(
  ({ sightingAt }: Letter) =>
    new Set([...sightingAt.values()].filter(({ kind }) => kind === "metastasis").map(({ sentence }) => sentence)),
);

/** A report's `Adenokarzinom` has joined this tumor, although the tissue came from another organ. */
export function hasForeignSpecimen({ members: [, ...others], coding }: Group, letter: Letter): boolean {
  return others.slice(0, COMPARED).some((member) => {
    const { sentence } = member.sighting;
    if (member.coding.icd10 !== "C80" || sentence.section?.kind !== "diagnosis" || letter.lists.has(sentence.section))
      return false;
    if (withMetastases(letter).has(sentence)) return false;
    const organs = sampledOrgans(member.sighting, letter);
    return organs.length > 0 && !organs.some((organ) => shareOrgan(organ, coding) || adjoin(organ, coding));
  });
}

/** Those in the nearest sentence before it that speaks of a biopsy and names any. */
function sampledOrgans(sighting: Sighting, { contexts }: Letter): Coding[] {
  let sentence = contexts.get(sighting.sentence)?.previous;
  for (let passed = 0; sentence && passed < LOOK_BACK; passed++) {
    const tokens = sentence.tokens.slice(0, REACH);
    const nouns = tokens.some((token) => has(token, "biopsy", "lesion")) ? tokens.filter(isNoun) : [];
    const organs = nouns
      .flatMap(({ text }) => codeWording("Adenokarzinom", { context: text }) ?? [])
      .filter((coding) => coding.icd10 !== "C80" && coding.icd10 !== "C76");
    if (organs.length > 0) return organs;
    sentence = contexts.get(sentence)?.previous;
  }
  return [];
}

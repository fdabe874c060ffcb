import { codeWording } from "../../oncology/code-wording.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import type { Coding } from "../../oncology/mention.js";
import { isCancer, nonInvasiveCode } from "../../oncology/registry.js";
import { isInvasive, isNonInvasive } from "../../oncology/tnm.js";
import type { Letter, Sighting } from "../letter.js";
import type { Details } from "./details.js";

export const lacksSite = ({ coding }: { coding: Coding }): boolean => coding.doubts.includes("site-unknown");
export const lacksBehaviour = ({ coding }: { coding: Coding }): boolean => coding.doubts.includes("behaviour-unknown");

/** The codes of mentions whose site or stage stands elsewhere in the text than in their own line. */
export function settleCodes(letter: Letter, details: Details, options: CodingOptions): Map<Sighting, Coding> {
  const { text } = letter.reading;
  const wording = ({ start, end }: Sighting): string => text.slice(start, end);
  const invasive = details.tnm.filter(({ value }) => isInvasive(value));
  const stages = new Map([...details.tnm, ...invasive].map(({ owner, value }) => [owner, value]));
  const settled = new Map<Sighting, Coding>();
  let lender: Sighting | undefined;
  let cancerSeen = false;
  for (const sighting of letter.sightings) {
    const { kind, status, sentence } = sighting;
    let { coding } = sighting;
    const topic = letter.contexts.get(sentence)?.topic;
    if (
      status === "affirmed" &&
      lacksSite(sighting) &&
      (kind === "entity" || (kind === "bare" && isCancer(coding.icd10)))
    ) {
      // "Blasentumor … Histologie: Urothelkarzinom"; "V.a. Magenkarzinom … Die Biopsie ergab ein Adenokarzinom".
      const open =
        topic && !lacksSite(topic) ? (lacksBehaviour(topic) ? topic : undefined) : cancerSeen ? undefined : lender;
      const borrowed = open && codeWording(wording(sighting), { ...options, context: wording(open) });
      if (borrowed && !lacksSite({ coding: borrowed })) {
        coding = open.kind === "mass" || kind === "bare" ? { ...borrowed, doubts: ["code-uncertain"] } : borrowed;
      }
    }
    settled.set(sighting, byStage(coding, stages.get(sighting)));
    if (
      !lacksSite(sighting) &&
      kind !== "metastasis" &&
      kind !== "bare" &&
      (status === "affirmed" || status === "suspected")
    ) {
      const isOpen = status === "suspected" || lacksBehaviour(sighting) || kind === "mass";
      if (isOpen && (kind !== "mass" || !lender)) lender = sighting;
      cancerSeen ||= !isOpen && isCancer(coding.icd10);
    }
  }
  return settled;
}

const INVASIVE: Record<string, string> = {
  "D09.0": "C67",
  "D41.4": "C67",
  "D41.0": "C64",
  "D41.1": "C65",
  "D41.2": "C66",
  "D40.1": "C62",
  "D40.0": "C61",
};

/** A stage settles the behaviour: pTa is not invasive, and only a malignant tumor has a T1 to T4. */
function byStage(coding: Coding, tnm: string | undefined): Coding {
  if (!tnm) return coding;
  const malignant =
    lacksBehaviour({ coding }) || coding.icd10Full === "D09.0"
      ? (INVASIVE[coding.icd10Full ?? ""] ?? coding.alternatives.find((code) => code.startsWith("C")))
      : coding.icd10;
  const doubts = coding.doubts.filter((doubt) => doubt !== "behaviour-unknown");
  const inSitu = malignant && isNonInvasive(tnm) && !isInvasive(tnm) ? nonInvasiveCode(malignant) : null;
  if (inSitu) return { icd10: "D09", icd10Full: inSitu, alternatives: [malignant ?? coding.icd10], doubts };
  if (!malignant || malignant === coding.icd10 || !isInvasive(tnm)) return coding;
  return { icd10: malignant, icd10Full: null, alternatives: [coding.icd10], doubts: [...doubts, "code-uncertain"] };
}

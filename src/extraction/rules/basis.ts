// How the diagnosis was confirmed, in the codes of oBDS. Where it is unclear whose tissue was examined, nothing is given.
import { codeWording } from "../../oncology/code-wording.js";
import { findSites } from "../../oncology/find-sites.js";
import { codes, isSystemic } from "../../oncology/registry.js";
import { shareOrgan } from "../../oncology/registry-organs.js";
import { daysApart } from "../../text/partial-date.js";
import { partAt } from "../../text/report.js";
import type { Sentence } from "../../text/sentences.js";
import type { Stated } from "../../text/spans.js";
import { has } from "../../text/tokens.js";
import { findWordings } from "../../text/wordings.js";
import { type AssertedMention, positioned } from "../letter.js";
import type { Diagnosis } from "./diagnosis.js";
import { isNamedTumor } from "./entries.js";
import { isOfPatient, mentionsIn } from "./neighbours.js";
import { lacksSite } from "./settle-codes.js";

const LIST = "fields/basis";
/** In days: a proof that is dated further from the first diagnosis is that of something else. */
const SAME_WORK_UP = 92;
/** In characters. A longer sentence says too many things. */
const LONGEST = 400;
/** Bounds the work on a long text. */
const MOST_CUES = 50;
const BEST_FIRST = ["7.1", "7.2", "5", "2"];
const hasNoKnownPrimary = codes("C80");

export function basisOf(diagnosis: Diagnosis): Stated | undefined {
  const found = [...byStatement(diagnosis), ...byStage(diagnosis), ...byReport(diagnosis)];
  return found.sort((a, b) => BEST_FIRST.indexOf(a.value) - BEST_FIRST.indexOf(b.value))[0];
}

/** A pT, unless after treatment or of a relapse, and a Gleason score can come only from the primary's tissue. */
function byStage({ stated: { tnm, gleason } }: Diagnosis): Stated[] {
  const proof = tnm && /(?:^| )pT(?:[1-4a]|is)/.test(tnm.value) ? tnm : gleason;
  return proof ? [{ start: proof.start, end: proof.end, value: "7.1" }] : [];
}

/** A pathologist's report that first finds the tumor, in tissue that nothing marks as another organ's. */
function byReport({ letter, target, date }: Diagnosis): Stated[] {
  const { reportDate, report, reading } = letter;
  if (!reportDate || date?.start !== reportDate.start || hasNoKnownPrimary(target.coding.icd10)) return [];
  const isFinding = ({ start }: { start: number }): boolean => /finding|summary/.test(partAt(report, start) ?? "");
  const found = target.mentions.find((mention) => isNamedTumor(mention) && isFinding(mention));
  const hasSpread = letter.mentions.some(({ kind, status }) => kind === "metastasis" && status === "affirmed");
  if (!found || hasSpread || findWordings(LIST, "cytology", reading.text).length > 0) return [];
  const material = report.parts.find(({ name }) => name === "material");
  const isOwn = !material || !isElsewhere(reading.text.slice(material.start, material.end), target);
  return isOwn ? [{ start: found.start, end: found.end, value: "7.1" }] : [];
}

function byStatement(diagnosis: Diagnosis): Stated[] {
  const { letter, target } = diagnosis;
  const { text } = letter.reading;
  return (["histology", "cytology", "clinical"] as const).flatMap((role) =>
    positioned(letter.sentences, findWordings(LIST, role, text).slice(0, MOST_CUES)).flatMap((cue) => {
      const { start, end, sentence } = cue;
      if (sentence.end - sentence.start > LONGEST || !provesIt(sentence, diagnosis)) return [];
      const words = text.slice(sentence.start, sentence.end);
      if (role === "clinical") return [{ start, end, value: "2" }];
      // Cells are also taken from the effusions of a cancer that has long been known.
      if (role === "cytology") return isProof(sentence) ? [{ start, end, value: "5" }] : [];
      const isOfMetastasis = mentionsIn(letter, sentence.tokens).some(({ kind }) => kind === "metastasis");
      if (hasNoKnownPrimary(target.coding.icd10)) return [{ start, end, value: "7.2" }];
      if (!isElsewhere(words, target)) return [{ start, end, value: "7.1" }];
      // A metastasis may as well have been sampled years later, or only be named beside the primary's histology.
      const isFirst = findWordings(LIST, "first-proof", words).length > 0;
      return isOfMetastasis && isFirst ? [{ start, end, value: "7.2" }] : [];
    }),
  );
}

/** The sentence is about this tumor alone, at the time of its diagnosis, and tells of a result. */
function provesIt(sentence: Sentence, { letter, target, date, isOnly }: Diagnosis): boolean {
  const { tokens, start, end } = sentence;
  if (!isOfPatient({ sentence }) || findWordings(LIST, "unless", letter.reading.text.slice(start, end)).length > 0)
    return false;
  const named = mentionsIn(letter, tokens).filter(({ kind }) => kind !== "metastasis" && kind !== "mass");
  const topic = letter.contexts.get(sentence)?.topic;
  const isTopic = target.mentions.some((mention) => mention === topic);
  // Among several cancers, a bare `Adenokarzinom` may be any one's.
  const isOwn = (mention: AssertedMention): boolean =>
    mention.status === "affirmed" && target.mentions.includes(mention) && (isOnly || isTopic || !lacksSite(mention));
  const isAboutIt = named.length > 0 ? named.every(isOwn) : isTopic && isProof(sentence);
  const dates = letter.datePlaces.filter((place) => place.sentence === sentence);
  const isThen = !date || dates.length === 0 || dates.some(({ value }) => daysApart(value, date.value) <= SAME_WORK_UP);
  return isAboutIt && isThen && (named.length > 0 || !tokens.some((token) => has(token, "disease")));
}

function isProof({ tokens }: Sentence): boolean {
  return tokens.some((token) => has(token, "proof", "first-diagnosis"));
}

/** The words name a site that is not the tumor's. A disease of the blood has its own tissue anywhere. */
function isElsewhere(words: string, { coding }: Diagnosis["target"]): boolean {
  if (isSystemic(coding.icd10)) return false;
  const isOther = (site: string): boolean => {
    const there = codeWording(`Karzinom ${site}`);
    return there !== null && !there.doubts.includes("site-unknown") && !shareOrgan(there, coding);
  };
  return (
    findWordings(LIST, "elsewhere", words).length > 0 ||
    findSites(words).some(({ start, end, kind }) => kind === "organ" && isOther(words.slice(start, end)))
  );
}

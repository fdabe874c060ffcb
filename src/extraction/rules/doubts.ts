import type { Reason } from "../../fields/reasons.js";
import { arePossiblyOne, codes, isBenign, isCancer, isInSitu, type Sex, sexOf } from "../../oncology/registry.js";
import { isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { SNIPPET_LENGTH } from "../../text/passages.js";
import { has, isMark, type Token } from "../../text/tokens.js";
import type { Letter, Sighting } from "../letter.js";
import type { Group, Member } from "./groups.js";
import { isTreatment, REACH, tokensAfter, tokensBefore, until } from "./neighbours.js";
import { hasForeignSpecimen } from "./specimens.js";

/** What speaks against a tumor as a whole, apart from its date. */
export function doubtsAbout(group: Group, groups: Group[], letter: Letter, sex: Sex | null): Reason[] {
  const { coding, members } = group;
  const reasons: Reason[] = [...group.reasons];
  if (!reasons.includes("primary-unknown")) reasons.push(...coding.doubts);
  const isUnsure = ({ sighting, date, tnm }: Member): boolean =>
    (sighting.footing === "unsure" && !date && !tnm) || followsRelative(sighting, letter) || isRetracted(sighting);
  if (members.every(isUnsure) || isDisputed(group, letter)) reasons.push("diagnosis-doubtful");
  if (isInPassing(group, letter)) reasons.push("diagnosis-in-passing");
  if (groups.some((other) => other !== group && mayBeOne(group, other))) reasons.push("possibly-one-tumor");
  if (hasForeignSpecimen(group, letter)) reasons.push("possibly-several-tumors");
  const expected = sexOf(coding.icd10Full ?? coding.icd10);
  if (expected && sex && expected !== sex) reasons.push("sex-conflict");
  return reasons;
}

const isListed = ({ sentence }: Sighting): boolean => sentence.section?.kind === "diagnosis";

function isRetracted(sighting: Sighting): boolean {
  return [...tokensBefore(sighting, 6), ...tokensAfter(sighting, 12)].some((token) => has(token, "retraction"));
}

/** "Der Vater ist verstorben. Er hatte ein Karzinom." */
function followsRelative(sighting: Sighting, { contexts }: Letter): boolean {
  const { sentence } = sighting;
  if (isListed(sighting) || sentence.line?.apart || sentence.line?.marker) return false;
  const before = contexts.get(sentence)?.previous?.tokens.slice(-REACH) ?? [];
  return (
    before.some((token) => has(token, "relative")) &&
    !tokensBefore(sighting).some((token) => has(token, "patient", "known"))
  );
}

function isEstablished({ sighting, date, tnm }: Member): boolean {
  const endsClause = (token: Token): boolean => isMark(token, ",;") && sighting.sentence.prose;
  const adjectives = until(tokensBefore(sighting).reverse(), ({ end }) => end <= sighting.start).length;
  const before = tokensBefore(sighting).reverse();
  const clause = [
    ...until(before.slice(adjectives), endsClause),
    ...before.slice(0, adjectives),
    ...until(tokensAfter(sighting), endsClause),
  ];
  const isProved = clause.some((token) => has(token, "biopsy", "proof", "tumor-therapy"));
  // "Z.n. Konisation bei CIN III"
  const wasTreated =
    has(before[adjectives], "link") && clause.some(isTreatment) && clause.some((token) => has(token, "known"));
  return sighting.footing === "known" || wasTreated || date !== null || tnm !== null || isProved;
}

/** The list of diagnoses only suspects what the prose takes for granted, or the text ends by ruling it out. */
function isDisputed({ members, coding, side }: Group, { sightings }: Letter): boolean {
  const own = members.map(({ sighting }) => sighting);
  if (members.some(isEstablished)) return false;
  const last = own.reduce((end, sighting) => Math.max(end, sighting.end), 0);
  const isInList = own.some(isListed);
  return sightings.some((other) => {
    if (other.coding.icd10 !== coding.icd10 || other.kind !== "entity") return false;
    return other.status === "suspected" ? !isInList : other.status === "excluded" && other.start > last && !side;
  });
}

/** Repetition supports a tumor only in a letter that has no list of diagnoses from which it is missing. */
export function isInPassing({ members, coding }: Group, { reading, lists }: Letter): boolean {
  const named = members.filter((member, at) => at === 0 || member.coding.icd10 === coding.icd10);
  const isSnippet = ({ sighting }: Member): boolean => !sighting.sentence.prose && reading.text.length < SNIPPET_LENGTH;
  const isSupported =
    members.some(({ sighting }) => isListed(sighting)) ||
    named.some((member) => isSnippet(member) || isEstablished(member));
  const isRepeated = named.length > 1 && lists.size === 0;
  return !isSupported && !isRepeated && !isBenign(coding.icd10);
}

const isOfSkin = codes("C43 C44 D03 D04");
const isOfBlood = codes("C81-C96");

function mayBeOne(a: Group, b: Group): boolean {
  const [one, other] = [a.coding, b.coding];
  if (arePossiblyOne(one.icd10, other.icd10) || turnsOutMelanoma(a, b) || turnsOutMelanoma(b, a)) return true;
  if (one.icd10 === other.icd10 || !isCancer(one.icd10) || !isCancer(other.icd10)) return false;
  if (a.side && b.side && a.side.value !== b.side.value) return false;
  if (glosses(a, b) || glosses(b, a)) return true;
  const bothListed = a.members[0].listed && b.members[0].listed;
  const isSkin = isOfSkin(one.icd10);
  if (shareOrgan(one, other) && !isSkin) return !bothListed || isInSitu(one.icd10) || isInSitu(other.icd10);
  const areBlood = isOfBlood(one.icd10) && isOfBlood(other.icd10);
  return (areBlood && !bothListed) || (!isSkin && (isVaguer(one, other) || isVaguer(other, one)));
}

const isMelanoma = codes("C43 D03");

/** `Ein Muttermal wurde entfernt. Es war ein Melanom.` */
function turnsOutMelanoma({ coding, members: [mole] }: Group, { coding: later, members: [melanoma] }: Group): boolean {
  const isNext = mole.entry === melanoma.entry && mole.sighting.start < melanoma.sighting.start;
  return coding.icd10 === "D22" && isMelanoma(later.icd10) && isNext && /mal|fleck/i.test(mole.head);
}

/** The second stands in brackets directly after the first, as another name for it does. */
function glosses({ members: [first] }: Group, { members: [second] }: Group): boolean {
  const between = tokensAfter(first.sighting, 10).filter(
    ({ start }) => start >= first.sighting.end && start < second.sighting.start,
  );
  return first.sighting.sentence === second.sighting.sentence && between.length <= 3 && isMark(between.at(-1), "(");
}

import { histologyGroupOf } from "../../oncology/histology-group.js";
import {
  codes,
  countsBySubsite,
  isBenign,
  isCancer,
  isInSitu,
  isSystemic,
  isUrothelial,
} from "../../oncology/registry.js";
import { adjoin, fullestCode, hasSubsite, isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { countsBySide } from "../../oncology/side.js";
import { rolesOf } from "../../text/cues.js";
import { areCompatible } from "../../text/partial-date.js";
import { oncePerWord } from "../../text/remember.js";
import { fold } from "../../text/spelling.js";
import { has } from "../../text/tokens.js";
import type { Group, Member } from "./groups.js";
import { isNamedAsPast } from "./loose-mentions.js";
import { tokensBefore, tokensOutside } from "./neighbours.js";
import { isNow } from "./second-primary.js";
import { lacksBehaviour, lacksSite } from "./settle-codes.js";

/** How a mention stands to a tumor in the text. */
interface TextualRelation {
  sameEntry: boolean;
  /** Each has an entry of its own in the list of diagnoses. */
  apart: boolean;
  datesDiffer: boolean;
}

/** How many of a tumor's mentions are compared with a new one. It bounds the work on a long text. */
export const COMPARED = 20;

const hasNoCarcinomas = codes("C40 C41 C43 C45-C47 C49 C70-C72 C81-C96 D45-D47");
const namesNoOrgan = codes("C76 C80");
/** One category for several organs. */
const spansOrgans = codes("D09 D35");
const isOfSkin = codes("D03 D04");

export function isCountedBySide({ coding, wording }: Member): boolean {
  return countsBySide(fullestCode(coding), wording);
}

export function showsInvasion({ coding, tnm, wording }: Member): boolean {
  return isUrothelial(coding.icd10) && (tnm !== null || /(?<!nicht.{0,8})invasiv|metasta/i.test(wording));
}

/** `Zweitkarzinom`, `simultanes Karzinom`, but not `synchron metastasiertes`. */
export function isCalledFurther({ wording }: Pick<Member, "wording">): boolean {
  return !/metasta/i.test(wording) && wording.split(/[^\p{L}]+/u).some((word) => rolesOf(word).has("further-tumor"));
}

/** Whether a mention speaks of a tumor that a more telling mention has founded. */
export function belongs(member: Member, group: Group): boolean {
  const [first] = group.members;
  if (member.side && group.side && member.side.value !== group.side.value && isCountedBySide(first)) return false;
  const sameEntry = group.members.slice(-COMPARED).some(({ entry }) => entry === member.entry);
  const relation = {
    sameEntry,
    apart: member.listed && !sameEntry && group.members.slice(0, COMPARED).some(({ listed }) => listed),
    datesDiffer: member.date !== null && first.date !== null && !areCompatible(member.date, first.date),
  };
  if (member.coding.icd10 === group.coding.icd10) return !isSecondOfItsCode(member, group, relation);
  if (lacksBehaviour(member)) return isLooseName(member, group, relation);
  return (
    isPlacedNextDoor(member, group) ||
    repeatsName(member, first, relation) ||
    saysLess(member, group, relation) ||
    isPart(member, group, relation)
  );
}

/** The list has a rectal carcinoma, and the radiologist sees it in the sigmoid. */
export function isPlacedNextDoor(member: Member, { coding, members }: Group): boolean {
  const { listed, date, mention } = member;
  if (
    listed ||
    isCalledFurther(member) ||
    date !== null ||
    (mention.sentence.section?.kind === "diagnosis" && mention.sentence.section === members[0].mention.sentence.section)
  )
    return false;
  const isPresent = (other: Member): boolean => !isNamedAsPast(other.mention);
  return (
    adjoin(member.coding, coding) &&
    isPresent(member) &&
    members.slice(0, COMPARED).some((other) => other.listed && isPresent(other))
  );
}

function isSecondOfItsCode(
  member: Member,
  { coding, members }: Group,
  { sameEntry, apart, datesDiffer }: TextualRelation,
): boolean {
  const [first] = members;
  const subsitesDiffer =
    hasSubsite(member.coding) && hasSubsite(coding) && member.coding.icd10Full !== coding.icd10Full;
  if (spansOrgans(coding.icd10)) return subsitesDiffer && apart && !lacksSite(member);
  if (isBenign(coding.icd10)) return datesDiffer && (apart || sameEntry);
  if (isCalledApart(member, members.slice(0, COMPARED), apart)) return true;
  const isOtherSpecimen =
    [member, first].every(({ specimens }) => specimens.length > 0) &&
    !member.specimens.some((number) => first.specimens.includes(number));
  const isSetOff = apart || isOtherSpecimen || isNamedAsPast(member.mention) !== isNamedAsPast(first.mention);
  if (hasOtherHistology(member, members) && (isSetOff || datesDiffer || subsitesDiffer || isAddedTo(member, first)))
    return true;
  return countsBySubsite(coding.icd10) && ((datesDiffer && (apart || sameEntry)) || (subsitesDiffer && isSetOff));
}

function hasOtherHistology({ wording }: Member, members: Member[]): boolean {
  const own = histologyGroupOf(wording);
  const stated = own ? members.slice(0, COMPARED).flatMap((other) => histologyGroupOf(other.wording) ?? []) : [];
  return own !== null && stated.length > 0 && !stated.includes(own);
}

/** `Z.n. …, jetzt …`, or `ein … und ein …`. */
function isAddedTo(...both: [Member, Member]): boolean {
  const [earlier, later] = both[0].mention.start < both[1].mention.start ? both : [both[1], both[0]];
  const between = tokensOutside(later.mention).before.filter(({ start }) => start >= earlier.mention.end);
  return !lacksSite(later) && (between.some(isNow) || (has(between[0], "indefinite") && has(between[1], "and")));
}

/** One is called a second primary, and the other is its forerunner rather than its plain name. */
function isCalledApart(member: Member, members: Member[], apart: boolean): boolean {
  const called = members.find(({ second }) => second);
  const [second, plain] = member.second ? [member, called ? undefined : members[0]] : [called, member];
  if (!second || !plain) return false;
  if (second.date && plain.date && !areCompatible(second.date, plain.date)) return apart || plain.date < second.date;
  const isEarlier = plain.mention.start < second.mention.start;
  const isPast = isNamedAsPast(plain.mention) && !(second.date && plain.date);
  return (apart && plain.listed && second.listed) || (isEarlier && isPast);
}

/** It joins the tumor, but has a histology or an entry and a date of its own, or is a new finding beside a past tumor. */
export function mayBeAnother(member: Member, { members }: Group): boolean {
  const [first] = members;
  const { mention, date, listed } = member;
  if (!lacksSite(member) && isCancer(member.coding.icd10) && hasOtherHistology(member, members)) return true;
  if (listed && first.listed && date && first.date)
    return !areCompatible(date, first.date) && isNamedAsPast(mention) !== isNamedAsPast(first.mention);
  const isNew =
    has(tokensOutside(mention).before[0], "indefinite") && !tokensBefore(mention).some((token) => has(token, "course"));
  return (
    mention.kind === "entity" && lacksSite(member) && isNew && isNamedAsPast(first.mention) && !isNamedAsPast(mention)
  );
}

/** `Nierentumor` for a renal carcinoma. A lymphoma can form a tumor in any organ. */
function isLooseName(member: Member, { coding }: Group, { sameEntry, apart }: TextualRelation): boolean {
  if (shareOrgan(member.coding, coding)) return true;
  return !apart && (lacksSite(member) || isVaguer(member.coding, coding) || (sameEntry && isSystemic(coding.icd10)));
}

const stemOf = oncePerWord((word) => fold(word).replace(/e?s$/, ""));

/** `Metastasen des bekannten Melanoms` after `Aderhautmelanom`: the same word again, and no site of its own. */
function repeatsName(member: Member, first: Member, { apart, datesDiffer }: TextualRelation): boolean {
  if (datesDiffer) return false;
  const [name, earlier] = [stemOf(member.head), stemOf(first.head)];
  if (!earlier.includes(name)) return false;
  const isShortened =
    !member.listed && name !== earlier && member.wording === member.head && member.mention.assertion !== "history";
  if (!lacksSite(member)) return isShortened || (member.refersBack && member.wording.endsWith(member.head));
  return !apart || (name === earlier && !namesNoOrgan(member.coding.icd10));
}

/** `Lymphom` for a follicular lymphoma, `Adenokarzinom` in the pathologist's report. */
function saysLess(member: Member, { coding }: Group, { apart, datesDiffer }: TextualRelation): boolean {
  const own = member.coding;
  if (namesNoOrgan(own.icd10) && lacksSite(member)) {
    const isCarcinoma = /carcinom|^ca$/.test(fold(member.head));
    return !apart && isCancer(coding.icd10) && !(isCarcinoma && hasNoCarcinomas(coding.icd10));
  }
  if (own.doubts.length > 0 && own.alternatives.includes(coding.icd10) && !apart) return true;
  // A basalioma is no vaguer name for a melanoma, as `Hautkrebs` is.
  if (!isVaguer(own, coding) || (own.icd10 === "C44" && !/crebs/.test(fold(member.head)))) return false;
  return !apart || (lacksSite(member) && !datesDiffer);
}

/** The in-situ part of an invasive carcinoma is no second tumor, nor is `Blasenkarzinom` said of a pTa. */
function isPart(member: Member, { coding }: Group, { apart, datesDiffer }: TextualRelation): boolean {
  const own = member.coding.icd10;
  if (datesDiffer || !(shareOrgan(member.coding, coding) || (isInSitu(own) && lacksSite(member)))) return false;
  if (isInSitu(own) && !isOfSkin(own)) return coding.icd10.startsWith("C") && !apart && !member.tnm?.includes("Ta");
  return isUrothelial(own) && coding.icd10 === "D09" && !showsInvasion(member);
}

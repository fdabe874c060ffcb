import { areCompatible, type PartialDate } from "../../german/partial-date.js";
import { fold } from "../../german/spelling.js";
import type { Coding } from "../../oncology/mention.js";
import { countsBySubsite, isBenign, isCancer, isInSitu, isSystemic } from "../../oncology/registry.js";
import { fullestCode, isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { countsBySide } from "../../oncology/side.js";
import type { Reason } from "../result.js";
import type { Sighting } from "./letter.js";
import { lacksBehaviour, lacksSite } from "./settle-codes.js";
import type { StatedSide } from "./sides.js";

/** An affirmed mention of a tumor, with all that tells it from another of its kind. */
export interface Member {
  sighting: Sighting;
  wording: string;
  head: string;
  coding: Coding;
  side: StatedSide | null;
  date: PartialDate | null;
  tnm: string | null;
  entry: number;
  /** It opens an entry of the list of diagnoses. */
  listed: boolean;
}

/** The mentions of one tumor. The first gives it its code. */
export interface Group {
  members: [Member, ...Member[]];
  coding: Coding;
  side: StatedSide | null;
  reasons: Reason[];
}

/** More tumors than any patient has. Beyond them, mentions of one code are one tumor, which bounds the work. */
const MAX_GROUPS = 40;

/** The most telling mentions found tumors, and the vaguer ones join them. */
export function groupMembers(members: Member[]): Group[] {
  const groups: Group[] = [];
  const invasive = new Set(members.filter(showsInvasion).map(({ coding }) => coding.icd10));
  for (const member of members.flatMap(splitSides).sort((a, b) => rank(a, invasive) - rank(b, invasive))) {
    const fitting = groups.filter((group) => belongs(member, group));
    const host =
      closest(member, fitting) ??
      (groups.length > MAX_GROUPS ? groups.find(({ coding }) => coding.icd10 === member.coding.icd10) : undefined);
    if (host) join(host, member);
    else groups.push({ members: [member], coding: member.coding, side: member.side, reasons: [] });
  }
  return groups;
}

function splitSides(member: Member): Member[] {
  const { side } = member;
  if (side?.value !== "B" || !isCountedBySide(member)) return [member];
  return (["L", "R"] as const).map((value) => ({ ...member, side: { ...side, value } }));
}

function isCountedBySide({ coding, wording }: Member): boolean {
  return countsBySide(fullestCode(coding), wording);
}

const UROTHELIUM = /^C6[5-8]/;

function showsInvasion({ coding, tnm, wording }: Member): boolean {
  return UROTHELIUM.test(coding.icd10) && (tnm !== null || /(?<!nicht.{0,8})invasiv|metasta/i.test(wording));
}

/** Lower is earlier. A bladder carcinoma without a stage comes after a pTa, of which it may be the loose name. */
function rank(member: Member, invasive: Set<string>): number {
  const { coding } = member;
  if (lacksBehaviour(member)) return 8 + Number(lacksSite(member));
  if (lacksSite(member)) return member.listed ? 6 : 7;
  if (UROTHELIUM.test(coding.icd10) && !invasive.has(coding.icd10)) return 5;
  if (isInSitu(coding.icd10)) return 4;
  const isVague = /^(?:C(?:14|19|26|55|76|80|85|95|96)|D36)/.test(coding.icd10);
  return (isVague ? 2 : 0) + Number(coding.doubts.length > 0 && !member.listed) * 3;
}

function belongs(member: Member, group: Group): boolean {
  const [first] = group.members;
  const [own, other] = [member.coding, group.coding];
  const sidesDiffer = member.side && group.side && member.side.value !== group.side.value;
  if (sidesDiffer && isCountedBySide(first)) return false;
  const sameEntry = group.members.slice(-20).some(({ entry }) => entry === member.entry);
  const standsApart = member.listed && !sameEntry && group.members.slice(0, 20).some(({ listed }) => listed);
  const datesDiffer = member.date !== null && first.date !== null && !areCompatible(member.date, first.date);
  if (own.icd10 === other.icd10) {
    const subsitesDiffer = hasSubsite(own) && hasSubsite(other) && own.icd10Full !== other.icd10Full;
    if (own.icd10 === "D09" || own.icd10 === "D35") return !subsitesDiffer || lacksSite(member) || !standsApart;
    if (!countsBySubsite(own.icd10) && !isBenign(own.icd10)) return true;
    return !((standsApart || sameEntry) && (datesDiffer || (subsitesDiffer && standsApart && !isBenign(own.icd10))));
  }
  const isSameWord = lacksSite(member) && own.icd10 !== "C80" && stem(member.head) === stem(first.head) && !datesDiffer;
  if (isSameWord || (!standsApart && repeatsName(member, group))) return true;
  if (lacksBehaviour(member)) {
    // A lymphoma or a leukaemia can form a tumor in any organ.
    const isPart = lacksSite(member) || isVaguer(own, other) || (sameEntry && isSystemic(other.icd10));
    return shareOrgan(own, other) || (isPart && !standsApart);
  }
  if (
    isVaguer(own, other) &&
    (lacksSite(member) || !standsApart) &&
    !(own.icd10 === "C44" && member.sighting.kind === "entity")
  ) {
    return !(standsApart && (datesDiffer || own.icd10 === "C80" || own.icd10 === "C76"));
  }
  if (own.icd10 === "C80" && lacksSite(member)) return isCancer(other.icd10) && !standsApart;
  if (own.doubts.length > 0 && own.alternatives.includes(other.icd10) && !standsApart) return true;
  if (!shareOrgan(own, other)) return false;
  // The in-situ part of an invasive carcinoma is no second tumor.
  if (isInSitu(own.icd10) && other.icd10.startsWith("C") && own.icd10 !== "D04" && own.icd10 !== "D03")
    return !datesDiffer && !standsApart && !(own.icd10 === "D09" && member.tnm?.includes("Ta"));
  return UROTHELIUM.test(own.icd10) && other.icd10 === "D09" && !showsInvasion(member) && !datesDiffer;
}

/** `Metastasen des bekannten Melanoms` after `Aderhautmelanom`: the same word again, and no site of its own. */
function repeatsName(member: Member, { members: [first] }: Group): boolean {
  const isResidual =
    member.coding.doubts.length > 0 || (member.wording.length - member.head.length < 12 && !hasSubsite(member.coding));
  const name = stem(member.head);
  return (
    isResidual &&
    !lacksBehaviour(member) &&
    (lacksSite(member) || member.sighting.start > first.sighting.start) &&
    name !== "carcinom" &&
    name !== "ca" &&
    fold(first.head).includes(name)
  );
}

function stem(word: string): string {
  return fold(word).replace(/e?s$/, "");
}

function hasSubsite({ icd10Full }: Coding): boolean {
  return icd10Full !== null && /\.[0-8]/.test(icd10Full);
}

/** The tumor of the same entry, else of the same code, else the one last spoken of. */
function closest(member: Member, groups: Group[]): Group | undefined {
  if (groups.length < 2) return groups[0];
  const { start } = member.sighting;
  const cost = (group: Group): number => {
    const recent = group.members.slice(-20);
    const distances = recent.map(({ sighting }) => (sighting.start < start ? start - sighting.start : 1e6));
    const sameEntry = recent.some(({ entry }) => entry === member.entry);
    const fit =
      fullestCode(group.coding) === fullestCode(member.coding) ? 0 : group.coding.icd10 === member.coding.icd10 ? 1 : 2;
    return (sameEntry ? 0 : 1e9) + fit * 1e8 + (isBenign(group.coding.icd10) ? 1e7 : 0) + Math.min(...distances);
  };
  return groups.toSorted((a, b) => cost(a) - cost(b))[0];
}

function join(group: Group, member: Member): void {
  group.members.push(member);
  const { coding } = member;
  if (coding.icd10 === group.coding.icd10) {
    const isFuller = hasSubsite(coding) ? !hasSubsite(group.coding) : group.coding.icd10Full === null;
    if (isFuller) group.coding = { ...group.coding, icd10Full: coding.icd10Full };
  }
  if (!group.side) group.side = member.side;
  else if (
    member.side &&
    member.side.value !== group.side.value &&
    member.listed &&
    /^(?:C5[67]|D)/.test(coding.icd10)
  ) {
    group.side = { ...group.side, value: "B" };
  }
}

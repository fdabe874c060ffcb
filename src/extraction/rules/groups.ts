import type { Reason } from "../../fields/reasons.js";
import { codeWording } from "../../oncology/code-wording.js";
import type { Coding } from "../../oncology/mention.js";
import { codes, isBenign, isInSitu, isUrothelial } from "../../oncology/registry.js";
import { fullestCode, hasSubsite, shareOrgan } from "../../oncology/registry-organs.js";
import { flatMap } from "../../text/flat-map.js";
import type { PartialDate } from "../../text/partial-date.js";
import type { Span } from "../../text/spans.js";
import type { AssertedMention } from "../letter.js";
import { belongs, COMPARED, isCountedBySide, isPlacedNextDoor, mayBeAnother, showsInvasion } from "./same-tumor.js";
import { lacksBehaviour, lacksSite } from "./settle-codes.js";
import type { StatedSide } from "./sides.js";

/** An affirmed mention of a tumor, with all that tells it from another of its kind. */
export interface Member {
  mention: AssertedMention;
  wording: string;
  head: string;
  coding: Coding;
  side: StatedSide | null;
  date: PartialDate | null;
  tnm: string | null;
  entry: number;
  /** The numbers of its specimen, in a report's findings. */
  specimens: string[];
  /** It opens an entry of the list of diagnoses. */
  listed: boolean;
  /** A definite article says that it has been named before. */
  refersBack: boolean;
  /** The words that call it a second primary tumor. */
  second: Span | undefined;
}

/** The mentions of one tumor. The first gives it its code. */
export interface Group {
  members: [Member, ...Member[]];
  coding: Coding;
  side: StatedSide | null;
  reasons: Reason[];
}

/** More tumors than any patient has. Beyond them, mentions of one code are one flagged tumor, which bounds the work. */
const MAX_GROUPS = 40;

const isVague = codes("C14 C19 C26 C55 C76 C80 C85 C95 C96 D36");
const mayBeOnBothSides = codes("C56 C57 D00-D48");

/** The most telling mentions found tumors, and the vaguer ones join them. */
export function groupMembers(members: Member[]): Group[] {
  const groups: Group[] = [];
  const invasive = new Set(members.filter(showsInvasion).map(({ coding }) => coding.icd10));
  for (const member of flatMap(members, splitSides).sort((a, b) => vagueness(a, invasive) - vagueness(b, invasive))) {
    const fitting = groups.filter((group) => belongs(member, group));
    const isSurplus = fitting.length === 0 && groups.length > MAX_GROUPS;
    const host = closest(
      member,
      isSurplus ? groups.filter(({ coding }) => coding.icd10 === member.coding.icd10) : fitting,
    );
    if (isSurplus) host?.reasons.push("possibly-several-tumors");
    if (host) join(host, member);
    else groups.push({ members: [member], coding: member.coding, side: member.side, reasons: [] });
  }
  return groups;
}

export function firstNamed({ members }: Group): number {
  return members.reduce((first, { mention }) => Math.min(first, mention.start), Infinity);
}

function splitSides(member: Member): Member[] {
  const { side } = member;
  if (side?.value !== "B" || !isCountedBySide(member)) return [member];
  return (["L", "R"] as const).map((value) => ({ ...member, side: { ...side, value } }));
}

/** A bladder carcinoma without a stage comes after a pTa, of which it may be the loose name. */
function vagueness(member: Member, invasive: Set<string>): number {
  const { coding, listed, refersBack } = member;
  if (lacksBehaviour(member)) return lacksSite(member) ? 9 : 8;
  if (lacksSite(member)) return listed ? 6 : 7;
  if (isUrothelial(coding.icd10) && !invasive.has(coding.icd10)) return 5;
  if (isInSitu(coding.icd10)) return 4;
  if (coding.doubts.length > 0 && !listed) return 3;
  return isVague(coding.icd10) ? 2 : Number(refersBack);
}

/** The tumor of the same entry, else of the same code, else one that is not benign, else the one last spoken of. */
function closest(member: Member, groups: Group[]): Group | undefined {
  if (groups.length < 2) return groups[0];
  const { start } = member.mention;
  const preferences: ((group: Group) => boolean)[] = [
    ({ members }) => members.slice(-COMPARED).some(({ entry }) => entry === member.entry),
    ({ coding }) => fullestCode(coding) === fullestCode(member.coding),
    ({ coding }) => coding.icd10 === member.coding.icd10,
    ({ coding }) => !isBenign(coding.icd10),
  ];
  const best = preferences.reduce(
    (left, test) => (left.length > 1 && left.some(test) ? left.filter(test) : left),
    groups,
  );
  const lastNamed = ({ members }: Group): number =>
    Math.max(...members.slice(-COMPARED).map(({ mention }) => (mention.start < start ? mention.start : -1)));
  const places = best.map(lastNamed);
  return best[places.indexOf(Math.max(...places))];
}

function join(group: Group, member: Member): void {
  const { coding, side, listed } = member;
  const isElsewhere = isPlacedNextDoor(member, group) && codeWording(member.wording)?.icd10 === coding.icd10;
  if ((isElsewhere && coding.doubts.length === 0) || mayBeAnother(member, group))
    group.reasons.push("possibly-several-tumors");
  group.members.push(member);
  // `Blasentumor` bears out the site that an `Urothelkarzinom` usually has.
  if (!lacksSite(member) && shareOrgan(coding, group.coding))
    group.coding = { ...group.coding, doubts: group.coding.doubts.filter((doubt) => doubt !== "site-unknown") };
  const isFuller = hasSubsite(coding) ? !hasSubsite(group.coding) : group.coding.icd10Full === null;
  if (coding.icd10 === group.coding.icd10 && isFuller) group.coding = { ...group.coding, icd10Full: coding.icd10Full };
  group.side ??= side;
  if (side && group.side && side.value !== group.side.value && listed && mayBeOnBothSides(coding.icd10)) {
    group.side = { ...group.side, value: "B" };
  }
}

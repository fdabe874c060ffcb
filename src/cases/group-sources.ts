import { group as groupBy } from "d3-array";
import { machineValues } from "../fields/tumor.js";
import { areSaidApart, type CaseTumor } from "./case-tumor.js";
import { countAsOne, datesDiffer, SIGNS, type TumorTraits } from "./likeness.js";
import type { TumorSource } from "./patient.js";

type Group = TumorSource[];

export function shareLetter(a: Group, b: Group): boolean {
  const letters = new Set(a.map((source) => source.case.id));
  return b.some((source) => letters.has(source.case.id));
}

export function areKeptApart(a: Group, b: Group): boolean {
  return a.some((one) => b.some((other) => areSaidApart(one.tumor, other.tumor)));
}

/**
 * Sorts a patient's mentions into tumors: as people have tied them, and else by the registry's rule. A group that could
 * join two different tumors joins neither, so that the order of the letters plays no part.
 */
export function groupSources(sources: TumorSource[]): Group[] {
  const corrected = sources.filter(
    ({ tumor: { decided } }) => decided.code?.isCorrection || decided.side?.isCorrection,
  );
  const traits = new Map(sources.map((source) => [source, traitsOf(source, corrected)]));
  const traitsIn = (group: Group): TumorTraits[] => [
    ...new Map(group.flatMap((source) => traits.get(source) ?? []).map((one) => [JSON.stringify(one), one])).values(),
  ];
  const [tied, loose] = [sources.filter(({ tumor }) => tumor.tie), sources.filter(({ tumor }) => !tumor.tie)];
  const alike = groupBy(loose, (source) => JSON.stringify(traits.get(source)));
  const groups = [...groupBy(tied, ({ tumor }) => tumor.tie).values(), ...[...alike.values()].flatMap(byOrderInLetter)];
  return SIGNS.reduce((joined, sign) => joinBy(joined, sign, traitsIn), groups)
    .map((group) => group.toSorted((a, b) => a.case.id - b.case.id))
    .sort((a, b) => firstId(a) - firstId(b));
}

/** A letter that repeats a corrected code or side, with the same date, means the corrected tumor. */
function traitsOf({ case: letter, tumor }: TumorSource, corrected: Group): TumorTraits {
  const isRepeated = ({ machine }: CaseTumor): boolean => {
    const read = machine && machineValues(machine);
    if (!read?.firstDiagnosis || !tumor.values.firstDiagnosis || datesDiffer(read, tumor.values)) return false;
    return read.code === tumor.values.code && read.side === tumor.values.side;
  };
  const original = !tumor.tie && corrected.find((one) => one.case.id !== letter.id && isRepeated(one.tumor));
  const { label, code, side, firstDiagnosis } = (original ? original.tumor : tumor).values;
  return { label, code, side, firstDiagnosis, isSecond: Boolean(tumor.machine?.second) };
}

export function firstId(group: Group): number {
  return group.reduce((least, { tumor }) => Math.min(least, tumor.id), Infinity);
}

/** Two identical mentions in one letter are two tumors. Across letters, they are paired in their order. */
function byOrderInLetter(alike: Group): Group[] {
  const letters = [...groupBy(alike, (source) => source.case.id).values()];
  const most = letters.reduce((count, letter) => Math.max(count, letter.length), 0);
  const [whole, fewer] = [
    letters.filter(({ length }) => length === most),
    letters.filter(({ length }) => length < most),
  ];
  const columns = Array.from({ length: most }, (_, at) => whole.flatMap((letter) => letter[at] ?? []));
  return fewer.length > 0 ? [...columns, ...byOrderInLetter(fewer.flat())] : columns;
}

function joinBy(groups: Group[], sign: (typeof SIGNS)[number], traitsIn: (group: Group) => TumorTraits[]): Group[] {
  if (groups.length < 2) return groups;
  const nodes = groups.map((group) => ({ group, traits: traitsIn(group) }));
  type Node = (typeof nodes)[number];
  const areOne = (a: Node, b: Node): boolean =>
    a === b ||
    (a.traits.every((one) => b.traits.every((other) => countAsOne(one, other))) &&
      !shareLetter(a.group, b.group) &&
      !areKeptApart(a.group, b.group));
  const fitting = new Map(nodes.map((a) => [a, new Set(nodes.filter((b) => areOne(a, b)))]));
  const allFit = (some: Node[]): boolean => some.every((a) => some.every((b) => fitting.get(a)?.has(b)));
  const near = (a: Node): Node[] =>
    [...(fitting.get(a) ?? [])].filter((b) => a.traits.some((one) => b.traits.some((other) => sign(one, other))));
  const sure = new Set(nodes.filter((node) => allFit(near(node))));

  const joined = nodes.filter((node) => !sure.has(node)).map(({ group }) => group);
  for (const first of sure) {
    const members = [first];
    sure.delete(first);
    for (const member of members) members.push(...near(member).filter((node) => sure.delete(node)));
    const parts = members.map(({ group }) => group);
    joined.push(...(allFit(members) ? [parts.flat()] : parts));
  }
  return joined;
}

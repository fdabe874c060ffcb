import { group as groupBy } from "d3-array";
import { countAsOne, SIGNS } from "./likeness.js";
import type { TumorSource } from "./patient.js";

type Group = TumorSource[];

export function shareLetter(a: Group, b: Group): boolean {
  const letters = new Set(a.map((source) => source.case.id));
  return b.some((source) => letters.has(source.case.id));
}

/**
 * Sorts a patient's mentions into tumors. A group that could join two different tumors joins neither, so that the
 * order of the letters plays no part.
 */
export function groupSources(sources: TumorSource[]): Group[] {
  const alike = groupBy(sources, wordingOf);
  const groups = [...alike.values()].flatMap(byOrderInLetter);
  return SIGNS.reduce(joinBy, groups)
    .map((group) => group.toSorted((a, b) => a.case.id - b.case.id))
    .sort((a, b) => firstId(a) - firstId(b));
}

export function firstId(group: Group): number {
  return group.reduce((least, { tumor }) => Math.min(least, tumor.id), Infinity);
}

function wordingOf({ tumor: { values } }: TumorSource): string {
  return JSON.stringify([values.code, values.side, values.firstDiagnosis, values.label]);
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

function joinBy(groups: Group[], sign: (typeof SIGNS)[number]): Group[] {
  if (groups.length < 2) return groups;
  const nodes = groups.map((group) => ({
    group,
    traits: [...new Map(group.map((source) => [wordingOf(source), source.tumor.values])).values()],
  }));
  type Node = (typeof nodes)[number];
  const areOne = (a: Node, b: Node): boolean =>
    a === b ||
    (a.traits.every((one) => b.traits.every((other) => countAsOne(one, other))) && !shareLetter(a.group, b.group));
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

import { byKey, fieldOf, SEARCHED, type SearchedKey, searchOf } from "../../fields/values.js";
import { isBenign } from "../../oncology/registry.js";
import { fullestCode } from "../../oncology/registry-organs.js";
import type { Side } from "../../oncology/side.js";
import { PARTS, partAt } from "../../text/report.js";
import { countWhile, type Stated } from "../../text/spans.js";
import type { AssertedMention, Letter, TokenPosition } from "../letter.js";
import type { Gathered } from "./gather.js";
import type { Group } from "./groups.js";
import { isOfPatient, tokensBefore } from "./neighbours.js";
import { rank } from "./scorer.js";
import { sideIn } from "./sides.js";
import { linkSigns } from "./signs.js";

/** A value such as a TNM formula, and the mention that it belongs to, if any. */
export interface LinkedDetail extends Stated {
  owner: AssertedMention | null;
  /** The side last named before it, which tells apart the stages of a tumor on both sides. */
  side: Side | null;
}

export type Details = Record<SearchedKey, LinkedDetail[]>;

export function linkDetails(letter: Letter): Details {
  const stageable = letter.mentions.filter(
    ({ kind, coding, status }) =>
      (kind === "entity" || kind === "tumor") && !isBenign(coding.icd10) && status !== "excluded" && status !== "name",
  );
  return byKey(SEARCHED, (key) =>
    letter.details[key].filter(isOfPatient).map((stated) => ({
      ...stated,
      owner: ownerOf(letter, key, stated, stageable),
      side:
        tokensBefore(stated)
          .map(sideIn)
          .findLast((side) => side === "L" || side === "R") ?? null,
    })),
  );
}

function ownerOf(
  letter: Letter,
  key: SearchedKey,
  stated: Stated & TokenPosition,
  stageable: AssertedMention[],
): AssertedMention | null {
  const next = countWhile(stageable, ({ head }) => head.start <= stated.start);
  const [topic, main] = [letter.contexts.get(stated.sentence)?.topic, letter.mainTumor];
  const near = [...stageable.slice(Math.max(0, next - 2), next + 1), topic, main].filter(
    (mention) => mention !== null && mention !== undefined,
  );
  const options = [...new Set(near)]
    .filter(({ coding }) => !isBenign(coding.icd10))
    .filter(
      ({ start, sentence }) => !searchOf(key).afterMention || start < stated.start || sentence === stated.sentence,
    )
    .map((mention) => ({
      mention,
      value: fullestCode(mention.coding),
      signs: [
        ...linkSigns(letter, stated, mention, (other) => other === mention),
        ...(mention === stageable[next - 1] ? ["the last tumor named"] : []),
        ...(mention === main ? ["the first cancer named"] : []),
        `chapter ${mention.coding.icd10 < "C81" ? "of solid tumors" : mention.coding.icd10 < "D" ? "of the blood" : "D"}`,
      ],
    }));
  const nobody = { mention: null, value: null, signs: ["nobody"] };
  return rank<typeof nobody | (typeof options)[number]>(letter.scorer, "detail", [nobody, ...options], {
    key,
    value: stated.value,
  })[0].mention;
}

/** A tumor's value. In a report it is that of the part with the most authority; elsewhere the first stated. */
export function detailOf(
  key: SearchedKey,
  group: Group,
  { letter, details, groupsOf }: Gathered & { letter: Letter; details: Details },
): LinkedDetail | undefined {
  const { category } = searchOf(key);
  const own = details[key].filter(({ owner, side }) => {
    if (category) return group.coding.icd10 === category && owner?.status !== "relative";
    const owners = (owner && groupsOf.get(owner)) ?? [];
    return owners.includes(group) && (owners.length === 1 || side === null || side === group.side?.value);
  });
  const authority = ({ start }: Stated): number => PARTS.indexOf(partAt(letter.report, start) ?? "request");
  const most = own.reduce((highest, stated) => Math.max(highest, authority(stated)), 0);
  const counting = own.filter((stated) => authority(stated) === most);
  if (fieldOf(key).merge === "unanimous" && counting.some(({ value }) => value !== counting[0]?.value))
    return undefined;
  // Within one part of a report, a later statement sums up the specimens before it.
  return letter.type === "pathology" && most > 0 ? counting.at(-1) : counting[0];
}

// How likely it is that a tumor is the patient's, and that its code is right.

import { codeAt } from "../../oncology/code-at.js";
import { isBenign, isInSitu } from "../../oncology/registry.js";
import { adjoin, fullestCode, shareOrgan } from "../../oncology/registry-organs.js";
import type { Role } from "../../text/cue-lists.js";
import { SNIPPET_LENGTH } from "../../text/passages.js";
import { oncePer } from "../../text/remember.js";
import { partAt } from "../../text/report.js";
import { countWhile } from "../../text/spans.js";
import { has, isMark } from "../../text/tokens.js";
import type { AssertedMention, Letter } from "../letter.js";
import type { Group } from "./groups.js";
import { sitesIn } from "./link-sites.js";
import { REACH, tokensAfter, tokensBefore, tokensOutside } from "./neighbours.js";
import { COMPARED } from "./same-tumor.js";
import { chanceOfYes, holding } from "./scorer.js";
import { lacksSite } from "./settle-codes.js";

/** Words in a mention's sentence that speak for or against it. */
// biome-ignore format: a word list
const TELLING: Role[] = [
  "biopsy", "proof", "therapy", "tumor-therapy", "first-diagnosis", "known", "history", "course",
  "negation", "not", "suspicion", "suspicion-after", "ruled-out", "hypothesis", "hedge", "hearsay", "retraction", "withdrawn", "relative",
  "request", "topic", "pending", "at-first", "taken-for",
];

/** `Der Erstbefund wird korrigiert.` */
const revisions = oncePer(({ sentences }: Letter) =>
  sentences.filter(
    ({ tokens }) =>
      tokens.some((token) => has(token, "withdrawn")) &&
      tokens.some((token) => has(token, "quoted", "diagnosis")) &&
      !tokens.some((token) => token.kind === "stage" || /^(?:grad|stadi|gleason|TNM)/i.test(token.text)),
  ),
);

export function chanceOfTumor(letter: Letter, group: Group, groups: Group[]): number {
  const { coding } = group;
  const members = group.members.slice(0, COMPARED);
  const each = members.map(({ mention, date, tnm, listed, wording }) => {
    const around = [...tokensBefore(mention), ...tokensAfter(mention)];
    const previous = letter.contexts.get(mention.sentence)?.previous?.tokens.slice(-REACH) ?? [];
    const part = partAt(letter.report, mention.start);
    return [
      mention.assertion,
      mention.kind,
      mention.sentence.prose ? "in prose" : "in a list",
      ...(part ? [`in the ${part} of ${letter.type}`] : []),
      ...TELLING.filter((role) => around.some((token) => has(token, role))).map((role) => `beside ${role}`),
      ...holding({
        dated: date !== null,
        staged: tnm !== null,
        listed,
        "in the diagnoses": mention.sentence.section?.kind === "diagnosis",
        "a short acronym": /^\p{Lu}{2,3}$/u.test(wording),
        "in brackets": isMark(
          tokensBefore(mention).findLast((token) => isMark(token, "()")),
          "(",
        ),
        "after an indefinite article": tokensOutside(mention)
          .before.slice(0, 1)
          .some((token) => has(token, "indefinite")),
        "in a question": around.at(-1)?.text === "?",
        "of a pronoun, after a sentence on a relative":
          /^(?:Er|Sie|Diese[r]?)$/.test(mention.sentence.tokens[0]?.text ?? "") &&
          previous.slice(0, 3).some((token) => has(token, "relative")),
        "after a sentence on a relative":
          !mention.sentence.line?.marker && previous.some((token) => has(token, "relative")),
      }),
    ];
  });
  const some = [...new Set(each.flat())];
  const every = some.filter((sign) => each.every((signs) => signs.includes(sign)));
  const last = members.reduce((end, { mention }) => Math.max(end, mention.end), 0);
  const others = letter.mentions
    .slice(0, 10 * COMPARED)
    .filter((other) => other.status !== "affirmed" && other.kind !== "metastasis");
  const ofOrgan = (other: AssertedMention): boolean =>
    shareOrgan(other.coding, coding) && isBenign(other.coding.icd10) === isBenign(coding.icd10);
  const isOnlyNoted =
    letter.type === "pathology" && members.every(({ mention }) => partAt(letter.report, mention.start) === "request");
  const isEstablished = some.some((sign) => /^(?:history|dated|staged|beside (?:tumor-)?therapy)$/.test(sign));
  const isExamined = (): boolean =>
    sitesIn(letter)
      .slice(0, COMPARED)
      .some(({ start, end }) => {
        const there =
          partAt(letter.report, start) !== "request" &&
          codeAt("Karzinom", letter.reading.text.slice(start, end), letter.options);
        return there && shareOrgan(there, coding);
      });
  const isDenied = others.some(
    (other) =>
      other.status === "excluded" && other.start > last && (ofOrgan(other) || (lacksSite(other) && isExamined())),
  );
  const isAddendum = ({ start }: { start: number }): boolean =>
    start > last && partAt(letter.report, start) === "addendum";
  // The finding outranks the clinical note, and an addendum the first report.
  if (!isEstablished && isOnlyNoted && isDenied) return 0;
  if (!isOnlyNoted && partAt(letter.report, last - 1) !== "addendum") {
    if (revisions(letter).some(isAddendum)) return 0;
    if (others.some((other) => other.status === "excluded" && isAddendum(other) && ofOrgan(other))) return 0.5;
  }
  const signs = [
    ...some.map((sign) => `a mention is ${sign}`),
    ...every.map((sign) => `every mention is ${sign}`),
    `named ${Math.min(members.length, 3)} times`,
    `code ${isBenign(coding.icd10) ? "benign" : isInSitu(coding.icd10) ? "in situ" : coding.icd10 < "D" ? "malignant" : "uncertain"}`,
    ...[...coding.doubts, ...group.reasons],
    ...others
      .filter(ofOrgan)
      .map(
        ({ status, start }) =>
          `${status} ${start > last ? "later" : "earlier"}${isEstablished ? ", though established" : ""}`,
      ),
    ...holding({
      "missing from the letter's diagnoses":
        letter.lists.size > 0 && letter.type !== "pathology" && !some.includes("in the diagnoses"),
      "in a long text": letter.reading.text.length >= SNIPPET_LENGTH,
      "the only tumor": groups.length === 1,
      "only the clinical note claims it": isOnlyNoted && !isEstablished,
      "a later part denies a tumor":
        !isEstablished && others.some((other) => other.status === "excluded" && other.start > last && lacksSite(other)),
      "its organ has another tumor": groups.some((other) => other !== group && shareOrgan(other.coding, coding)),
      "the next organ has a tumor": groups.some((other) => other !== group && adjoin(other.coding, coding)),
    }),
  ];
  return chanceOfYes(letter.scorer, "tumor", signs, {
    code: fullestCode(coding),
    named: members.map(({ mention }) => mention),
  });
}

export function chanceOfCode(letter: Letter, group: Group): number {
  const { coding } = group;
  const members = group.members.slice(0, COMPARED);
  const [{ mention }] = group.members;
  const sites = sitesIn(letter);
  const next = countWhile(sites, ({ start }) => start < mention.start);
  const nextDoor = sites.slice(next, next + 4).filter(({ start, end }) => {
    const there = codeAt("Karzinom", letter.reading.text.slice(start, end), letter.options);
    return there !== null && adjoin(there, coding);
  });
  // `Zungen/Mundbodenkarzinom` names two sites for one tumor.
  const joined = sites
    .slice(Math.max(0, next - 1), next + 1)
    .find(({ end }) => /^-?\/$/.test(letter.reading.text.slice(end, mention.head.start)));
  if (joined) return 0.5;
  const signs = [
    mention.kind,
    ...[...coding.doubts, ...group.reasons],
    ...holding({
      "the code names no subsite": !/\.[0-8]/.test(fullestCode(coding)),
      "other codes are possible": coding.alternatives.length > 0,
      "its site or behaviour stands elsewhere": mention.coding.icd10 !== coding.icd10,
      "a mention has another code": members.some(
        (member) => member.coding.icd10 !== coding.icd10 && !lacksSite(member),
      ),
      "a mention has the next organ's code": members.some((member) => adjoin(member.coding, coding)),
      "several mentions have its code":
        members.filter((member) => member.mention.coding.icd10 === coding.icd10).length > 1,
      "the next organ is named after it": nextDoor.length > 0,
      "in situ": isInSitu(coding.icd10),
      benign: isBenign(coding.icd10),
      "of the blood": coding.icd10 >= "C81" && coding.icd10 < "D",
      "in prose": mention.sentence.prose,
      "in a pathology report": letter.type === "pathology",
    }),
  ];
  return chanceOfYes(letter.scorer, "code", signs, {
    code: fullestCode(coding),
    named: members.map((member) => member.mention),
  });
}

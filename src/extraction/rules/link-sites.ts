// Where a tumor arose whose own wording does not say: `Material: Magenbiopsie … Diagnose: Adenokarzinom`.
import type { Coding } from "../../oncology/mention.js";
import { codes, isBenign, isCancer } from "../../oncology/registry.js";
import { fullestCode, hasSubsite, shareOrgan } from "../../oncology/registry-organs.js";
import { codeAt, findSites } from "../../oncology/sites.js";
import { oncePer } from "../../text/remember.js";
import { partAt } from "../../text/report.js";
import { countWhile, lastFrom, overlap, type Span } from "../../text/spans.js";
import { type AssertedMention, type Letter, positioned, type TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isOfPatient } from "./neighbours.js";
import { type Option, rank } from "./scorer.js";
import { lacksBehaviour, lacksSite } from "./settle-codes.js";
import { clauseAround, kindsIn, linkSigns } from "./signs.js";

export type SiteWord = ReturnType<typeof findSites>[number] & TokenPosition;

export const sitesIn = oncePer((letter: Letter): SiteWord[] =>
  positioned(letter.sentences, findSites(letter.reading.text, letter.options)).filter(isOfPatient),
);

export interface LinkedSite {
  coding: Coding;
  /** That this is right, also where no site was taken. */
  chance: number;
  /** The site that was taken, or else the likeliest one. */
  site: Span | undefined;
}

/** Their names give a tissue, which is found all over the body. */
const isAnywhere = codes("C43.9 C44.9 C49.9 D03.9 D04.9 D17.9 D21.9 D22.9 D23.9");

/** How many words for a site are weighed: on either side of a mention, and of a report's material. */
const NEAREST = 8;
/** In mentions. It bounds the work on a text that repeats one word. */
const MOST_LINKED = 200;

export function linkSites(letter: Letter): Map<AssertedMention, LinkedSite> {
  const open = letter.mentions.filter(
    ({ status, kind, coding }) =>
      status === "affirmed" &&
      (kind === "entity"
        ? lacksSite({ coding }) || isAnywhere(fullestCode(coding))
        : kind !== "metastasis" && lacksSite({ coding }) && isCancer(coding.icd10)),
  );
  const sited = letter.mentions.filter(
    (mention) => isNamedTumor(mention) && !lacksSite(mention) && !lacksBehaviour(mention),
  );
  return new Map(
    open.slice(0, MOST_LINKED).map((mention) => [mention, linkSite(letter, mention, sited.slice(0, MOST_LINKED))]),
  );
}

function linkSite(letter: Letter, mention: AssertedMention, sited: AssertedMention[]): LinkedSite {
  const { text } = letter.reading;
  const all = sitesIn(letter);
  const next = countWhile(all, ({ start }) => start < mention.start);
  const material = all.slice(0, 3 * NEAREST).filter(({ start }) => partAt(letter.report, start) === "material");
  const near = new Set([...material, ...all.slice(Math.max(0, next - NEAREST), next + NEAREST)]);
  const isSubsite = !lacksSite(mention);
  const rivals = sited.filter(({ coding }) => !isSubsite && isBenign(coding.icd10) === isBenign(mention.coding.icd10));
  const coded = [...near].flatMap((site) => {
    const coding = codeAt(text.slice(mention.start, mention.end), text.slice(site.start, site.end), letter.options);
    const isUseful = coding && !(isSubsite && (coding.icd10 !== mention.coding.icd10 || !hasSubsite(coding)));
    return isUseful ? [{ site, coding }] : [];
  });
  const isOwn = (other: AssertedMention): boolean => other === mention;
  const options = coded.map(({ site, coding }, index) => {
    const around = lastFrom(letter.mentions, site.start);
    const holder = around && overlap(around, site) ? around : undefined;
    const repeats = coded.filter((other) => other.coding.icd10 === coding.icd10).length;
    // The site of a tumor that the text names anyway makes no new one.
    const isKnown = rivals.some(
      (other) =>
        shareOrgan(other.coding, coding) && (other.coding.icd10 === coding.icd10 || coding.icd10.startsWith("D")),
    );
    const signs = [
      ...linkSigns(letter, site, mention, isOwn),
      `${site.kind}${/^\p{Ll}/u.test(text.slice(site.start)) ? ", as an adjective" : ""}`,
      holder ? `within a mention: ${holder.kind}, ${holder.status}` : "by itself",
      `named ${Math.min(repeats, 3)} times`,
      ...(repeats === coded.length ? ["the only organ"] : []),
      ...(index === 0 ? ["the first site"] : []),
      ...(isKnown ? ["of a named tumor"] : []),
      ...(coding.icd10 === mention.coding.icd10 ? ["its usual site"] : []),
    ];
    return { value: isKnown ? null : isSubsite ? fullestCode(coding) : coding.icd10, signs, site, coding, isKnown };
  });
  const noneSigns = [
    mention.kind,
    mention.assertion,
    isSubsite
      ? "only the subsite is open"
      : /^(?:C80|D09|D36|D48)/.test(mention.coding.icd10)
        ? "no usual site"
        : "has a usual site",
    rivals.some(({ start }) => start < mention.start)
      ? "a tumor is named before"
      : rivals.length > 0
        ? "a tumor is named after"
        : "no tumor is named",
    ...(letter.mentions.some(({ kind, status }) => kind === "metastasis" && status === "affirmed") &&
    rivals.length === 0
      ? ["the text has metastases"]
      : []),
    ...(/\bCUP\b|\bPrimarius|Primärtumor/i.test(text) && rivals.length === 0 ? ["the text looks for a primary"] : []),
    ...kindsIn(letter, clauseAround(mention), isOwn).map((kind) => `its clause has ${kind}`),
  ].map((sign) => `none: ${sign}`);
  type SiteOption = Option & Partial<(typeof options)[number]>;
  const subject = { code: fullestCode(mention.coding), key: isSubsite ? "subsite" : "site" };
  const [best, second] = rank<SiteOption>(
    letter.scorer,
    "site",
    [{ value: null, signs: ["none", ...noneSigns] }, ...options],
    subject,
  );
  const isTaken =
    best.coding && (!best.isKnown || best.site?.sentence === mention.sentence || best.signs.includes("same specimen"));
  return {
    coding: (isTaken && best.coding) || mention.coding,
    chance: best.chance,
    site: best.value === null ? second?.site : best.site,
  };
}

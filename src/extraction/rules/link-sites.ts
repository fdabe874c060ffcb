// Where a tumor arose whose own wording does not say: `Material: Magenbiopsie … Diagnose: Adenokarzinom`.

import { codeAt } from "../../oncology/code-at.js";
import { codeWording } from "../../oncology/code-wording.js";
import { findSites, type SiteMention } from "../../oncology/find-sites.js";
import type { Coding } from "../../oncology/mention.js";
import { codes, isBenign, isCancer } from "../../oncology/registry.js";
import { adjoin, fullestCode, hasSubsite, isGeneral, isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import { oncePer } from "../../text/remember.js";
import { partAt } from "../../text/report.js";
import { countWhile, lastFrom, overlap, type Span } from "../../text/spans.js";
import { type AssertedMention, type Letter, positioned, type TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isNamedAsPast } from "./loose-mentions.js";
import { isOfPatient } from "./neighbours.js";
import { isCalledFurther } from "./same-tumor.js";
import { type Option, rank } from "./scorer.js";
import { lacksBehaviour, lacksSite } from "./settle-codes.js";
import { clauseAround, kindsIn, linkSigns } from "./signs.js";

export type SiteWord = SiteMention & TokenPosition;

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

/** `Oropharynxkarzinom` may be placed in the tonsil, which has a category of its own. */
const isRegion = codes("C02 C06 C08 C10 C13 C14 C18 C19 C22 C24 C26 C41 C55");

/** How many words for a site are weighed: on either side of a mention, and of a report's material. */
const NEAREST = 8;
const BORNE_OUT = 0.3;
/** In mentions. It bounds the work on a text that repeats one word. */
const MOST_LINKED = 200;

export function linkSites(letter: Letter): Map<AssertedMention, LinkedSite> {
  const open = letter.mentions.filter((mention) => {
    const { status, kind, coding } = mention;
    if (status !== "affirmed" || kind === "metastasis") return false;
    if (kind !== "entity") return lacksSite(mention) && isCancer(coding.icd10);
    return (
      lacksSite(mention) ||
      isAnywhere(fullestCode(coding)) ||
      (isRegion(coding.icd10) && isGeneral(byWording(letter, mention)))
    );
  });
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
  const open = lacksSite(mention) ? "site" : isAnywhere(fullestCode(mention.coding)) ? "subsite" : "organ";
  const isSubsite = open === "subsite";
  const rivals = sited.filter(
    ({ coding }) => open === "site" && isBenign(coding.icd10) === isBenign(mention.coding.icd10),
  );
  const wording = open === "organ" ? tissueOf(mention, text) : text.slice(mention.start, mention.end);
  const coded = [...near].flatMap((site) => {
    const coding = codeAt(wording, text.slice(site.start, site.end), letter.options);
    if (!coding) return [];
    const isUseful = {
      site: true,
      subsite: coding.icd10 === mention.coding.icd10 && hasSubsite(coding),
      organ: isVaguer(byWording(letter, mention), coding) && !overlap(site, mention),
    };
    return isUseful[open] ? [{ site, coding }] : [];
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
      ...(site.sentence === coded[0]?.site.sentence && site.sentence !== mention.sentence
        ? ["in the first sentence with a site"]
        : []),
      ...(coded.some((other) => other.site.sentence === mention.sentence) && site.sentence !== mention.sentence
        ? ["the tumor's sentence has a site too"]
        : []),
      ...(/^\P{L}*(?:und|oder|sowie|,)/u.test(text.slice(site.end, site.end + 8)) ? ["in an enumeration"] : []),
      ...(repeats === coded.length ? ["the only organ"] : []),
      ...(index === 0 ? ["the first site"] : []),
      ...(isKnown ? ["of a named tumor"] : []),
      ...(rivals.some((other) => adjoin(other.coding, coding) && !isNamedAsPast(other))
        ? [`next to a named tumor, for ${mention.kind}`]
        : []),
      ...(open === "organ"
        ? [`narrows a region, in ${site.sentence === mention.sentence ? "its" : "another"} sentence`]
        : []),
      ...(coding.icd10 === mention.coding.icd10 ? ["its usual site"] : []),
    ];
    return { value: isKnown ? null : isSubsite ? fullestCode(coding) : coding.icd10, signs, site, coding, isKnown };
  });
  const noneSigns = [
    mention.kind,
    mention.assertion,
    open !== "site"
      ? `only the ${open} is open`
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
    ...(isCalledFurther({ wording }) ? ["it is called a further tumor"] : []),
    ...(rivals.length > 0 && rivals.every(isNamedAsPast) ? ["the named tumors are past"] : []),
    ...kindsIn(letter, clauseAround(mention), isOwn).map((kind) => `its clause has ${kind}`),
  ].map((sign) => `none: ${sign}`);
  type SiteOption = Option & Partial<(typeof options)[number]>;
  const subject = { code: fullestCode(mention.coding), key: open };
  const [best, second] = rank<SiteOption>(
    letter.scorer,
    "site",
    [{ value: null, signs: ["none", ...noneSigns] }, ...options],
    subject,
  );
  // The text bears out the site that the lexicon has guessed.
  if (open === "site" && [best, second].some((one) => one?.value === null)) {
    const same = [best, second].find((one) => one?.value === mention.coding.icd10);
    if (same?.coding && same.chance > BORNE_OUT)
      return { coding: same.coding, chance: best.chance + (second?.chance ?? 0), site: same.site };
  }
  const isTaken =
    best.coding && (!best.isKnown || best.site?.sentence === mention.sentence || best.signs.includes("same specimen"));
  return {
    coding: (isTaken && best.coding) || mention.coding,
    chance: best.chance,
    site: best.value === null ? second?.site : best.site,
  };
}

function byWording({ reading, options }: Letter, { start, end, coding }: AssertedMention): Coding {
  return codeWording(reading.text.slice(start, end), options) ?? coding;
}

/** The wording without its site. */
function tissueOf({ start, end }: Span, text: string): string {
  return /\p{L}*s[ae]r[ck]om/iu.exec(text.slice(start, end))?.[0] ?? "Karzinom";
}

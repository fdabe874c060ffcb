// Where a tumor arose whose own wording does not say: `Material: Magenbiopsie … Diagnose: Adenokarzinom`.
import { codeAt } from "../../oncology/code-at.js";
import { codeWording } from "../../oncology/code-wording.js";
import { findSites, type SiteMention } from "../../oncology/find-sites.js";
import type { Coding } from "../../oncology/mention.js";
import { codes, isBenign, isCancer } from "../../oncology/registry.js";
import { adjoin, fullestCode, hasSubsite, isGeneral, isVaguer, shareOrgan } from "../../oncology/registry-organs.js";
import type { Role } from "../../text/cue-lists.js";
import { oncePer } from "../../text/remember.js";
import { ofSpecimenAt, partAt } from "../../text/report.js";
import { countWhile, lastFrom, overlap, type Span } from "../../text/spans.js";
import { has, type Token } from "../../text/tokens.js";
import { type AssertedMention, type Letter, positioned, type TokenPosition } from "../letter.js";
import { isNamedTumor } from "./entries.js";
import { isNamedAsPast } from "./loose-mentions.js";
import { isOfPatient, mentionsIn, tokensAfter, tokensBefore } from "./neighbours.js";
import { isCalledFurther } from "./same-tumor.js";
import { holding, type Option, rank } from "./scorer.js";
import { lacksBehaviour, lacksSite } from "./settle-codes.js";
import { linkSigns } from "./signs.js";

type SiteWord = SiteMention & TokenPosition;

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

/** What a wording leaves open: all of the site, the organ within a region, or the subsite. */
type Open = "site" | "organ" | "subsite";
/** A word for a site, and the code that the tumor has there. */
type Placed = { site: SiteWord; coding: Coding };

/** Their names give a tissue, which is found all over the body. */
const isAnywhere = codes("C43.9 C44.9 C49.9 D03.9 D04.9 D17.9 D21.9 D22.9 D23.9");
/** `Oropharynxkarzinom` may be placed in the tonsil, which has a category of its own. */
const isRegion = codes("C02 C06 C08 C10 C13 C14 C18 C19 C22 C24 C26 C41 C55");

/** A cancer found in the liver, the peritoneum or the adrenal gland has as often spread there. */
const holdsMetastases = codes("C22 C48 C74");

/** How many words for a site are weighed: on either side of a mention, and of a report's material. */
const NEAREST = 8;
/** In mentions. It bounds the work on a text that repeats one word. */
const MOST_LINKED = 200;
/** With this chance, a site in the text bears out the one that the lexicon has guessed. */
const BORNE_OUT = 0.3;

export function linkSites(letter: Letter): Map<AssertedMention, LinkedSite> {
  const affirmed = letter.mentions.filter(({ status }) => status === "affirmed").slice(0, MOST_LINKED);
  const sited = affirmed.filter((mention) => isNamedTumor(mention) && !lacksSite(mention) && !lacksBehaviour(mention));
  return new Map(
    affirmed.flatMap((mention) => {
      const open = openIn(letter, mention);
      const rivals = sited.filter(
        ({ coding }) => open === "site" && isBenign(coding.icd10) === isBenign(mention.coding.icd10),
      );
      return open ? [[mention, linkSite(letter, mention, open, rivals)]] : [];
    }),
  );
}

function openIn(letter: Letter, mention: AssertedMention): Open | null {
  const { kind, coding } = mention;
  if (kind === "metastasis") return null;
  if (lacksSite(mention)) return kind === "entity" || isCancer(coding.icd10) ? "site" : null;
  if (kind !== "entity") return null;
  if (mention.sentence.prose && lacksSite({ coding: byWording(letter, mention) })) return "site";
  if (isAnywhere(fullestCode(coding))) return "subsite";
  return isRegion(coding.icd10) && isGeneral(byWording(letter, mention)) ? "organ" : null;
}

function byWording({ reading, options }: Letter, { start, end, coding }: AssertedMention): Coding {
  return codeWording(reading.text.slice(start, end), { lexicon: options.lexicon }) ?? coding;
}

/** `rivals` are the tumors with a site of their own, any of which the mention may mean. */
function linkSite(letter: Letter, mention: AssertedMention, open: Open, rivals: AssertedMention[]): LinkedSite {
  const places = placesFor(letter, mention, open);
  const own = byWording(letter, mention);
  // A site that the lexicon has taken from the sentence counts only if it wins here.
  const siteless =
    open === "site" &&
    mention.kind === "entity" &&
    lacksSite({ coding: own }) &&
    places.length > 0 &&
    !rivals.some(({ coding }) => coding.icd10 === mention.coding.icd10)
      ? own
      : mention.coding;
  const isFurther = isCalledFurther({ wording: letter.reading.text.slice(mention.start, mention.end) });
  const options = places.map((place) => {
    const { coding } = place;
    // The site of a tumor that the text names anyway makes no new one.
    const isKnown = rivals.some(
      (other) =>
        shareOrgan(other.coding, coding) && (other.coding.icd10 === coding.icd10 || coding.icd10.startsWith("D")),
    );
    const signs = [
      ...linkSigns(letter, place.site, mention, (other) => other === mention),
      ...siteSigns(letter, mention, place, places),
      ...holding({
        "of a named tumor": isKnown,
        "next to a current tumor":
          !isFurther && rivals.some((other) => adjoin(other.coding, coding) && !isNamedAsPast(other)),
        "it narrows a region": open === "organ",
        "it moves a tumor of the skin or soft tissue to an organ":
          open === "subsite" && coding.icd10 !== mention.coding.icd10,
      }),
    ];
    return {
      ...place,
      value: isKnown ? null : open === "subsite" ? fullestCode(coding) : coding.icd10,
      signs,
      isKnown,
    };
  });
  const none = {
    value: null,
    signs: ["none", ...noneSigns(letter, mention, open, rivals).map((sign) => `none: ${sign}`)],
  };
  const subject = { code: fullestCode(siteless), key: open };
  const [best, second] = rank<Option & Partial<(typeof options)[number]>>(
    letter.scorer,
    "site",
    [none, ...options],
    subject,
  );

  const same = open === "subsite" ? undefined : [best, second].find((one) => one?.value === siteless.icd10);
  if (same?.coding && same.chance > BORNE_OUT && (best.value === null || second?.value === null))
    return { coding: same.coding, chance: best.chance + (second?.chance ?? 0), site: same.site };
  const isTaken = !best.isKnown || best.site?.sentence === mention.sentence || best.signs.includes("same specimen");
  const isSpreadTo =
    open === "site" &&
    best.value !== null &&
    holdsMetastases(best.value) &&
    !/hepat|cholangi/i.test(letter.reading.text.slice(mention.start, mention.end));
  return {
    coding: (isTaken && best.coding) || siteless,
    chance: isSpreadTo ? best.chance / 2 : best.chance,
    site: best.value === null ? second?.site : best.site,
  };
}

function placesFor(letter: Letter, mention: AssertedMention, open: Open): Placed[] {
  const { text } = letter.reading;
  const all = sitesIn(letter);
  const next = countWhile(all, ({ start }) => start < mention.start);
  const material = all.slice(0, 3 * NEAREST).filter(({ start }) => partAt(letter.report, start) === "material");
  const written = text.slice(mention.start, mention.end);
  const wording = open === "organ" ? (/\p{L}*sar[ck]om/iu.exec(written)?.[0] ?? "Karzinom") : written;
  const region = open === "organ" ? byWording(letter, mention) : mention.coding;
  const near = [...new Set([...material, ...all.slice(Math.max(0, next - NEAREST), next + NEAREST)])];
  return ofSpecimenAt(letter.report, mention.start, near).flatMap((site) => {
    const coding = codeAt(wording, text.slice(site.start, site.end), letter.options);
    const holder = lastFrom(letter.mentions, site.start);
    const isOthers =
      holder !== undefined &&
      holder !== mention &&
      overlap(holder, site) &&
      (holder.status === "relative" || (open !== "site" && holder.kind === "entity"));
    if (!coding || isOthers) return [];
    const isUseful = {
      site: true,
      organ: isVaguer(region, coding) && !overlap(site, mention),
      subsite: coding.icd10 !== mention.coding.icd10 || hasSubsite(coding),
    };
    return isUseful[open] ? [{ site, coding }] : [];
  });
}

const anyOf = (tokens: Token[], ...roles: Role[]): boolean => tokens.some((token) => has(token, ...roles));
const hasMetastases = oncePer(({ mentions }: Letter) =>
  mentions.some(({ kind, status }) => kind === "metastasis" && status === "affirmed"),
);

function siteSigns(letter: Letter, mention: AssertedMention, { site, coding }: Placed, places: Placed[]): string[] {
  const { text } = letter.reading;
  const around = lastFrom(letter.mentions, site.start);
  const repeats = places.filter((other) => other.coding.icd10 === coding.icd10).length;
  const [before, after] = [tokensBefore(site, 8), tokensAfter(site, 8)];
  const isApart = site.sentence !== mention.sentence;
  return [
    `${site.kind}${/^\p{Ll}/u.test(text.charAt(site.start)) ? ", as an adjective" : ""}`,
    around && overlap(around, site) ? `within a mention: ${around.kind}, ${around.status}` : "by itself",
    `named ${Math.min(repeats, 3)} times`,
    ...holding({
      "the only organ": repeats === places.length,
      "the first site": site === places[0]?.site,
      "the lexicon's guess": coding.icd10 === mention.coding.icd10,
      "the tumor's own sentence has a site too":
        isApart && places.some((other) => other.site.sentence === mention.sentence),
      "in an enumeration": /^\s*(?:und|oder|sowie|,)/.test(text.slice(site.end, site.end + 8)),
      "the tumor grows into it": anyOf([...before.slice(-5), ...after.slice(0, 1)], "spread-to"),
      "the tumor arose there": anyOf([...before, ...after.slice(0, 3)], "origin"),
      "it is said to be sound": anyOf(after, "healthy", "free", "blank", "negation"),
      "tissue was taken there": anyOf([...before, ...after], "biopsy"),
      "a lump was found there":
        anyOf([...before, ...after], "lesion") ||
        mentionsIn(letter, [...before, ...after]).some(
          ({ kind, status }) => (kind === "mass" || kind === "bare") && status === "affirmed",
        ),
      "a region of the body, in a text with metastases": site.kind === "region" && hasMetastases(letter),
    }),
  ];
}

function noneSigns(letter: Letter, mention: AssertedMention, open: Open, rivals: AssertedMention[]): string[] {
  const { text } = letter.reading;
  const current = rivals.filter((other) => !isNamedAsPast(other));
  const near = [...tokensBefore(mention, 5), ...tokensAfter(mention, 3)];
  return [
    mention.kind,
    mention.assertion,
    `the ${open} is open`,
    ...holding({
      "it has a usual site": open === "site" && !/^(?:C80|C76|D09|D36|D48)/.test(byWording(letter, mention).icd10),
      "a current tumor is named before": current.some(({ start }) => start < mention.start),
      "a current tumor is named": current.length > 0,
      "a histology, and no cancer or metastasis is named":
        open === "site" &&
        mention.kind === "entity" &&
        rivals.length === 0 &&
        !hasMetastases(letter) &&
        isCancer(mention.coding.icd10),
      "only past tumors are named": current.length === 0 && rivals.length > 0,
      "the text has metastases": rivals.length === 0 && hasMetastases(letter),
      "the text looks for a primary": rivals.length === 0 && /\bCUP\b|Primarius|Primärtumor/i.test(text),
      "it is named as a metastasis or relapse": anyOf(
        [...tokensBefore(mention, 6), mention.sentence.tokens[mention.at] as Token],
        "course",
      ),
      "it is called a further tumor":
        anyOf(near, "further-tumor") || isCalledFurther({ wording: text.slice(mention.start, mention.end) }),
      "it refers back": anyOf(tokensBefore(mention, 1), "definite"),
    }),
  ];
}

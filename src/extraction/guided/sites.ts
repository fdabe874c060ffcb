// The model says in words where a tumor arose. This turns codes into those words, and back.
import { categoryTitle } from "../../oncology/category-title.js";
import { codeWording } from "../../oncology/code-wording.js";
import type { CodingOptions } from "../../oncology/find-mentions.js";
import { CATEGORIES, isPrimaryCategory } from "../../oncology/icd10.js";
import { codes } from "../../oncology/registry.js";
import { oncePerWord } from "../../text/remember.js";
import type { Span } from "../../text/spans.js";

/** Three-character codes, by the title that the model answers with. */
export type Titles = Map<string, string>;

export interface Sites {
  offered: Titles;
  /** What the model may name if it is none of those. */
  all: Titles;
}

/** The categories of each behaviour, and words that give a site this behaviour. */
const BEHAVIOURS = [
  { has: codes("C00-C96"), wording: "Karzinom" },
  { has: codes("D00-D09"), wording: "Carcinoma in situ" },
  { has: codes("D10-D36"), wording: "gutartiger Tumor" },
  { has: codes("D37-D48"), wording: "Tumor unklarer Dignität" },
] as const;

export const UNKNOWN_SITE = "C80";
const PRIMARIES = CATEGORIES.filter(isPrimaryCategory);
/** A title such as `Gutartiger Tumor: Brust` names a site. One such as `Lipom` names a kind of tumor. */
const BEHAVIOUR_IN_TITLE = /^[^:]+: /;
const MOST_SITES = 5;
/** In characters, on either side of the tumor's wording. */
const REACH = 150;

const behaviourOf = (code: string | undefined) => BEHAVIOURS.find(({ has }) => code && has(code)) ?? BEHAVIOURS[0];

const categoryOf = oncePerWord((wording) => {
  const coding = codeWording(wording);
  return coding && !coding.doubts.includes("site-unknown") ? [coding.icd10] : [];
});

interface OtherSites {
  /** Offered even if the text does not name them nearby. */
  also?: string[];
  /** Not offered just because the text names them nearby. */
  taken?: string[];
}

/**
 * The sites to offer: those of `known`, then the organs near the tumor's wording. All have the behaviour of
 * the first known code, so the answer cannot change it. Code order hides the rules' choice.
 */
export function siteCandidates(
  text: string,
  named: Span,
  known: string[],
  { also = [], taken = [] }: OtherSites = {},
): Sites {
  const [first] = known;
  const { has, wording } = behaviourOf(first);
  const isCodedBySite = first === undefined || BEHAVIOUR_IN_TITLE.test(categoryTitle(first));
  const near = [text.slice(named.start, named.end + REACH), text.slice(Math.max(0, named.start - REACH), named.start)];
  const words = isCodedBySite ? (near.join(" ").match(/\p{L}{4,}/gu) ?? []) : [];
  const organs = words.flatMap((word) => categoryOf(`${wording} ${word}`)).filter((code) => !taken.includes(code));
  const offered = new Set([...known, ...also, ...organs].filter((code) => has(code) && isPrimaryCategory(code)));
  return { offered: byTitle([...offered].slice(0, MOST_SITES).sort(), has), all: allSites(first) };
}

/** Every category with the behaviour of `code`. Without a code, every category. */
export function allSites(code: string | undefined): Titles {
  const { has } = behaviourOf(code);
  return byTitle(code === undefined ? PRIMARIES : PRIMARIES.filter(has), has);
}

/** The codes that the lexicon and the catalogue give a wording, the likeliest first. */
export function codesOf(label: string, { catalog, lexicon }: CodingOptions): string[] {
  const coding = codeWording(label, { catalog, lexicon });
  return coding ? [coding.icd10, ...coding.alternatives] : [];
}

export function namesNoSite(wording: string): boolean {
  return codeWording(wording)?.doubts.includes("site-unknown") ?? true;
}

function byTitle(categories: string[], isBehaviourImplied: (code: string) => boolean): Titles {
  return new Map(
    categories.map((code) => {
      const title = categoryTitle(code);
      return [isBehaviourImplied(code) ? title.replace(BEHAVIOUR_IN_TITLE, "") : title, code];
    }),
  );
}

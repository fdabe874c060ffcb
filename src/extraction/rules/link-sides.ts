// The side of a tumor whose mentions give none: `Z.n. Nephrektomie links bei Nierenzellkarzinom`.

import { codeAt } from "../../oncology/code-at.js";
import { codes } from "../../oncology/registry.js";
import { fullestCode, shareOrgan } from "../../oncology/registry-organs.js";
import { isPaired } from "../../oncology/side.js";
import { flatMap } from "../../text/flat-map.js";
import { oncePer } from "../../text/remember.js";
import { ofSpecimenAt, partAt, specimensAt } from "../../text/report.js";
import { countWhile } from "../../text/spans.js";
import { has } from "../../text/tokens.js";
import type { AssertedMention, Letter } from "../letter.js";
import { sitesIn } from "./link-sites.js";
import { isOfPatient, mentionsIn, tokensAfter, tokensBefore } from "./neighbours.js";
import { type Option, rank } from "./scorer.js";
import { type StatedSide, sideIn } from "./sides.js";
import type { LinkTarget } from "./signs.js";
import { linkSigns, nearestOf } from "./signs.js";

/** Each role of `data/cues/grammar.tsv` that names an operation on a paired organ, and that organ's tumors. */
const SIDED = [
  ["side-of-kidney", codes("C64-C66 D09.1 D30.0-D30.2 D41.0-D41.2")],
  ["side-of-breast", codes("C50 D05 D24 D48.6")],
  ["side-of-testis", codes("C62 D29.2 D40.1")],
  ["side-of-lung", codes("C34 D38.1")],
  ["side-of-adrenal", codes("C74 D35.0 D44.1")],
  ["side-of-thyroid", codes("C73 D34 D44.0")],
  ["side-of-parotid", codes("C07 D11.0")],
  ["side-of-ovary", codes("C56 D27 D39.1")],
  ["side-of-brain", codes("C70 C71 D32 D33 D42 D43")],
] as const;

/** Only the right lung has one. */
const MIDDLE_LOBE = "C34.2";
/** How many words for a side are weighed, on either side of the tumor's first mention. */
const NEAREST = 15;

const sidesIn = oncePer(({ sentences }: Letter) =>
  flatMap(sentences, (sentence) =>
    flatMap(sentence.tokens, (token, at) => {
      const value = sideIn(token);
      return value ? [{ start: token.start, end: token.end, value, sentence, at }] : [];
    }),
  ).filter(isOfPatient),
);

/** The side that a report's material gives the mention's specimen, if it gives just one. */
export function sideOfSpecimen(letter: Letter, { start }: AssertedMention): StatedSide | null {
  const { report } = letter;
  if (specimensAt(report, start).length === 0) return null;
  const inMaterial = sidesIn(letter)
    .slice(0, 4 * NEAREST)
    .filter((side) => partAt(report, side.start) === "material" && specimensAt(report, side.start).length > 0);
  const [side, ...others] = ofSpecimenAt(report, start, inMaterial);
  return side && others.every(({ value }) => value === side.value) ? side : null;
}

export function linkSide(letter: Letter, { coding, mentions }: LinkTarget, isOnlyOfOrgan: boolean): StatedSide | null {
  const [first] = mentions;
  if (!first) return null;
  if (coding.icd10Full === MIDDLE_LOBE) return { start: first.start, end: first.end, value: "R" };
  const [all, sites, code] = [sidesIn(letter), sitesIn(letter), fullestCode(coding)];
  const next = countWhile(all, ({ start }) => start < first.start);
  const near = ofSpecimenAt(
    letter.report,
    mentions.at(-1)?.start ?? 0,
    all.slice(Math.max(0, next - NEAREST), next + NEAREST),
  );
  const isOwn = (mention: AssertedMention): boolean => mentions.includes(mention);
  const options = near.map((side) => {
    const beside = [...tokensBefore(side, 3), ...tokensAfter(side, 2)];
    const [from, to] = [beside[0]?.start ?? side.start, Math.max(side.end, beside.at(-1)?.end ?? 0)];
    const organs = sites.slice(
      countWhile(sites, ({ end }) => end <= from),
      countWhile(sites, ({ start }) => start < to),
    );
    const isOwnOrgan = organs.some(({ start, end }) => {
      const there = codeAt("Karzinom", letter.reading.text.slice(start, end), letter.options);
      return there !== null && shareOrgan(there, coding);
    });
    const operated = SIDED.filter(([role]) => beside.some((token) => has(token, role)));
    const signs = [
      ...linkSigns(letter, side, nearestOf(mentions, side) ?? first, isOwn),
      isOwnOrgan ? "beside its organ" : organs.length > 0 ? "beside another site" : "beside no site",
      ...(operated.length > 0
        ? [
            operated.some(([, fits]) => fits(code))
              ? "of an operation on its organ"
              : "of an operation on another organ",
          ]
        : []),
      ...(beside.some((token) => has(token, "off-site")) ? ["of a treatment elsewhere"] : []),
      ...mentionsIn(letter, tokensBefore(side, 6))
        .slice(-1)
        .map((other) => `after a ${other.kind} of ${shareOrgan(other.coding, coding) ? "its" : "another"} organ`),
      ...(tokensAfter(first, 3).some((token) => has(token, "same-side")) ? ["the tumor is of the same side"] : []),
      side.value === "B" || side.value === "M"
        ? "both or midline"
        : near.every(({ value }) => value === side.value)
          ? "the only side named"
          : "one of several sides",
    ];
    return { value: side.value, signs, side };
  });
  const none = {
    value: null,
    signs: [
      "none",
      isPaired(code) ? "none: paired organ" : "none: no paired organ",
      ...(isOnlyOfOrgan ? [] : ["none: the organ has another tumor"]),
    ],
  };
  const [best] = rank<Option & { side?: StatedSide }>(letter.scorer, "side", [none, ...options], { code });
  // A side that is left empty is asked for before a report. A wrong one is not.
  return best.chance >= SURE_OF_SIDE ? (best.side ?? null) : null;
}

const SURE_OF_SIDE = 0.65;

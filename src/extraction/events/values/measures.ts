// Values that follow a label: `Tumordicke 3,4 mm`, `HER2 3+`.
import { EVENT_KINDS, kindOf } from "../../../fields/events/event.js";
import { matchesOf } from "../../../text/matches.js";
import { overlap } from "../../../text/spans.js";
import type { Chronicle } from "../chronicle.js";
import { around, gapBetween, nearest } from "../layout.js";
import { NUMBER, rounded, type Statement, statement, toNumber } from "./statement.js";

/** In characters: how far after its label a measure may stand, and how far before it. */
const [AFTER, BEFORE] = [50, 22];
const MEASURE = new RegExp(
  String.raw`(?<![\p{L}\d.,/])(${NUMBER})(?![\d/]|[.,]\d)\s?-?(mm(?![²2])|cm|%|ng/ml|[µu]g/l|U/l)?`,
  "giu",
);
const MILLIMETRES: Record<string, number> = { mm: 1, cm: 10 };

const unitOf = (key: string): string =>
  EVENT_KINDS.map((kind) => kindOf(kind).values[key]).flatMap((field) =>
    field?.kind === "number" ? (field.unit ?? []) : [],
  )[0] ?? "";

export function findMeasures(chronicle: Chronicle): Statement[] {
  const { text, termsOf, sentences, times } = chronicle;
  return termsOf("measure").flatMap((label) => {
    const [sentence, unit] = [around(sentences, label), unitOf(label.value)];
    const start = Math.max(sentence.start, label.start - BEFORE);
    const measures = matchesOf(MEASURE, text.slice(start, Math.min(sentence.end, label.end + AFTER) + 1)).flatMap(
      (match) => {
        const span = { start: start + match.index, end: start + match.index + match[0].trimEnd().length };
        const written = match[2]?.toLowerCase() ?? "";
        const [from, to] = [MILLIMETRES[written], MILLIMETRES[unit]];
        // A laboratory value is often written without its unit.
        const fits = to ? from !== undefined : span.start > label.start && !from && written !== "%";
        if (!fits || overlap(span, label) || nearest(times, span, 1).some((time) => overlap(time, span))) return [];
        return [{ ...span, value: rounded((toNumber(match[1] ?? "") * (from ?? 1)) / (to ?? 1)) }];
      },
    );
    const cost = (one: (typeof measures)[number]): number =>
      gapBetween(one, label) +
      (/[,;]\s/.test(text.slice(Math.min(one.end, label.end), Math.max(one.start, label.start))) ? 20 : 0);
    const [best] = measures.sort((a, b) => cost(a) - cost(b));
    return best
      ? statement(
          label.value,
          { ...best, isWeak: label.isWeak },
          best.value,
          cost(best) < 15 ? "beside its label" : "apart from its label",
        )
      : [];
  });
}

const RESULT =
  /(?<![\p{L}\d])(?:(nicht |keine? )?(pos|amplifi|überexpr|exprim)|(neg|low)|([0-3]) ?\+|(\d{1,3}) ?%|(?:IRS|Score)[ :=]{0,3}(\d\d?)(?! ?\+)|(?<=^[\s:]{0,3})(0)(?![\d,.]\d))|^ ?(\+)|^([-–])(?![\p{L}\d])/giu;

/** Hormone receptors are positive from 1 % or IRS 1. HER2 is with 3+, and with 2+ the hybridisation decides. */
export function findReceptors({ text, termsOf, sentences }: Chronicle): Statement[] {
  const labels = termsOf("receptor");
  return labels.flatMap((label, at) => {
    const keys = label.value.split(" ");
    if (keys.includes("N")) return keys.slice(0, -1).map((key) => statement(key, label, "N"));
    // In `ER und PR positiv` both have the result.
    const next = labels
      .slice(at + 1, at + 3)
      .find(({ start }, index) => !/^(?:[\s/,-]|und)*$/.test(text.slice((labels[at + index] ?? label).end, start)));
    const end = Math.min(around(sentences, label).end + 1, next?.start ?? Infinity, label.end + 70);
    for (const match of matchesOf(RESULT, text.slice(label.end, end))) {
      const [, not, positive, negative, pluses, share, score, zero, plus, minus] = match;
      const isHer2 = keys.includes("her2");
      const number = Number(pluses ?? share ?? score ?? zero);
      if (isHer2 && (number === 2 || share)) continue;
      const isPositive = positive ? !not : plus ? true : !negative && !minus && number >= (isHer2 ? 3 : 1);
      const span = { start: label.start, end: label.end + match.index + match[0].length };
      return keys.map((key) => statement(key, span, isPositive ? "P" : "N"));
    }
    return [];
  });
}

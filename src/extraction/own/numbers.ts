// The numbers of a text, as values in a field's unit.
import { overlapsAny, type Span } from "../../text/spans.js";

export interface WrittenNumber extends Span {
  /** In the field's unit, where the text's can be converted. */
  value: number;
  /** `none`: it has no unit, or an unknown one. `other`: one of another quantity, such as centimetres for kilograms. */
  unit: "same" | "none" | "other";
  /** It is a limit, or one end of a range. */
  isInexact: boolean;
  /** `ein`, which may as well be no number. */
  isArticle: boolean;
}

/** Units of one quantity, each with its size. A number in a unit that is not listed is taken, and flagged. */
const QUANTITIES: Record<string, number>[] = [
  { mm: 1, millimeter: 1, cm: 10, zentimeter: 10, m: 1000, meter: 1000 },
  { µg: 0.001, mg: 1, g: 1000, gramm: 1000, kg: 1e6, kilo: 1e6, kilogramm: 1e6 },
  { ml: 1, ccm: 1, cm3: 1, l: 1000, liter: 1000 },
  { "ng/ml": 1, "µg/l": 1 },
  { "%": 1, prozent: 1 },
  { py: 1, packungsjahre: 1, packungsjahren: 1, packyears: 1 },
  { jahr: 12, jahre: 12, jahren: 12, monat: 1, monate: 1, monaten: 1 },
  { gy: 1, gray: 1 },
  { mmhg: 1 },
];

/** `1.250` and `1.250,5` have a separator of thousands; `0.250` and `1.25` a decimal point. */
const NUMBER =
  /(?<![\p{L}\d]|\d[.,])((?<=^|[\s(:=])[-−])?(?:([1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?)(?!\d)|(\d{1,15}(?:[.,]\d{1,9})?))(?![.,]?\d)/gu;
const WORDS = ["zwei", "drei", "vier", "fünf", "sechs", "sieben", "acht", "neun", "zehn", "elf", "zwölf"];
const IN_WORDS = new RegExp(`(?<!\\p{L})(?:${WORDS.join("|")})(?!\\p{L})`, "giu");
const ONE = /(?<!\p{L})(?:ein(?:e[mnrs]?)?(?=\s\p{L})|einmal(?!\p{L}))/giu;
const ANY = String.raw`(?:\d[\d.,]{0,20}|(?<!\p{L})(?:${WORDS.join("|")})(?!\p{L}))`;
/** `< 0,01`, `über 20`, `10-20`, `10 mg bis 20`, `zwischen 10 und 20`. An arrow is no limit. */
const INEXACT = new RegExp(
  [
    String.raw`(?:[<≤≥]|(?<![-=])>|(?<!\p{L})(?:unter|über|bis zu|mindestens|mind\.|höchstens|(?:mehr|weniger) als|(?:größer|kleiner)(?: als)?))[=\s]{0,3}[-−]?${ANY}`,
    String.raw`${ANY}(?:\s?%?\s?[–-]\s?|\s?(?:%|\p{L}{1,3})?(?:[–-]|\sbis\s))${ANY}`,
    String.raw`zwischen\s${ANY}(?:\s?\S{1,8})?\sund\s${ANY}`,
  ].join("|"),
  "giu",
);
const UNIT = /^[^\S\n]?(?:%|°?\p{L}+[²³23]?(?:\/\p{L}+[²³23]?)*)/u;
/** In `2,5 x 1,8 cm` and `3-4 cm`, the unit is that of each number. */
const SERIES = /^(?:\s?[x×*–-]\s?\d+(?:[.,]\d+)?){1,3}/;

const spelling = (unit: string): string => unit.normalize("NFKC").toLowerCase().replace(/[\s.]/g, "").replace("μ", "µ");
const spanOf = ({ index, 0: whole }: RegExpExecArray): Span => ({ start: index, end: index + whole.length });
const quantityOf = (unit: string) => QUANTITIES.find((units) => Object.hasOwn(units, unit));

export function findNumbers(text: string, wanted: string | undefined): WrittenNumber[] {
  // The `x` of `2x3` must not look like a word that the next number is part of.
  const digits = text.replace(/(?<=\d ?)x(?=\d)/g, "×").matchAll(NUMBER);
  const inexact = overlapsAny(Array.from(text.matchAll(INEXACT), spanOf));
  return [...digits, ...text.matchAll(IN_WORDS), ...text.matchAll(ONE)].map((match): WrittenNumber => {
    const isArticle = /^ein/i.test(match[0]);
    const [whole, minus, grouped, plain = String(isArticle ? 1 : WORDS.indexOf(whole.toLowerCase()) + 2)] = match;
    const value = (minus ? -1 : 1) * Number((grouped?.replaceAll(".", "") ?? plain).replace(",", "."));
    const span = { ...spanOf(match), isInexact: inexact(spanOf(match)), isArticle };
    const after = text.slice(span.end, span.end + 80);
    const series = SERIES.exec(after)?.[0] ?? "";
    const written = UNIT.exec(after.slice(series.length))?.[0] ?? "";
    if (wanted === undefined) return { ...span, value, unit: "same" };
    const [from, to] = [spelling(written), spelling(wanted)];
    const end = series ? span.end : span.end + written.length;
    if (from === to) return { ...span, end, value, unit: "same" };
    const units = quantityOf(from);
    if (!units || units !== quantityOf(to))
      return { ...span, value, unit: units && quantityOf(to) && !to.includes("/") ? "other" : "none" };
    const converted = Number(((value * (units[from] ?? 1)) / (units[to] ?? 1)).toPrecision(12));
    return { ...span, end, value: converted, unit: "same" };
  });
}

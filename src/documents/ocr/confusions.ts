/** Where text of this shape stands, `repair` gives what was printed, or null if that cannot be told. */
interface Confusion {
  shape: RegExp;
  repair(written: string): string | null;
}

const DIGITS: Record<string, string> = {
  O: "0",
  o: "0",
  Ö: "0",
  Q: "0",
  l: "1",
  I: "1",
  i: "1",
  "|": "1",
  "!": "1",
  "]": "1",
  S: "5",
  B: "8",
  Z: "2",
};
const DIGIT = String.raw`[\dOoÖQlI|!SBZ]`;
const [ZERO, ONE] = ["[0OoÖQ]", String.raw`[1lIi|!\]]`];
const [OPEN, CLOSE] = [String.raw`(?<![\p{L}\d])`, String.raw`(?![\p{L}\d])`];
const LONG_YEAR = `(?:${ONE}9|[2Z]${ZERO}) ?${DIGIT} ?${DIGIT}`;
/** Words after which a date is certain to follow. */
const DATE_CUE = String.raw`(?<=\b(?:ED|EM|Erstdiagnose|seit|am|vom|ab|bis):? ?)`;
const NO_AMOUNT = String.raw`(?![\p{L}\d]|[.,/]\d| ?(?:[mµ]?g|ml|mm|cm|IE|%)(?!\p{L}))`;
const PREFIX = "(?:y?r?[cp]|[CP](?=[TNM][\\dO]))";
const STAGE = `(?:T(?:[1-4]|${ZERO}|[lI|!]|i(?!s))(?:[a-d]|mi)?|Tis|Ta|T[xX])`;

const pattern = (source: string): RegExp => new RegExp(source, "gu");

/** Tesseract often writes both readings of one character: `pNO0`, `pT1l`. */
function once(written: string): string {
  return written.replace(/[OoÖQ]0[OoÖQ]?|0[OoÖQ]/g, "0").replace(/1[lI|]|[lI|]1/g, "1");
}

function digits(written: string): string {
  return written.replace(/./g, (sign) => DIGITS[sign] ?? sign);
}

function date(written: string): string | null {
  const readings = [written, once(written)].map((reading) => digits(reading).replaceAll(" ", "").replaceAll(",", "."));
  const isDate = (reading: string): boolean =>
    /^(?:(?:(?:0?[1-9]|[12]\d|3[01])[./])?(?:0?[1-9]|1[0-2])[./](?:19|20)?|19|20)\d\d$/.test(reading);
  return /\d/.test(written) ? (readings.find(isDate) ?? null) : null;
}

/** Repairs the character after each TNM category's letter. */
function categories(written: string): string {
  return once(written)
    .replace(/^[CP](?=[TNM])/, (prefix) => prefix.toLowerCase())
    .replace(/(?<=[TNMRLVG]|Pn)(?:[OoÖQlI|!\]]|i(?!s))/g, digits)
    .replace(/(?<=[TNM][1-4])[©¢€]/g, "c");
}

const VALUE = `(?:${ZERO}{1,3}|[lI|]?1[lI|]?|[lI|!]|[2-4xX])`;
const NEXT_PART = String.raw`(?=$|[^\p{L}\d]|${PREFIX}?[NM]|[RLVG]|Pn)`;

/** The order matters: a repaired part of a TNM formula is the context that identifies the next. */
export const CONFUSIONS: Confusion[] = [
  {
    shape: pattern(`${OPEN}(?<![.,/])${DIGIT}{1,3} ?[.,] ?${DIGIT}{1,3} ?[.,] ?${LONG_YEAR}${NO_AMOUNT}`),
    repair: date,
  },
  { shape: pattern(`${OPEN}(?<![.,/])${DIGIT}{2}[.,]${DIGIT}{2}[.,]${DIGIT}{2}${NO_AMOUNT}`), repair: date },
  { shape: pattern(`${OPEN}(?<!/|\\d[.,])${DIGIT}{1,3} ?/ ?${LONG_YEAR}${NO_AMOUNT}`), repair: date },
  { shape: pattern(`${OPEN}(?<!/|\\d[.,])(?:${ZERO}{1,2}|${ONE})${DIGIT}/${DIGIT}{2}${NO_AMOUNT}`), repair: date },
  { shape: pattern(`${DATE_CUE}${DIGIT}{1,2}(?: ?/ ?${DIGIT}{2}|[.,]${LONG_YEAR})${NO_AMOUNT}`), repair: date },
  { shape: pattern(`${OPEN}(?<![.,/])(?:${ONE}9|2${ZERO})${DIGIT}{2}${NO_AMOUNT}`), repair: date },
  { shape: pattern(`${OPEN}${PREFIX}T(?:${VALUE}|i(?=[a-d]))(?:[a-d©¢€]|mi)?${NEXT_PART}`), repair: categories },
  {
    shape: pattern(`(?<=^|[^\\p{L}]|T\\d[a-d]|Ta|Tis)${PREFIX}N(?:${VALUE}|i)(?:[a-d]|mi)?${NEXT_PART}`),
    repair: categories,
  },
  { shape: pattern(`(?<=^|[^\\p{L}]|N\\d[a-d])${PREFIX}M(?:${VALUE}|i)[a-d]?${NEXT_PART}`), repair: categories },
  { shape: pattern(`${OPEN}${STAGE}(?=,? ?${PREFIX}?N${VALUE})`), repair: categories },
  {
    shape: pattern(
      `(?<=(?:[TNM][0-4xX][a-d]?|Tis|Ta|G[1-4]|[RLV][0-2]|Pn[01])(?: ?\\([^()]{1,20}\\))?[ ,;]{0,2})` +
        `(?:(?:[NMRLVG]|Pn)${VALUE}[a-d]?[ ,;]{0,2}){1,8}${CLOSE}`,
    ),
    repair: categories,
  },
  { shape: pattern(`${OPEN}(?:R[OÖ]0?|R0O|G[l|])${CLOSE}`), repair: categories },
  {
    shape: pattern(
      String.raw`(?<=Gleason[a-zA-Z -]{0,7}[ :(]{1,2})[1-5lIS] ?\+ ?[1-5lIS](?: ?= ?(?:${ONE}${ZERO}|[2-9SB]))?(?=[ab]?${CLOSE})`,
    ),
    repair: digits,
  },
  {
    shape: pattern(
      `${OPEN}(?:[CD](?:\\d${DIGIT}|[OlIS]\\d)(?:[.,]${DIGIT}${CLOSE})|C(?!O2)(?:\\d[OlI]|[Ol]\\d)${CLOSE})`,
    ),
    // `C5,6` are vertebrae, but those have one digit.
    repair: (written) => written.charAt(0) + digits(written.slice(1)).replace(",", "."),
  },
  // With one wrong dot, "V.a." (suspected) would be missed and the tumor taken as confirmed.
  {
    shape: pattern(`${OPEN}V[.,] ?a[.,]|${OPEN}V,a${CLOSE}`),
    repair: (written) => (written.includes(" ") ? "V. a." : "V.a."),
  },
  { shape: pattern(`${OPEN}Z[.,] ?(?:N?n|nN)[.,]`), repair: (written) => (written.includes(" ") ? "Z. n." : "Z.n.") },
  { shape: pattern(`${OPEN}(?:Il|lI|[I|])(?=ymph|inks|inke|i[.,])`), repair: () => "l" },
  { shape: pattern(`${OPEN}l(?=l[ei]\\p{Ll})`), repair: () => "I" },
  // In a fax, `rn` and `m` look the same.
  { shape: /(?<=[Hh]a)m(?=blas|röhr|leiter|weg|trakt)/g, repair: () => "rn" },
  { shape: /(?<=[cz]ino|ympho|arko|elano|yelo)rn/g, repair: () => "m" },
];

/** `O` for `0` and `l` for `1` look identical, so their repair is safe. Repairing `S`, `B` and the like is a guess. */
export function isGuess(written: string, repaired: string): boolean {
  const count = (text: string): number => text.replace(/[^SBZQ!\]©¢€]/g, "").length;
  return count(written) !== count(repaired);
}

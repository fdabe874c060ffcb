import { matchesOf } from "../../text/matches.js";
import type { Span } from "../../text/spans.js";
import { LONGEST_RUN } from "../../text/spelling.js";

/** What stands between a word and the one before it. `stop` ends a sentence or a list item. */
export type Separator = "space" | "hyphen" | "line" | "comma" | "colon" | "bracket" | "slash" | "stop";

export interface Token extends Span {
  raw: string;
  gap: Separator;
  startsLine: boolean;
  /** `Nieren-` in `Nieren- und Blasentumor`. */
  elliptic: boolean;
}

const CONJUNCTION = String.raw`(?:und|oder|bzw|sowie|u)\b`;
const LETTERS = String.raw`[\p{L}\d][\p{L}\p{M}\d\u00ad]{0,${LONGEST_RUN}}`;
const WRAP = String.raw`(?:[\p{Pd}\u00ad]|(?<=\u00ad))[^\S\r\n]{0,3}\r?[\r\n][^\S\r\n]{0,20}(?!${CONJUNCTION})(?=\p{Ll}[\p{Ll}\p{M}])`;
const WORD = new RegExp(`${LETTERS}(?:(?<=(?:\\p{Ll}\\p{M}?){2}\u00ad?)${WRAP}${LETTERS}){0,2}`, "gu");
const ELLIPSIS = new RegExp(String.raw`\p{Pd}\s{0,20}(?:[,/]|${CONJUNCTION})`, "uy");
const SHORTENED =
  /^(\p{L}|re|li|bds|ca|gl|gll|gland|reg|lig|mb|os|st|ut|tu|neo|[a-zäöüß]*(?:diff|inv|met|metast|metastas|lymphat|oss|pulm|hep|kleinz|klarz|zell|wg|dukt|foll|follik|lob|pap|mal|chron|lymph|myel|prox|dist|asc|desc|lat|med|sup|inf|ant|post|sin|dext|ob|unt|klin|hist))$/iu;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of matchesOf(WORD, text)) {
    const start = match.index;
    const end = start + match[0].length;
    const previous = tokens.at(-1);
    const between = text.slice(previous?.end ?? 0, start);
    const gap = previous ? gapOf(between, previous, match[0]) : "stop";
    ELLIPSIS.lastIndex = end;
    tokens.push({
      start,
      end,
      raw: rawOf(match[0]),
      gap,
      startsLine: !previous || (between !== " " && gap !== "hyphen" && /[\r\n\f]/.test(between)),
      elliptic: text.charAt(end) !== " " && ELLIPSIS.test(text),
    });
  }
  return tokens;
}

/** A wrapped word is joined, and an umlaut is one letter however the file encodes it. */
function rawOf(written: string): string {
  return /[\r\n]|[\u0300-\u036f]/.test(written) ? written.replace(/[\p{Pd}\s]/gu, "").normalize("NFC") : written;
}

function gapOf(between: string, previous: Token, word: string): Separator {
  if (between === " ") return "space";
  if (between === ", ") return "comma";
  if (between.length > LONGEST_RUN) return "stop";
  // The full stop of `Mamma-Ca. Seit` also ends a sentence.
  const endsSentence = previous.gap === "hyphen" && /^\p{Lu}/u.test(word);
  const rest = between.startsWith(".") && SHORTENED.test(previous.raw) && !endsSentence ? between.slice(1) : between;
  const breaks = rest.match(/\r\n?|[\n\f]/g)?.length ?? 0;
  const marks = rest.replace(/[\s"'„“”’®*]/g, "").replace(/\p{Pd}/gu, "-");
  if (breaks > 1 || (breaks === 1 && /[\r\n]\s*[^\s("„]/.test(rest))) return "stop";
  if (previous.elliptic) return /[,/]/.test(marks) ? "comma" : "space";
  if (marks === "") return breaks > 0 ? "line" : rest.includes("\t") ? "colon" : "space";
  if (marks === "-") return /^\s.*\s$/s.test(rest) ? "colon" : "hyphen";
  if (marks === "/") return "slash";
  if (/^[)\]]?[,]$/.test(marks)) return "comma";
  if (/^[)\]]?[:=|]$/.test(marks)) return "colon";
  return /^[()[\]]+$/.test(marks) ? "bracket" : "stop";
}

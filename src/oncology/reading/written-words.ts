import type { Span } from "../../text/spans.js";
import { LONGEST_RUN } from "../../text/spelling.js";
import { CONJUNCTION, split, unwrapped } from "../../text/split.js";

/** What stands between a word and the one before it. `stop` ends a sentence or a list item. */
export type Separator = "space" | "hyphen" | "line" | "comma" | "colon" | "bracket" | "slash" | "stop";

/** A word before the lexicon has read it. */
export interface WrittenWord extends Span {
  raw: string;
  gap: Separator;
  startsLine: boolean;
  /** `Nieren-` in `Nieren- und Blasentumor`. */
  elliptic: boolean;
}

const ELLIPSIS = new RegExp(String.raw`\p{Pd}\s{0,20}(?:[,/]|${CONJUNCTION})`, "uy");
const SHORTENED =
  /^(\p{L}|re|li|bds|ca|gl|gll|gland|reg|lig|mb|os|st|ut|tu|neo|[a-zäöüß]*(?:diff|inv|met|metast|metastas|lymphat|oss|pulm|hep|kleinz|klarz|zell|wg|dukt|foll|follik|lob|pap|mal|chron|lymph|myel|prox|dist|asc|desc|lat|med|sup|inf|ant|post|sin|dext|ob|unt|klin|hist))$/iu;

export function writtenWords(text: string): WrittenWord[] {
  const words: WrittenWord[] = [];
  for (const { start, end } of runsOf(text)) {
    const previous = words.at(-1);
    const [between, written] = [text.slice(previous?.end ?? 0, start), text.slice(start, end)];
    const gap = previous ? gapOf(between, previous, written) : "stop";
    ELLIPSIS.lastIndex = end;
    words.push({
      start,
      end,
      raw: unwrapped(written),
      gap,
      startsLine: !previous || (between !== " " && gap !== "hyphen" && /[\r\n\f]/.test(between)),
      elliptic: text.charAt(end) !== " " && ELLIPSIS.test(text),
    });
  }
  return words;
}

/** To the lexicon, letters and digits that touch are one word: `CIN3`, `m0CRPC`. */
function runsOf(text: string): Span[] {
  const runs: Span[] = [];
  for (const { kind, start, end } of split(text)) {
    if (kind === "mark") continue;
    const last = runs.at(-1);
    if (last?.end === start && end - last.start <= LONGEST_RUN) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

function gapOf(between: string, previous: WrittenWord, word: string): Separator {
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

import { type Entity, HEAD_KINDS } from "../lexicon/senses.js";
import { has, type Piece, type Word } from "./words.js";

export type Head = Piece & { senses: { entity: Entity } };

const NOUN_ENDING = /^(e[ns]?|[nsai]|as|ata|um|us|is|i[ai]|)$/;
const SHORT_FORM = /^(ca|n|neo|npl|tu)$/;
const EPONYM =
  /^(Waldenstr|Hodg|Ewing|Bowen|[CK]aposi|[CK]lats|Pancoast|Se[cz]ary|Castleman|Schminc|Vaque|[CK]ru[ck]enberg)/i;
const FORM_OF_ADDRESS = /\b(Herrn?|Frau|Hr\.|Fr\.|Dr\.|med\.|Prof\.) (?!Morbus)(\p{Lu}\p{Ll}+ )?$/u;
const LATIN_GENITIVE = /(?<!al|ar)(i|ae|is|ix|us)$/i;
/** A number that is no date: the `2,3` of a calcium level, the `19-9` of a tumor marker. */
const MEASURE = /^[.\s:=-]{0,4}(?:[+<>]|\d(?!\d{3}\b|\d?[./]\d\d?[./]\d|\d?\/\d\d|\d?\.\d{4}))/;
const GLEASON = /^ [3-5] ?\+ ?[3-5]/;
const CALCIUM = /^[.:]? (?:norm|im Norm|erhöht|erniedrigt|korr|ionis|gesamt)/;
/** The `03` of `Prostata Ca 03`, which has no unit and is no tumor marker's number. */
const SHORT_YEAR = /^\s{1,2}\d\d(?![\d-]|[,.]\d|\s?(?:ml|g|gr|[cm]m|ccm|x)\b|\s?%)/;

/** The piece that makes this word a tumor's name, if one does. */
export function headOf(words: Word[], index: number, text: string): Head | undefined {
  const word = words[index];
  if (!word?.pieces.some(isHead)) return undefined;
  if (isPerson(word, text)) return undefined;
  const heads = word.pieces.filter(isHead);
  const last = heads.at(-1) as Head;
  if (!word.pieces.slice(word.pieces.indexOf(last) + 1).every((piece) => mayFollow(piece, last))) return undefined;
  const short = heads.find(({ stem }) => SHORT_FORM.test(stem));
  if (short && rank(short) <= Math.min(...heads.map(rank)) && !shortFormHolds(short, words, index, text))
    return undefined;
  // `Melanommetastase` also says that there is a melanoma.
  // `Adenomkarzinom` is no adenoma.
  const primaries = heads
    .filter(({ senses }) => ["entity", "cancer"].includes(senses.entity.kind))
    .filter(({ senses }) => senses.entity.behaviour !== "benign" || last.senses.entity.kind !== "cancer");
  const head = (primaries.length > 0 ? primaries : heads).reduce((best, next) =>
    rank(next) <= rank(best) ? next : best,
  );
  const isRecurrenceOfOther =
    head.senses.entity.kind === "bare" && word.pieces.some((piece) => piece !== head && !piece.senses.use);
  return isRecurrenceOfOther ? undefined : head;
}

export function isSite({ senses }: Piece): boolean {
  return senses.organ !== undefined || senses.region !== undefined;
}

/** `Frau Hodgkin`, `Udo Waldenström, geb.`, and the Austrian title in `Primarius Dr. Huber`. */
function isPerson({ raw, start, end, pieces }: Word, text: string): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 40), start), text.slice(end, end + 12)];
  if (raw === "Primarius") return /^ (Dr|Prof|Univ|Doz|Priv)\b/.test(after) || /\bHerrn? $/.test(before);
  const alone = pieces.length === 1 && text.slice(start, end).normalize("NFC") === raw;
  return (
    alone && EPONYM.test(pieces[0]?.text ?? "") && (FORM_OF_ADDRESS.test(before) || /^,? \(?(geb\b|\* ?\d)/.test(after))
  );
}

function isHead(piece: Piece): piece is Head {
  return piece.senses.entity !== undefined && NOUN_ENDING.test(piece.ending);
}

function rank(head: Head): number {
  return HEAD_KINDS.indexOf(head.senses.entity.kind);
}

/** `Melanomexzision` names a tumor and `Tumormarker` does not. After a hyphen anything may follow a named entity. */
function mayFollow(piece: Piece, head: Head): boolean {
  if (piece.senses.use === "not-tail") return false;
  if (piece.fused && head.stem.length <= 3) return false;
  if (piece.senses.use === "not-tumor") return !piece.fused && head.senses.entity.kind === "entity";
  if (piece.senses.use || isSite(piece)) return piece.senses.use === "tail" || !piece.fused || head.ending === "";
  return !piece.fused && (head.senses.entity.kind === "entity" || head.senses.entity.kind === "cancer");
}

/** `Ca` is also calcium and circa, and `N.` a nerve. */
function shortFormHolds(head: Head, words: Word[], index: number, text: string): boolean {
  const [before, word, next, third] = [words[index - 1], words[index] as Word, words[index + 1], words[index + 2]];
  const position = word.pieces.indexOf(head);
  const qualifies = (piece: Piece): boolean =>
    isSite(piece) || ["histology", "invasive", "metastatic"].includes(piece.senses.use ?? "");
  const follows = next?.gap === "space" || (next?.gap === "line" && text.charAt(word.end) !== ".");
  const organ = follows ? next?.pieces[0]?.senses.organ : undefined;
  if (head.stem === "n") {
    const name = has(next, "part") ? third : next;
    const code = name?.pieces[0]?.senses.organ?.code ?? "C47";
    const latin = follows && LATIN_GENITIVE.test(name?.raw ?? "") && !/^C(4[017]|72)/.test(code);
    return word.raw === "N" && word.pieces.length === 1 && latin;
  }
  if (position > 0) {
    const measured = MEASURE.test(text.slice(word.end, word.end + 14)) || has(word, "not-tumor");
    // A Latin adjective, such as `coeliaca` or `hepatica`.
    if (/^\p{Ll}+(?:ia|i)ca$/u.test(word.raw)) return false;
    const named = head.stem === "ca" && !measured && word.raw.length > 3;
    return named || word.pieces.slice(0, position).some(qualifies);
  }
  const rest = text.slice(word.end, word.end + 14);
  if (CALCIUM.test(rest)) return false;
  if (head.stem === "ca" && before && standsForCarcinoma(before, word, rest)) return true;
  if (word.raw === word.raw.toLowerCase() || MEASURE.test(text.slice(word.start + head.stem.length, word.end + 14))) {
    return false;
  }
  const isReason = /\b(bei|b\.|wegen|wg\.) $/.test(text.slice(Math.max(0, word.start - 8), word.start));
  if (isReason && word.pieces.length === 1 && /^(\.?[ \t]*(\r?\n|$|[,;)]))/.test(rest)) return true;
  if (word.pieces.length > 1) return word.pieces.slice(1).every((piece) => piece.senses.entity || isSite(piece));
  const adjoins = word.gap === "space" || /^ \p{Pd} $/u.test(text.slice(before?.end, word.start));
  if (adjoins && before?.pieces.some(qualifies)) return true;
  if (!follows) return false;
  const linked = has(next, "link") && [third, words[index + 3]].some((later) => later?.pieces.some(isSite));
  return organ !== undefined || has(next, "in situ") || (linked && /^de[rs]$/.test(next?.raw ?? ""));
}

/** `Ca` set off from its organ, also across a line break or in a note without capitals. */
function standsForCarcinoma(organ: Word, word: Word, rest: string): boolean {
  if (!organ.pieces.at(-1)?.senses.organ || !["space", "line"].includes(word.gap)) return false;
  if (word.raw !== "ca") return SHORT_YEAR.test(rest) || GLEASON.test(rest) || !MEASURE.test(rest);
  return organ.raw === organ.raw.toLowerCase() && /^(,|\s+\p{L}|\s*\(|$)/u.test(rest);
}

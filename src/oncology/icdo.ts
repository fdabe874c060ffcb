// ICD-O-3: the morphology from a tumor's wording, and the topography from its ICD-10 code. Written codes are read too.
import { matchesOf } from "../text/matches.js";
import { overlap, type Span, type Stated } from "../text/spans.js";
import { type Found, termFinder } from "../text/terms.js";
import { cell, list, readTable } from "../text/word-list.js";
import { codes } from "./registry.js";

export interface StatedMorphology extends Stated {
  /** `general`: no more than carcinoma, sarcoma or lymphoma. `refined`: a word beside the name gives the subtype. */
  form: "code" | "general" | "type" | "refined";
}

interface Meaning {
  role: "type" | "subtype";
  code: string;
  /** The codes that this word turns into its own. */
  refines: string[];
  suits: ((code: string) => boolean) | null;
}

const GENERAL = ["8000/3", "8010/3", "8800/3", "9590/3", "9591/3", "9800/3"];
const WRITTEN = /(?<![\d/.]|\d-)([89]\d{3})\/([0-36])(?![\d/]|\.\d)/g;
/** In characters: how far before and after a tumor's name a word of its subtype may stand. */
const [BEFORE, AFTER] = [60, 80];

let find: ((text: string) => Found<Meaning>[]) | undefined;

function load(): NonNullable<typeof find> {
  return termFinder(
    readTable("lexicon/morphology").map((row) => ({
      wordings: list(row, 1),
      meaning: {
        role: cell(row, 2) ? ("subtype" as const) : ("type" as const),
        code: cell(row, 0),
        refines: list(row, 2),
        suits: cell(row, 3) ? codes(cell(row, 3)) : null,
      },
    })),
  );
}

/** In text order. `tumors` are the ICD-10 codes of the text's tumors, on which some words depend. */
export function findMorphologies(text: string, tumors: string[]): StatedMorphology[] {
  find ??= load();
  const terms = find(text).filter(({ suits }) => !suits || tumors.some(suits));
  const types = terms.filter(({ role }) => role === "type");
  const worded = types.map((type, at): StatedMorphology => {
    const reach = reachOf(text, type, types[at - 1], types[at + 1]);
    const index = terms.indexOf(type);
    const near = terms
      .slice(Math.max(0, index - 12), index + 12)
      .filter((term) => term.role === "subtype" && overlap(term, reach));
    const found: StatedMorphology = { start: type.start, end: type.end, value: type.code, form: "type" };
    for (let steps = 0; steps < 3; steps++) {
      const word = near.find(({ refines }) => refines.includes(found.value));
      if (!word) break;
      Object.assign(found, {
        start: Math.min(found.start, word.start),
        end: Math.max(found.end, word.end),
        value: word.code,
        form: "refined",
      });
    }
    return GENERAL.includes(found.value) ? { ...found, form: "general" } : found;
  });
  return [...worded, ...findWrittenMorphologies(text)].sort((a, b) => a.start - b.start);
}

/** A registry codes the primary, so a metastasis's /6 is its /3. A specimen's number may look like a code. */
export function findWrittenMorphologies(text: string): StatedMorphology[] {
  return matchesOf(WRITTEN, text)
    .filter(({ index }) => !/(?:Nr|Tel|Fax|Az)[.: ]{0,3}\S{0,8}$/.test(text.slice(Math.max(0, index - 16), index)))
    .map(({ 0: code, index }) => ({
      start: index,
      end: index + code.length,
      value: code.replace("/6", "/3"),
      form: "code",
    }));
}

/** The words around a name that can describe it: within its sentence, and not those before the next name. */
function reachOf(text: string, name: Span, previous: Span | undefined, next: Span | undefined): Span {
  const from = Math.max(name.start - BEFORE, previous?.end ?? 0, 0);
  const before =
    text
      .slice(from, name.start)
      .split(/[;:]|\.\s+(?=\p{Lu})|\n(?=[\p{Lu}\d-])/u)
      .at(-1) ?? "";
  const after =
    text
      .slice(name.end, Math.min(name.end + AFTER, next?.start ?? Infinity))
      .split(/;|\p{L}{4}\.\s|\n\s*\n|\b(?:kein|ohne (?!spez)|daneben|begleit)/iu)[0] ?? "";
  const isNextsToo = next !== undefined && name.end + after.length >= next.start;
  return {
    start: name.start - before.length,
    end: name.end + (isNextsToo ? after.search(/,|\s(?:und|mit)\s|$/) : after.length + 4),
  };
}

/** A topography that is written as one: `ICD-O: C50.4 M8500/3`. */
export function findTopographies(text: string): Stated[] {
  return matchesOf(
    /C\d\d\.\d(?!\d)(?:(?<=(?:ICD-O|Topogra)[^\n]{0,30})|(?=[\s,;/]{1,3}M?[ -]?[89]\d{3}\/\d))/g,
    text,
  ).map(({ 0: value, index }) => ({
    start: index,
    end: index + value.length,
    value,
  }));
}

let sites: { fits: (code: string) => boolean; topography: string }[] | undefined;

/** Null where the code does not tell the site, as a lymphoma's does not, or lacks its subsite. */
export function topographyOf(code: string): string | null {
  sites ??= readTable("lexicon/topography").map((row) => ({ fits: codes(cell(row, 0)), topography: cell(row, 1) }));
  const row = sites.find(({ fits }) => fits(code));
  const topography = row?.topography.replace("same", code.slice(0, 3)).replace("*", code.charAt(4)) ?? "";
  return /^C\d\d\.\d$/.test(topography) ? topography : null;
}

import { overlapsAny } from "../../text/spans.js";
import { category } from "../coding/site.js";
import { readWording } from "../coding/wording.js";
import { isPrimaryCategory } from "../icd10.js";
import type { Lexicon } from "../lexicon.js";
import type { Coding, Mention } from "../mention.js";
import { spelling, type Word } from "../reading/words.js";
import { advise, validIn } from "./advice.js";
import type { Catalog } from "./catalog.js";
import { asLoneWording } from "./lone-wording.js";

const NO_ORGAN = /^(C76|C80|D21|D36|D48)/;

/** The lexicon's mentions with the catalogue's advice, and those that only the catalogue knows. */
export function withCatalog(
  mentions: Mention[],
  words: Word[],
  text: string,
  catalog: Catalog,
  lexicon: Lexicon,
): Mention[] {
  const isMentioned = overlapsAny(mentions);
  const listed = words.flatMap((word) => listedEntity(word, catalog) ?? []).filter((entity) => !isMentioned(entity));
  const lone = listed.length === 0 ? asLoneWording(mentions, words, text, catalog, lexicon) : undefined;
  return [...(lone ?? adviseUnsure(mentions, text, catalog, lexicon)), ...listed]
    .map((mention) => ({ ...mention, coding: validIn(catalog, mention.coding) }))
    .sort((a, b) => a.start - b.start);
}

/** In a letter the catalogue speaks only where the lexicon is unsure. */
function adviseUnsure(mentions: Mention[], text: string, catalog: Catalog, lexicon: Lexicon): Mention[] {
  return mentions.map((mention) => {
    const unsure = mention.kind === "entity" && mention.coding.doubts.length > 0;
    const coding = unsure ? advise(text.slice(mention.start, mention.end), mention.coding, catalog, lexicon) : null;
    if (coding && coding.icd10 !== mention.coding.icd10 && standsAgainst(mention, coding, text, lexicon)) {
      const alternatives = [...new Set([coding.icd10, ...mention.coding.alternatives])];
      return { ...mention, coding: { ...mention.coding, alternatives } };
    }
    // Without a site in the text, the catalogue's code is a default too, and another mention may know better.
    const siteless = mention.coding.doubts.filter(
      (doubt) => doubt === "site-unknown" && !coding?.doubts.includes(doubt),
    );
    return coding ? { ...mention, coding: { ...coding, doubts: [...coding.doubts, ...siteless] } } : mention;
  });
}

/**
 * The catalogue files `tubuläres Adenom` under no site; in a letter the usual one is the better guess.
 * Where coding guides differ on a wording that the lexicon knows (`Angiomyolipom`), the catalogue is one opinion.
 */
function standsAgainst({ start, end, coding }: Mention, advised: Coding, text: string, lexicon: Lexicon): boolean {
  if (NO_ORGAN.test(advised.icd10)) return true;
  return (
    !coding.doubts.includes("site-unknown") && readWording(text.slice(start, end), "", lexicon).unknown.length === 0
  );
}

function listedEntity(word: Word, catalog: Catalog): Mention | undefined {
  const last = word.pieces.at(-1);
  if (last?.match !== "none" || !/om(en?|e?s|a)?$/.test(last.text)) return undefined;
  const code = catalog.exact.get(
    spelling([word])
      .trim()
      .replace(/om(en?|e?s|a)$/, "om"),
  )?.code;
  if (!code || !isPrimaryCategory(category(code))) return undefined;
  const span = { start: word.start, end: word.end };
  return {
    ...span,
    head: span,
    kind: "entity",
    coding: { icd10: category(code), icd10Full: code, alternatives: [], doubts: ["code-uncertain"] },
  };
}

import type { Mention } from "../mention.js";
import { isSystemic } from "../registry.js";
import { isVaguer } from "../registry-organs.js";

/** `B-NHL (DLBCL)` is one wording, coded by the subtype in its brackets. */
export function joinSubtypes(mentions: Mention[], text: string): Mention[] {
  const joined: Mention[] = [];
  for (const mention of mentions) {
    const general = joined.at(-1);
    if (general && isSubtype(general, mention, text)) {
      joined[joined.length - 1] = { ...general, end: mention.end + 1, coding: mention.coding };
    } else joined.push(mention);
  }
  return joined;
}

function isSubtype(general: Mention, specific: Mention, text: string): boolean {
  return (
    text[specific.end] === ")" &&
    /^ ?\($/.test(text.slice(general.end, specific.start)) &&
    general.kind === "entity" &&
    isSystemic(general.coding.icd10) &&
    isVaguer(general.coding, specific.coding)
  );
}

import { isMetastasisCode } from "../icd10.js";
import type { Behaviour } from "../lexicon/senses.js";
import type { Lexicon } from "../lexicon.js";

export const UNKNOWN_SITE = "C80.9";

/** The code for a morphology group with this behaviour at this site. */
export function compose(site: string, behaviour: Behaviour, group: string, lexicon: Lexicon): string {
  const column = behaviour === "unknown" ? "uncertain" : behaviour;
  const override = lexicon.overrides
    .get(group)
    ?.find((row) => row.behaviour === column && (row.sites.length === 0 || row.sites.some((s) => site.startsWith(s))));
  if (override) return withDigit(override.code, site);
  if (column === "malignant") return isMetastasisCode(site) ? UNKNOWN_SITE : site;
  const row = [5, 3].reduce(
    (found, length) => found ?? lexicon.behaviours.get(site.slice(0, length)),
    lexicon.behaviours.get(site),
  );
  return withDigit(row?.[column] || (lexicon.behaviours.get("C80")?.[column] ?? site), site);
}

/** `D04.*` takes its fourth character from the site. */
function withDigit(code: string, site: string): string {
  return code.replace("*", site.charAt(4) || "9");
}

/** Leukaemias, myeloma and C88 have a fifth character for complete remission. */
export function withRemission(code: string, wording: string): string {
  if (!/^C(88|9[0-5])\.\d$/.test(code)) return code;
  const remission =
    /(?<!(ohne|ceine?|nicht in) (\w+ ){0,2})\b((complett|vollstandig)\w* remission|voll ?remission|s?cr\b)/;
  return code + (remission.test(wording) ? "1" : "0");
}

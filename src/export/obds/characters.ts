// The schema's datatypeA (names), datatypeB (addresses) and datatypeC (free text), without their sequences of a letter
// and a combining mark.

const LETTERS = "À-ÖØ-öø-žƇƈƏƗƠơƯưƷǍ-ǜǞǟǢ-ǰǴǵǸ-ǿȒȓȘ-țȞȟȧ-ȳəɨʒʹʺʾʿˈˌḂḃḆḇḊ-ḑḜ-ḫḯ-ḷḺḻṀ-ṉṒ-ṛṞ-ṣṪ-ṯẀ-ẇẌ-ẗẞẠ-ỹ’‡";
const FREE = ` -~¡-¬®-ž€${LETTERS}`;

export const NAME = new RegExp(`^[ ',\\-.A-Z\`-z~¨´·${LETTERS}]{1,255}$`, "u");
export const ADDRESS = new RegExp(`^[ -~¡-£¥§-¬®-·¹-»¿-ž€${LETTERS}]{1,255}$`, "u");
export const FREE_TEXT = new RegExp(`^[${FREE}]{1,255}$`, "u");
export const ID = /^[^\p{C}]{1,50}$/u;

const NOT_FREE = new RegExp(`[^${FREE}]`, "gu");
const SPELLED: Record<string, string> = {
  α: "alpha",
  β: "beta",
  γ: "gamma",
  κ: "kappa",
  λ: "lambda",
  "≤": "<=",
  "≥": ">=",
};

/** Changes typography alone, never a letter. */
export function plainTypography(text: string): string {
  return text
    .normalize()
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[‘‚]/g, "'")
    .replace(/[“”„]/g, '"')
    .trim();
}

/** A wording must not keep a tumor from being reported, so what the schema forbids is spelled out or marked. */
export function toFreeText(text: string | null | undefined, longest: number): string | undefined {
  const spelled = plainTypography(text ?? "").replace(
    NOT_FREE,
    (character) => SPELLED[character] ?? character.normalize("NFKC").replace(NOT_FREE, "?"),
  );
  return spelled.trim().slice(0, longest).trim() || undefined;
}

/** For the elements that take only the characters of an address. */
export function toNameText(text: string | undefined): string | undefined {
  return toFreeText(text, 255)?.replace(/./gu, (character) => (ADDRESS.test(character) ? character : "?"));
}

// How every reader writes a check box into the text. `src/text/ticks.ts` works out what the boxes say.

/** A form's control, which is known to be a check box or a radio button. */
export function tick(isTicked: boolean): string {
  return isTicked ? "☒" : "☐";
}

/** A box that is only drawn. An empty one may as well be a bullet, so it has a sign of its own. */
export function drawnTick(isTicked: boolean): string {
  return isTicked ? "☒" : "□";
}

/** A check box whose state the file does not hold. */
export const LOST_TICK = "⍰";

// Word stores a character of a symbol font as its number in that font, or as U+F000 plus that number.
const SYMBOL = pairs("2d- 61α 62β 67γ 64δ 6bκ 6cλ 6dµ a3≤ ac← ad↑ ae→ af↓ b0° b1± b3≥ b4× b7• bb≈ c6Ø de→");
const WINGDINGS = pairs("6f□ 70□ 71❑ 72❑ a8□ 78☒ fd☒ fe☒ fb✗ fc✓ a1○ a2○ 6d○ a4◉ a5◉ df← e0→ e8→ f0→");
const WINGDINGS_2 = pairs("2a□ 30□ 35□ a3□ 4f✗ 50✓ 51☒ 52☒ 53☒ 54☒ 55◉ 56◉ 99○ 9a○ 9d◉ 9e◉");
const WEBDINGS = pairs("61✓ 63□ 72✗");
const ZAPF_DINGBATS = pairs("33✓ 34✓ 35✗ 36✗ 37✗ 38✗ 6d○ 6f❏ 70❐ 71❑ 72❒");

function pairs(list: string): Map<number, string> {
  return new Map(list.split(" ").map((pair) => [Number.parseInt(pair.slice(0, 2), 16), pair.slice(2)]));
}

/** Whether all characters of the font are pictures, whatever letters they are stored as. */
export function isPictureFont(font = ""): boolean {
  return /wingdings|webdings|dingbats/i.test(font);
}

/** What a symbol font shows for this code. An ornament counts as a bullet. */
export function symbolCharacter(code: number, font = "Symbol"): string {
  const number = code & 0xff;
  if (number === 0x20) return " ";
  if (/wingdings[ -]?2/i.test(font)) return WINGDINGS_2.get(number) ?? "•";
  if (/wingdings(?![ -]?3)/i.test(font)) return WINGDINGS.get(number) ?? "•";
  if (/webdings/i.test(font)) return WEBDINGS.get(number) ?? "•";
  if (/dingbats/i.test(font)) return ZAPF_DINGBATS.get(number) ?? "•";
  if (isPictureFont(font)) return "•";
  return SYMBOL.get(number) ?? (number > 0x20 && number < 0x7f ? String.fromCharCode(number) : "•");
}

/** What a text shows in this font: in Wingdings, `þ` is a ticked box. */
export function inFont(text: string, font: string | undefined): string {
  const codes = isPictureFont(font) ? /[\x21-\x7E\xA1-\xFF\uF020-\uF0FF]/g : /[\uF020-\uF0FF]/g;
  // A converter may keep a box from Wingdings and drop the font's name.
  const hasLostFont = (sign: string): boolean =>
    /[\uF0A8\uF0FD\uF0FE]/.test(sign) && !isPictureFont(font) && !/symbol/i.test(font ?? "");
  return text.replace(codes, (sign) => symbolCharacter(sign.charCodeAt(0), hasLostFont(sign) ? "Wingdings" : font));
}

import type { Drawing } from "./drawing.js";
import { areaOf, type Box, intersection } from "./geometry.js";
import type { Row } from "./rows.js";

/** More characters than a stamp or a fax line has. */
const REAL_TEXT = 250;
/** More path data than frames and rules need; about a line of text in outlines. */
const OUTLINED_TEXT = 5000;

/** The share of a page that a few pasted lines cover. */
const PASTED_TEXT = 0.025;

/** Whether the fonts give no characters, or the wrong ones. */
export function isGarbled(text: string): boolean {
  const visible = text.replace(/[\s._•–=*|+·☐☑☒❑\u2500-\u25FF-]/g, "");
  const count = (pattern: RegExp): number => visible.length - visible.replace(pattern, "").length;
  if (count(/[^\x21-\x7eäöüÄÖÜßéµ°§€„“”’×±≤≥→]/g) > Math.max(2, 0.3 * visible.length)) return true;
  if (visible.length < 40) return false;
  if (isScrambled(text)) return true;
  if (count(/\uFFFD/g) > 0.08 * visible.length) return true;
  // Glyph numbers taken for characters give mostly punctuation, or letters without vowels.
  const letters = count(/\p{L}/gu);
  return letters + count(/\d/g) < 0.5 * visible.length || (letters > 100 && count(/[aeiouäöü]/gi) < 0.17 * letters);
}

/** Text decoded with the wrong font has no spaces and random capitals. URLs are split at their punctuation. */
function isScrambled(text: string): boolean {
  const stretches = text.split(/[\s/@=+_-]/).filter((one) => one.length > 40 && one.split(/\p{Ll}\p{Lu}/u).length > 3);
  return stretches.join("").length > 0.5 * text.length;
}

/** Whether the page shows a picture in place of text. `body` is its text without header and footer. */
export function isPictured({ width, height, images, outlines }: Omit<Drawing, "glyphs">, body: Row[]): boolean {
  const share = images.reduce((sum, image) => sum + areaOf(image), 0) / (width * height);
  const characters = body.reduce((sum, row) => sum + row.text.length, 0);
  if (characters === 0) return share > 0.05 || outlines > OUTLINED_TEXT;
  return characters < REAL_TEXT && (share > 0.25 || outlines > 10 * OUTLINED_TEXT);
}

/** Whether images or outlines may hold text of their own. Logos at the top and bottom do not count. */
export function mayPictureText({ width, height, images, outlines, glyphs }: Drawing): boolean {
  const middle: Box = [0, 0.15 * height, width, 0.85 * height];
  const pictured = images.reduce((sum, image) => sum + areaOf(intersection(image, middle)), 0);
  if (glyphs.length === 0) return images.length > 0 || outlines > OUTLINED_TEXT / 10;
  const isShort = glyphs.length < REAL_TEXT;
  return pictured > PASTED_TEXT * width * height || outlines > (isShort ? 1 : 10) * OUTLINED_TEXT;
}

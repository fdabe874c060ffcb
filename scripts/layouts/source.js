import { readFileSync } from "node:fs";
import { join } from "node:path";

export const SOFT_HYPHEN = "\u00ad";
export const FOOTER = "Beispielallee 1 · 00001 Musterstadt · Amtsgericht Musterstadt HRB 2011 · Stand 01/2020";
export const FONTS = {
  sans: "Liberation Sans",
  serif: "Liberation Serif",
  mono: "Liberation Mono",
  ligatures: "DejaVu Serif",
};

/**
 * The letters of a folder. In a letter's text, blank lines part the blocks: clinic, date, patient, then the body.
 * A block may begin with a heading that ends in a colon. `- ` begins an item, and tabs part the cells of a row.
 */
export function readLetters(folder) {
  const lines = readFileSync(join(folder, "letters.jsonl"), "utf8").trim().split("\n");
  return lines.map(JSON.parse).map(({ id, layout }) => {
    const [clinic, date, patient, ...body] = readFileSync(join(folder, `${id}.txt`), "utf8")
      .trim()
      .split("\n\n");
    const blocks = body.map((block) => toBlock(block.split("\n"), layout));
    const header = `${patient}, Brief vom ${date.slice(-10)}`;
    return { id, layout: { size: 10, top: 20, ...layout }, clinic, date, patient, header, blocks };
  });
}

function toBlock(lines, { hyphenate }) {
  const heading = lines[0].endsWith(":") ? lines.shift() : null;
  const texts = hyphenate ? lines.map(withSoftHyphens) : lines;
  if (texts[0].startsWith("- ")) return { heading, items: texts.map((text) => text.slice(2)) };
  if (texts[0].includes("\t")) return { heading, rows: texts.map((text) => text.split("\t")) };
  return { heading, prose: texts.join(" ") };
}

/** The basic German rule, so that no producer needs a dictionary: a syllable's last consonant goes to the next line. */
function withSoftHyphens(text) {
  const syllable =
    /(?<=\p{L}{3})(?<![aeiouäöü]s(?=ch))(?=(?:sch|ch|ck|ph|th|(?<![cpt])h|[bdfglmnprstvwz])[aeiouäöüy]\p{L}{2})/gu;
  return text.replace(syllable, SOFT_HYPHEN);
}

export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

// Hospital systems export a text field as they hold it: as HTML, as RTF, or with the escapes of an HL7 message.

const RTF = /^\s*\{\\rtf/;
/** RTF that has been cut out of its file. */
const RTF_PART = /\\(?:pard?|line)(?![a-z])|\\'[\da-f]{2}/;
const HL7 = /\\(?:[FSRETHN]|X(?:[\dA-Fa-f]{2})+|\.(?:br|sp|in|ti|sk|ce|fi|nf) ?[+-]?\d*)\\/;
const tags = (names: string): RegExp => new RegExp(`</?(?:${names})(?:\\s[^<>]*)?/?>`, "i");
const HTML_BLOCK = tags("!doctype|html|body|p|br|div|ul|ol|li|dl|table|tr|td|h[1-6]|hr|pre");
const HTML_INLINE = tags("a|b|i|u|s|em|strong|span|font|sup|sub|del|ins|strike|img|input");
const HTML_ENTITY = /&(?:[aouAOU]uml|szlig|nbsp|amp|lt|gt|quot|apos|[nm]dash|eacute|micro|deg|#\d+|#x[\dA-Fa-f]+);/;
/** HL7's `~` between two words, but not that of `ED ~2019`; and the `\n` of a database's dump, but not that of a path. */
const LINE_BREAK = /(?<=[^\s~])~+(?=\p{L}|[-•]|\d{1,2}[.)] )|(?:\\r)?\\n(?!\p{Ll})|_x000D_\n?/gu;
/** An HL7 message may carry RTF, and HTML may have been escaped twice. */
const MOST_LAYERS = 3;
/** The time to parse HTML grows with the square of its depth. A long letter from Word has a few thousand tags. */
const MOST_TAGS = 20_000;

/** The text that the hospital system shows for a cell. Null where its markup is damaged, or holds a large picture. */
export async function shownText(cell: string): Promise<string | null> {
  let text: string | null = cell;
  for (let layer = 0; layer < MOST_LAYERS && text !== null; layer++) {
    const inner: string | null = await withoutMarkup(text);
    if (inner === text) return text.replace(LINE_BREAK, "\n");
    text = inner;
  }
  return text;
}

/** Most tables hold plain text, so each parser is loaded only when it is needed. */
async function withoutMarkup(text: string): Promise<string | null> {
  if (!RTF.test(text) && HL7.test(text)) return (await import("../hl7/escapes.js")).hl7ToText(text);
  if (RTF.test(text) || RTF_PART.test(text)) {
    const { rtfToText } = await import("../rtf/rtf-flow.js");
    return rtfToText(RTF.test(text) ? text.trim() : `{\\rtf1 ${text}}`);
  }
  const hasBlocks = HTML_BLOCK.test(text);
  if (!hasBlocks && !HTML_INLINE.test(text) && !HTML_ENTITY.test(text)) return text;
  if (text.split("<", MOST_TAGS).length === MOST_TAGS) return null;
  const { htmlToText } = await import("../html/html-flow.js");
  // Without paragraphs of its own, the cell's line breaks are the text's.
  return htmlToText(hasBlocks ? text : text.replaceAll("\n", "<br>"));
}

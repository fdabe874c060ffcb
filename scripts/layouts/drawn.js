import { degrees, PDFDocument, StandardFonts } from "pdf-lib";
import { FOOTER, SOFT_HYPHEN } from "./source.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [595, 842, 70, 80, 760];
const FAMILIES = { sans: "Helvetica", serif: "TimesRoman", ligatures: "TimesRoman", mono: "Courier" };
const SYMBOLS = { "\uf0b7": "•", "\uf02d": "−" };

/**
 * Draws as the report generator of a hospital system does: fonts not embedded, the footer first, each word placed by
 * itself, and every page from top to bottom, whatever column or cell a word belongs to.
 */
export async function draw({ layout, clinic, date, patient, header, blocks }) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const family = FAMILIES[layout.font];
  const [font, bold, symbol] = [family, `${family}Bold`, "Symbol"].map((name) =>
    pdf.embedStandardFont(StandardFonts[name]),
  );
  const { size } = layout;
  const pitch = 1.3 * size;
  const width = layout.columns ? 218 : layout.sidebar ? 340 : 455;
  const set = (text, x, room, style = {}) => setLines(text, x, room, { font, size, justify: layout.justify, ...style });
  const lines = blocks.flatMap((block) => [[], ...blockLines(block, layout, width, set, { bold, symbol })]);

  const top = TOP + layout.top + 50;
  const perColumn = layout.columns ? Math.ceil(lines.length / 2) : Math.floor((BOTTOM - top) / pitch);
  const pages = [
    [
      { text: clinic, x: LEFT, y: TOP, font: bold, size: 14 },
      { text: date, x: LEFT + width / 2, y: top - 30, font, size },
      { text: patient, x: LEFT, y: top - pitch, font: bold, size },
      ...(layout.sidebar ?? []).map((text, row) => ({ text, x: 440, y: top + row * pitch, font, size: 8 })),
    ],
  ];
  lines.forEach((words, index) => {
    const next = index >= perColumn;
    const [page, x, start] = !next ? [0, LEFT, top] : layout.columns ? [0, LEFT + width + 20, top] : [1, LEFT, TOP];
    pages[page] ??= [{ text: header, x: LEFT, y: 50, font, size: 8 }];
    const y = start + (next ? index - perColumn : index) * pitch;
    pages[page].push(...words.map((word) => ({ ...word, x: x + word.x, y })));
  });
  pages.forEach((words, index) => {
    const page = pdf.addPage(layout.rotate ? [HEIGHT, WIDTH] : [WIDTH, HEIGHT]);
    const rotate = degrees(layout.rotate ?? 0);
    page.setRotation(rotate);
    const footer = { text: `${FOOTER} · Seite ${index + 1}/${pages.length}`, x: LEFT, y: 800, font, size: 7 };
    const sorted = words.toSorted((a, b) => a.y - b.y || a.x - b.x);
    for (const { text, x, y, ...style } of [footer, ...(layout.looseUmlauts ? sorted.flatMap(looseMarks) : sorted)])
      page.drawText(text, { ...style, rotate, ...(layout.rotate ? { x: y, y: x } : { x, y: HEIGHT - y }) });
  });
  return pdf.save();
}

function blockLines({ heading, items, rows, prose }, layout, width, set, { bold, symbol }) {
  if (!heading) return set(prose, 0, width);
  if (layout.runIn) return set(`${heading} ${prose}`, 0, width);
  const x = layout.leftHeadings ? 105 : 0;
  const bullet = SYMBOLS[layout.bullet]
    ? set(SYMBOLS[layout.bullet], x, 16, { font: symbol })
    : set(layout.bullet, x, 16);
  const start = (column) => layout.columnWidths.slice(0, column).reduce((sum, each) => sum + each, 0);
  const cell = (text, column) => set(text, start(column), layout.columnWidths[column] - 8);
  const content = items
    ? items.flatMap((item) => beside([bullet, set(item, x + 16, width - x - 16)]))
    : rows
      ? rows.flatMap((row) => beside(row.map(cell)))
      : set(prose, x, width - x);
  const title = set(layout.spaced ? [...heading].join(" ") : heading, 0, x ? x - 10 : width, { font: bold });
  return layout.leftHeadings ? beside([title, content]) : [...title, ...content];
}

function beside(columns) {
  const length = Math.max(...columns.map((lines) => lines.length));
  return Array.from({ length }, (_, row) => columns.flatMap((lines) => lines[row] ?? []));
}

const widthOf = (text, { font, size }) => [...text].reduce((sum, char) => sum + font.widthOfTextAtSize(char, size), 0);

/** Breaks a text into lines of placed words, at spaces, hyphens and soft hyphens. */
function setLines(text, left, room, { justify, ...style }) {
  const shown = (line) =>
    line
      .replace(/\u00ad$/, "-")
      .replaceAll(SOFT_HYPHEN, "")
      .trim();
  const lines = [""];
  for (const piece of text.split(/(?<=[ \u00ad]|-(?! ))/)) {
    if (lines.at(-1) && widthOf(shown(lines.at(-1) + piece), style) > room) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines.map(shown).map((line, index) => {
    const words = line.split(" ");
    const stretch = justify && index < lines.length - 1 ? (room - widthOf(line, style)) / (words.length - 1 || 1) : 0;
    let x = left;
    return words.map((word) => {
      const placed = { text: word, x, ...style };
      x += widthOf(`${word} `, style) + stretch;
      return placed;
    });
  });
}

/** As TeX's old fonts have it: the dots, then the vowel beneath them. */
function looseMarks({ text, x, ...style }) {
  return text.split(/([äöü])/).flatMap((part) => {
    const at = x;
    x += widthOf(part, style);
    if (!/^[äöü]$/.test(part)) return [{ ...style, text: part, x: at }];
    return [
      { ...style, text: "¨", x: (at + x - widthOf("¨", style)) / 2 },
      { ...style, text: part.normalize("NFD")[0], x: at },
    ];
  });
}

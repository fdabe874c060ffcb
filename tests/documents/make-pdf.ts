import { degrees, PDFDocument, type PDFPage, StandardFonts } from "pdf-lib";
import sharp from "sharp";
import type { Reading, SectionKind } from "../../src/text/reading.js";

/** Positions are in points from the displayed page's top left corner; `y` is the baseline. */
export interface Text {
  text: string;
  x: number;
  y: number;
  size?: number;
  font?: StandardFonts;
}

export interface PageSpec {
  texts?: Text[];
  rotate?: 0 | 90 | 180 | 270;
  /** The share of the page's height that an image covers. */
  image?: number;
  draw?: (page: PDFPage) => void;
}

const [WIDTH, HEIGHT] = [595, 842];
const PIXEL = await sharp({ create: { width: 1, height: 1, channels: 3, background: "black" } })
  .png()
  .toBuffer();

/** Its fonts are the standard ones, and not embedded. */
export async function makePdf(...pages: PageSpec[]): Promise<Uint8Array> {
  const pdf = await PDFDocument.create();
  for (const { texts = [], rotate = 0, image, draw } of pages) {
    const page = pdf.addPage(rotate % 180 === 0 ? [WIDTH, HEIGHT] : [HEIGHT, WIDTH]);
    page.setRotation(degrees(rotate));
    if (image) page.drawImage(await pdf.embedPng(PIXEL), { width: WIDTH, height: HEIGHT * image });
    for (const { text, x, y, size = 11, font = StandardFonts.Helvetica } of texts) {
      const position = {
        0: { x, y: HEIGHT - y },
        90: { x: y, y: x },
        180: { x: WIDTH - x, y },
        270: { x: HEIGHT - y, y: WIDTH - x },
      }[rotate];
      page.drawText(text, { ...position, size, font: pdf.embedStandardFont(font), rotate: degrees(rotate) });
    }
    draw?.(page);
  }
  return pdf.save({ useObjectStreams: false });
}

/** Sets the lines of a text one below the other. */
export function column(text: string, { x = 70, y = 200, ...style }: Partial<Text> = {}): Text[] {
  const pitch = 1.25 * (style.size ?? 11);
  return text
    .split("\n")
    .map((line, index) => ({ ...style, text: line, x, y: y + index * pitch }))
    .filter((line) => line.text !== "");
}

export function textsOf({ text, sections }: Pick<Reading, "text" | "sections">, kind: SectionKind): string[] {
  return sections.filter((section) => section.kind === kind).map(({ start, end }) => text.slice(start, end));
}

import { createRequire } from "node:module";
import { dirname } from "node:path";
import { getDocument, OPS, type PDFPageProxy, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type Drawing, type Font, type Operation, trace } from "./drawing.js";
import type { Matrix } from "./geometry.js";

// pdf.js wants folders with a trailing forward slash, on Windows too.
const ASSETS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")).replaceAll("\\", "/");
const OPERATION_NAMES = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));

// pdf.js passes over content that it cannot decode, and tells of it only in a warning.
const LOST_CONTENT =
  /Invalid stream|Unknown command|ignoring (?:errors|sub-stream|XObject)|translateFont failed|Unterminated|Skipping command|Filter ".*" is not supported/;
let losses = 0;
console.warn = (message: unknown): void => {
  if (LOST_CONTENT.test(String(message))) losses += 1;
};

/**
 * Follows the drawing operations instead of asking for the text content, which drops soft hyphens, form
 * fields, images and the positions of single accents.
 */
export async function* drawPages(bytes: Uint8Array): AsyncGenerator<Drawing> {
  const task = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: `${ASSETS}/cmaps/`,
    standardFontDataUrl: `${ASSETS}/standard_fonts/`,
    wasmUrl: `${ASSETS}/wasm/`,
    isEvalSupported: false,
    useSystemFonts: false,
    verbosity: VerbosityLevel.WARNINGS,
  });
  try {
    const pdf = await task.promise;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      yield await draw(page);
      page.cleanup();
    }
  } finally {
    await task.destroy();
  }
}

async function draw(page: PDFPageProxy): Promise<Drawing> {
  const lossesBefore = losses;
  const { fnArray, argsArray } = await page.getOperatorList();
  const operations = fnArray.flatMap((code, index) => expand(OPERATION_NAMES.get(code) ?? "", argsArray[index] ?? []));
  const fonts = new Map<string, Font>();
  for (const [name, id] of operations) {
    if (name === "setFont" && !fonts.has(id)) fonts.set(id, await loadFont(page, id));
  }
  const { width, height, transform } = page.getViewport({ scale: 1 });
  return { ...trace(operations, fonts, { width, height }, transform as Matrix), damaged: losses > lossesBefore };
}

/** A graphics state may set the font too. */
function expand(name: string, parameters: unknown[]): Operation[] {
  if (name !== "setGState") return [[name, ...parameters] as Operation];
  const settings = parameters[0] as [string, [string, number]][];
  return settings.filter(([key]) => key === "Font").map(([, font]) => ["setFont", ...font]);
}

async function loadFont(page: PDFPageProxy, id: string): Promise<Font> {
  const font = await new Promise<{
    name?: string;
    bold?: boolean;
    fontMatrix?: number[];
    isType3Font?: boolean;
  } | null>((resolve) => page.commonObjs.get(id, resolve));
  return {
    bold: font?.bold === true || /bold|black|heavy|demi|cmbx/i.test(font?.name ?? ""),
    pictorial: /wingdings|dingbats|webdings/i.test(font?.name ?? ""),
    unit: font?.fontMatrix?.[0] ?? 0.001,
    type3: font?.isType3Font === true,
  };
}

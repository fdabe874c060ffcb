import { createRequire } from "node:module";
import { dirname } from "node:path";
import {
  AnnotationMode,
  getDocument,
  OPS,
  type PDFDocumentProxy,
  type PDFPageProxy,
  VerbosityLevel,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import { LimitPassed } from "../../files/child/serve.js";
import type { Limits } from "../../files/limits.js";
import { isPictureFont } from "../ticks.js";
import { withDamageExposed } from "./checksums.js";
import { type Font, type Operation, type Trace, trace } from "./drawing.js";
import { type Annotation, isFilled, isTickField } from "./form-fields.js";
import type { Matrix } from "./geometry.js";

// pdf.js wants folders with a trailing forward slash, on Windows too.
const ASSETS = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")).replaceAll("\\", "/");
const OPERATION_NAMES = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));

const STATE_SETTERS = new Map<string, "setFillAlpha" | "setStrokeAlpha" | "setLineWidth">([
  ["ca", "setFillAlpha"],
  ["CA", "setStrokeAlpha"],
  ["LW", "setLineWidth"],
]);

type LoadedFont = Font & { failed: boolean };

// pdf.js passes over content that it cannot decode, and tells of it only in a warning.
const LOSSES = {
  content:
    /Invalid stream|Unknown command|ignoring (?:errors|sub-stream|XObject|ToUnicode)|(?:translateFont|preEvaluateFont|lookup) failed|Unterminated|Skipping command|Filter ".*" is not supported|Font ".*" is not available|ensureStateFont|Invalid cMap|Image dimensions are missing|decode inline image/,
  image: /ignoring the rest of the image|reached the end of the image data|unexpected (?:MCU )?data|Falling back to JS/,
  size: /Image exceeded maximum/,
};
const losses = new Set<string>();
console.warn = (message: unknown): void => {
  for (const [kind, pattern] of Object.entries(LOSSES)) if (pattern.test(String(message))) losses.add(kind);
};

export async function withPdf<T>(
  bytes: Uint8Array,
  limits: Limits,
  use: (pdf: PDFDocumentProxy) => Promise<T>,
): Promise<T> {
  const task = getDocument({
    data: withDamageExposed(bytes),
    cMapUrl: `${ASSETS}/cmaps/`,
    standardFontDataUrl: `${ASSETS}/standard_fonts/`,
    wasmUrl: `${ASSETS}/wasm/`,
    isEvalSupported: false,
    useSystemFonts: false,
    maxImageSize: Math.ceil(limits.maxMegapixels * 1e6),
    verbosity: VerbosityLevel.WARNINGS,
  });
  try {
    const pdf = await task.promise;
    if (pdf.numPages > limits.maxPages) throw new LimitPassed("maxPages");
    return await use(pdf);
  } finally {
    await task.destroy();
  }
}

/**
 * Follows the drawing operations instead of asking for the text content, which drops soft hyphens, form
 * fields, images and the positions of single accents.
 */
export async function draw(pdf: PDFDocumentProxy, page: PDFPageProxy, annotations: Annotation[]): Promise<Trace> {
  const layers = await pdf.getOptionalContentConfig();
  losses.clear();
  const { fnArray, argsArray } = await page.getOperatorList();
  if (losses.has("size")) throw new LimitPassed("maxMegapixels");
  const operations = fnArray.flatMap((code, index) =>
    expand(OPERATION_NAMES.get(code) ?? "", argsArray[index] ?? [], layers),
  );
  const fonts = new Map<string, LoadedFont>();
  for (const [name, id] of operations) {
    if (name === "setFont" && !fonts.has(id)) fonts.set(id, await loadFont(page, id));
  }
  const imageIds = fnArray.flatMap((code, index) => (code === OPS.paintImageXObject ? [argsArray[index][0]] : []));
  const images = await Promise.all(imageIds.map((id) => load(page, id)));
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const passedOver = new Set(annotations.filter(isTickField).map(({ id }) => id));
  const drawing = trace(operations, fonts, { width, height }, transform as Matrix, passedOver);
  // A font that failed gives no glyphs for its text, and not always a warning.
  const isFontLost = [...fonts.values()].some((font) => font.failed);
  const imageLost = losses.has("image") || images.includes(null);
  const isLost = losses.has("content") && (!annotations.some(isFilled) || (await losesOwnContent(page)));
  return { ...drawing, damaged: drawing.damaged || isFontLost || isLost, imageLost };
}

/** pdf.js can fail on the look that it makes up for a form field. That loses nothing, since the value is read too. */
async function losesOwnContent(page: PDFPageProxy): Promise<boolean> {
  losses.clear();
  await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  return losses.has("content");
}

/** Waits for a font or an image, which is null if it could not be decoded. */
function load<T>(page: PDFPageProxy, id: string): Promise<T | null> {
  return new Promise((resolve) => (id.startsWith("g_") ? page.commonObjs : page.objs).get(id, resolve));
}

/** Gives pdf.js's operation in the terms of `Operation`. A graphics state sets several things at once. */
function expand(name: string, parameters: unknown[], layers: { isVisible(layer: unknown): boolean }): Operation[] {
  const [first, second] = parameters;
  if (name === "beginMarkedContentProps") return [["beginLayer", first !== "OC" || layers.isVisible(second)]];
  if (name === "constructPath") return [[name, OPERATION_NAMES.get(first as number), second] as Operation];
  if (name !== "setGState") return [[name, ...parameters] as Operation];
  return (first as [string, unknown][]).flatMap(([key, value]): Operation[] => {
    if (key === "Font") return [["setFont", ...(value as [string, number])]];
    if (key === "SMask") return [["setMask", Boolean(value)]];
    const setter = STATE_SETTERS.get(key);
    return setter ? [[setter, value as number]] : [];
  });
}

async function loadFont(page: PDFPageProxy, id: string): Promise<LoadedFont> {
  const font = await load<{
    name?: string;
    bold?: boolean;
    fontMatrix?: number[];
    isType3Font?: boolean;
    missingFile?: boolean;
  }>(page, id);
  return {
    bold: font?.bold === true || /bold|black|heavy|demi|cmbx/i.test(font?.name ?? ""),
    pictorial: isPictureFont(font?.name) ? font?.name : undefined,
    missing: font?.missingFile === true && font.isType3Font !== true,
    unit: font?.fontMatrix?.[0] ?? 0.001,
    type3: font?.isType3Font === true,
    failed: typeof font !== "object" || font === null,
  };
}

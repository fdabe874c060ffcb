import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { decodeDeclared } from "../../files/charsets.js";
import { symbolCharacter } from "../ticks.js";
import type { Group } from "./groups.js";

export interface Font {
  name: string;
  /** The number of `\fcharset`. */
  charset: number;
}

/** Windows' character sets, by their code pages. */
const CODE_PAGES: Record<number, number> = { 77: 10000, 161: 1253, 162: 1254, 186: 1257, 204: 1251, 238: 1250 };

/** The entries of `\fonttbl`, which may or may not have a group each. */
export function readFonts(table: Group, fonts: Map<number, Font>): void {
  let font: Font = { name: "", charset: 0 };
  for (const item of table.items) {
    if (item.kind === "group" && !item.isOptional) readFonts(item, fonts);
    if (item.kind === "bytes") font.name += item.bytes.toString("latin1");
    if (item.kind === "control" && item.word === "fcharset") font.charset = item.value ?? 0;
    if (item.kind === "control" && item.word === "f") {
      font = { name: "", charset: 0 };
      fonts.set(item.value ?? 0, font);
    }
  }
}

export function decodeIn(bytes: Buffer, font: Font | undefined, documentPage: number): string {
  if (font && /^\s*(?:wingdings|webdings|symbol\b)/i.test(font.name))
    return Array.from(bytes, (code) => symbolCharacter(code, font.name)).join("");
  const page = CODE_PAGES[font?.charset ?? 0] ?? documentPage;
  if (page === 10000) return legacyHookDecode(bytes, "macintosh");
  return decodeDeclared(bytes, `windows-${page}`);
}

// Reads the rows that coding is measured on, and splits them by hash.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { isCategory } from "../../dist/oncology/icd10.js";

export interface Row {
  id: string;
  code: string;
  text: string;
  /** As it stands in its file. */
  line: string;
}

function linesOf(path: string): string[] {
  return readFileSync(path, "utf8").split(/\r?\n/).filter(Boolean);
}

/** The wordings of chapter II in a file with the Alpha-ID's layout. */
export function readAlphaId(path: string): Row[] {
  return linesOf(path)
    .map((line) => {
      const cells = line.split("|");
      return { id: cells[1] ?? "", code: (cells[2] ?? "").replace(/[+*!]/g, ""), text: cells[7] ?? "", line };
    })
    .filter(({ code }) => isCategory(code.slice(0, 3)));
}

/** A header, then a code and a title on each line. */
export function readTitles(path: string): Row[] {
  return linesOf(path)
    .slice(1)
    .map((line) => {
      const [code = "", text = ""] = line.split("\t");
      return { id: code, code, text, line };
    });
}

function hashByte({ id }: Row, position: number): number {
  return createHash("sha256").update(id).digest().readUInt8(position);
}

export function isHeldBack(row: Row): boolean {
  return hashByte(row, 0) < 64;
}

export function foldOf(row: Row, folds: number): number {
  return hashByte(row, 1) % folds;
}

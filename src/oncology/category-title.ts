import { cell, readTable } from "../text/word-list.js";
import type { Catalog } from "./catalog/catalog.js";

let titles: Map<string, string> | undefined;

/** A German title for the code's three-character category; the code itself if it is not one of chapter II. */
export function categoryTitle(code: string, catalog?: Catalog): string {
  titles ??= new Map(readTable("lexicon/titles").map((row) => [cell(row, 0), cell(row, 1)]));
  const category = code.slice(0, 3);
  return catalog?.codes.get(category)?.title ?? titles.get(category) ?? code;
}

import { cell, readTable } from "../../text/word-list.js";
import type { Signs } from "./evidence.js";

let shipped: Map<string, number> | undefined;

export function likeliest(categories: Map<string, Signs>): string | undefined {
  shipped ??= new Map(readTable("lexicon/catalog-weights").map((row) => [cell(row, 0), Number(cell(row, 1))]));
  const weights = shipped;
  const scored = [...categories].map(([code, signs]) => ({
    code,
    score: [...signs].reduce((sum, [sign, strength]) => sum + strength * (weights.get(sign) ?? 0), 0),
  }));
  return scored.sort((a, b) => b.score - a.score)[0]?.code;
}

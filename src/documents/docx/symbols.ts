// Word stores a character of a symbol font as U+F000 plus its number in that font.
const SYMBOL = pairs("2d- 61α 62β 67γ 64δ 6bκ 6cλ 6dµ a3≤ ac← ad↑ ae→ af↓ b0° b1± b3≥ b4× b7• bb≈ c6Ø de→");
const WINGDINGS = pairs("6f☐ 71☐ a8☐ 78☒ fd☒ fe☒ fc✓ df← e0→ e8→ f0→");

function pairs(list: string): Map<number, string> {
  return new Map(list.split(" ").map((pair) => [Number.parseInt(pair.slice(0, 2), 16), pair.slice(2)]));
}

/** What a symbol font shows for this code. An ornament counts as a bullet. */
export function symbolCharacter(code: number, font = "Symbol"): string {
  const number = code & 0xff;
  if (number === 0x20) return " ";
  if (/dings/i.test(font)) return WINGDINGS.get(number) ?? "•";
  return SYMBOL.get(number) ?? (number > 0x20 && number < 0x7f ? String.fromCharCode(number) : "•");
}

export function withoutSymbolCodes(text: string, font: string | undefined): string {
  return text.replace(/[\uF020-\uF0FF]/g, (found) => symbolCharacter(found.charCodeAt(0), font));
}

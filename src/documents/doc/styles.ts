import { type Properties, propertiesIn } from "./properties.js";
import { slice, type WordFile } from "./word-file.js";

const [PARAGRAPH_STYLE, CHARACTER_STYLE] = [1, 2];

/** By a style's number, its properties and those of the styles on which it is based, the most general first. */
export function stylesOf(file: WordFile): (style: number | undefined) => Properties[] {
  const sheet = file.structure("styles");
  const [count, headSize] = [sheet.readUInt16LE(2), sheet.readUInt16LE(4)];
  const styles: ({ base: number; properties: Properties } | undefined)[] = [];
  for (let at = 2 + sheet.readUInt16LE(0); styles.length < count; at += 2 + even(sheet.readUInt16LE(at))) {
    const style = slice(sheet, at + 2, sheet.readUInt16LE(at));
    styles.push(
      style.length === 0 ? undefined : { base: style.readUInt16LE(2) >> 4, properties: ownProperties(style, headSize) },
    );
  }
  return (number) => {
    const chain = new Set<Properties>();
    for (let style = styles[number ?? -1]; style && !chain.has(style.properties); style = styles[style.base])
      chain.add(style.properties);
    return [...chain].reverse();
  };
}

function ownProperties(style: Buffer, headSize: number): Properties {
  const kind = style.readUInt16LE(2) & 0xf;
  const listAt = (at: number): Buffer => slice(style, at + 2, style.readUInt16LE(at));
  const afterName = headSize + 4 + 2 * style.readUInt16LE(headSize);
  if (kind === CHARACTER_STYLE) return propertiesIn(listAt(afterName));
  if (kind !== PARAGRAPH_STYLE) return new Map();
  const paragraph = listAt(afterName);
  return new Map([
    ...propertiesIn(paragraph.subarray(2)),
    ...propertiesIn(listAt(afterName + 2 + even(paragraph.length))),
  ]);
}

function even(length: number): number {
  return length + (length % 2);
}

export function fontNames(file: WordFile): string[] {
  const table = file.structure("fonts");
  const names: string[] = [];
  for (let at = 4; at < table.length; at += 1 + table.readUInt8(at))
    names.push(table.toString("utf16le", at + 40, at + 1 + table.readUInt8(at)).split("\0")[0] ?? "");
  return names;
}

import { type Colour, rgb, UNKNOWN_GROUND } from "../flow/flow.js";
import { CODES, numberOf, type Properties } from "./properties.js";

/** Word 97's colours (`Ico`), after the automatic one. */
const PALETTE = [
  undefined,
  ..."000000 0000ff 00ffff 00ff00 ff00ff ff0000 ffff00 ffffff 000080 008080 008000 800080 800000 808000 808080 c0c0c0"
    .split(" ")
    .map((digits) => `#${digits}`),
];
const SHADING_SIZE = 10;
const [CLEAR, SOLID, NO_SHADING] = [0, 1, 0xffff];

/** Each `cascade` begins with the most general properties. */
export function typeColour(cascade: Properties[]): Colour | undefined {
  const own = cascade.findLast((one) => one.has(CODES.colour) || one.has(CODES.oldColour));
  const exact = own?.get(CODES.colour);
  return exact ? colourAt(exact, 0) : own && PALETTE[numberOf(own, CODES.oldColour) ?? 0];
}

export function typeGround(cascade: Properties[]): Colour | undefined {
  const highlight = cascade.flatMap((one) => numberOf(one, CODES.highlight) ?? []).at(-1);
  return PALETTE[highlight ?? 0] ?? groundIn(cascade, CODES.shading, CODES.oldShading);
}

export function paragraphGround(cascade: Properties[]): Colour | undefined {
  return groundIn(cascade, CODES.paragraphShading, CODES.oldParagraphShading);
}

/** A cell that its row does not list may be shaded by the table's style. */
export function cellGround(row: Properties, index: number): Colour {
  const shading = row.get(CODES.cellShadings)?.subarray(1 + index * SHADING_SIZE);
  return (shading && shadingIn(shading)) ?? UNKNOWN_GROUND;
}

function groundIn(cascade: Properties[], code: number, oldCode: number): Colour | undefined {
  const own = cascade.findLast((one) => one.has(code) || one.has(oldCode));
  const exact = own?.get(code);
  if (exact) return shadingIn(exact.subarray(1));
  const old = (own && numberOf(own, oldCode)) ?? NO_SHADING;
  if (old === NO_SHADING) return undefined;
  return old >> 10 === CLEAR ? PALETTE[(old >> 5) & 31] : UNKNOWN_GROUND;
}

/** `Shd`: the colour of the pattern, the colour behind it, and the pattern. */
function shadingIn(shading: Buffer): Colour | undefined {
  const pattern = shading.length < SHADING_SIZE ? NO_SHADING : shading.readUInt16LE(8);
  if (pattern === NO_SHADING) return undefined;
  if (pattern === CLEAR) return colourAt(shading, 4);
  return (pattern === SOLID && colourAt(shading, 0)) || UNKNOWN_GROUND;
}

/** `COLORREF`, whose fourth byte marks the automatic colour. */
function colourAt(bytes: Buffer, at: number): Colour | undefined {
  const [red = 0, green = 0, blue = 0, automatic] = bytes.subarray(at, at + 4);
  return automatic === 0 ? rgb(red, green, blue) : undefined;
}

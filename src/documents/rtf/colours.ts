import { type Colour, rgb, UNKNOWN_GROUND } from "../flow/flow.js";
import type { Group } from "./groups.js";

/** By their numbers. The automatic colour is undefined. */
export type Colours = (Colour | undefined)[];

/** The entries of `\colortbl`, each of which ends in a semicolon. */
export function readColours({ items }: Group): Colours {
  const colours: Colours = [];
  const parts = new Map<string, number>();
  for (const item of items) {
    if (item.kind === "control") parts.set(item.word, item.value ?? 0);
    if (item.kind !== "bytes") continue;
    for (const _ of item.bytes.toString("latin1").matchAll(/;/g)) {
      const [red, green = 0, blue = 0] = ["red", "green", "blue"].map((name) => parts.get(name));
      colours.push(red === undefined ? undefined : rgb(red, green, blue));
      parts.clear();
    }
  }
  return colours;
}

/** `pattern` is the share of a second colour, which is mixed into the first. The number 0 means no shading. */
export function groundOf(number: number, pattern: number, colours: Colours): Colour | undefined {
  return pattern > 0 ? UNKNOWN_GROUND : number > 0 ? colours[number] : undefined;
}

import { type Colour, type Look, rgb, UNKNOWN_GROUND, WHITE } from "../flow/flow.js";
import type { Style } from "./styles.js";

const BLACK = rgb(0, 0, 0);
const NAMED = new Map(Object.entries({ white: WHITE, window: WHITE, black: BLACK, windowtext: BLACK }));
const NO_GROUND = /^(?:|none|transparent|inherit|initial|unset|rgba\(.*, ?0\))$/;
/** A browser gives these colours of their own. */
const SELF_COLOURED = "a[href], input, select, textarea, button, mark";

/** The colours of an element's type and of what lies behind it. */
export function coloursOf(element: Element, style: Style, outer: Look): Pick<Look, "colour" | "ground"> {
  const attribute = (name: string): string | undefined => element.getAttribute(name)?.trim().toLowerCase();
  const type = style.get("color") ?? attribute("color") ?? attribute("text");
  const fill = style.get("background") ?? attribute("bgcolor") ?? "";
  const isPictured = !NO_GROUND.test(style.get("background-image") ?? attribute("background") ?? "");
  const inherited = outer.colour && !element.matches(SELF_COLOURED) ? outer.colour : undefined;
  return {
    colour: type === undefined || type === "inherit" ? inherited : colourOf(type),
    ground: isPictured ? UNKNOWN_GROUND : NO_GROUND.test(fill) ? outer.ground : (colourOf(fill) ?? UNKNOWN_GROUND),
  };
}

/** Other names than black and white stay as they are, and so equal only themselves. */
function colourOf(written: string): Colour | undefined {
  const [, red, green, blue] = /^rgba?\( ?(\d+)[, ]+(\d+)[, ]+(\d+)(?:, ?1)? ?\)$/.exec(written) ?? [];
  if (blue) return rgb(Number(red), Number(green), Number(blue));
  if (/^#[\da-f]{3}$/.test(written)) return written.replace(/\w/g, "$&$&");
  if (/^#?[\da-f]{6}$/.test(written)) return `#${written.slice(-6)}`;
  return NAMED.get(written) ?? (/^[a-z]+$/.test(written) ? written : undefined);
}

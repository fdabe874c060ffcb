import { childOf, descendants, type Element } from "../../files/office/xml.js";
import { type Cascade, isOn, setting } from "./styles.js";

export const PAPER = "FFFFFF";
const BLACK = "000000";
const HIGHLIGHTS: Record<string, string> = { black: BLACK, white: PAPER };

/** The colour with which these properties shade their run, paragraph or cell. */
export function shadingOf(cascade: Cascade): string | undefined {
  const colour = setting(cascade, "shd", setting(cascade, "shd") === "solid" ? "color" : "fill");
  return colour === "auto" ? undefined : colour?.toUpperCase();
}

/** `blank` is type in the colour of its ground, or in white where `ground` is not known. */
export function appearanceOf(run: Cascade, ground: string | undefined): "shown" | "withdrawn" | "blank" {
  if (["vanish", "strike", "dstrike"].some((name) => isOn(run, name))) return "withdrawn";
  const highlight = setting(run, "highlight") ?? "none";
  const behind = highlight === "none" ? (shadingOf(run) ?? ground) : (HIGHLIGHTS[highlight] ?? highlight);
  const colour = setting(run, "color")?.toUpperCase() ?? "AUTO";
  // Automatic type turns white on dark shading, but not under a black highlighter.
  if (colour === "AUTO") return highlight === "black" ? "withdrawn" : "shown";
  return colour === (behind ?? PAPER) ? "blank" : "shown";
}

/** Whether the element is a line or shape that floats in front of the text, where it may strike out or cover some. */
export function floatsOverText(element: Element): boolean {
  const { name, attributes } = element;
  if (name === "anchor") return !/^(1|true)$/.test(attributes.behindDoc ?? "") && !!childOf(element, "wrapNone");
  const isShape = ["rect", "roundrect", "line", "polyline", "shape"].includes(name);
  const isInFront = /position: ?absolute/.test(attributes.style ?? "") && !/z-index: ?-/.test(attributes.style ?? "");
  return isShape && isInFront && descendants(element, "wrap").every((wrap) => !wrap.attributes.type);
}

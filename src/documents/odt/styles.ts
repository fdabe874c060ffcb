import { childOf, descendants, type Element } from "../../files/office/xml.js";
import { type Colour, type Look, points, UNKNOWN_GROUND } from "../flow/flow.js";

/** A style's setting, or that of the nearest style on which it is based. `kinds` names its lists of properties. */
export type Setting = (attribute: string, kinds?: string[]) => string | undefined;

export interface Styles {
  of(family: "paragraph" | "text" | "table" | "table-row" | "table-cell", name: string | undefined): Setting;
  /** How a list style marks the items of a level, from 1. */
  listLevel(name: string | undefined, level: number): Element | undefined;
}

/** Of two styles with one name, that of the later part counts. */
export function stylesIn(parts: Element[]): Styles {
  const all = parts
    .flatMap((part) => descendants(part, "styles", "automatic-styles"))
    .flatMap(({ children }) => children);
  const byName = new Map(
    all.map((style) => [`${style.attributes.family ?? style.name} ${style.attributes.name}`, style]),
  );
  return {
    of: (family, name) => {
      const chain = new Set<Element>();
      let style = byName.get(`${family} ${name}`);
      while (style && !chain.has(style)) {
        chain.add(style);
        style = byName.get(`${family} ${style.attributes["parent-style-name"]}`);
      }
      return (attribute, kinds = ["text", "paragraph"]) =>
        [...chain]
          .flatMap((one) => kinds.map((kind) => childOf(one, `${kind}-properties`)?.attributes[attribute]))
          .find((value) => value !== undefined);
    },
    listLevel: (name, level) =>
      byName.get(`list-style ${name}`)?.children.find(({ attributes }) => Number(attributes.level) === level),
  };
}

export interface OdtLook extends Look {
  isStruck: boolean;
  isHidden: boolean;
  font: string | undefined;
}

/** What a style does not set stays as it is around it. */
export function lookOf(setting: Setting, outer: OdtLook): OdtLook {
  const test = (attribute: string, pattern: RegExp): boolean | undefined => {
    const value = setting(attribute);
    return value === undefined ? undefined : pattern.test(value);
  };
  const isStruck = test("text-line-through-style", /^(?!none)/) ?? outer.isStruck;
  const isHidden = test("display", /^none$/) ?? outer.isHidden;
  return {
    ...{ isStruck, isHidden, isWithdrawn: isStruck || isHidden },
    isBold: test("font-weight", /^(?:bold|[6-9]00)/) ?? outer.isBold,
    isRaised: test("text-position", /^(?:super|[1-9])/) ?? outer.isRaised,
    size: Math.round(2 * points(setting("font-size"))) || outer.size,
    font: setting("font-name") ?? outer.font,
    colour: setting("use-window-font-color") === "true" ? undefined : (setting("color")?.toLowerCase() ?? outer.colour),
    ground: groundOf(setting, "text") ?? outer.ground,
  };
}

/** The shading of a stretch of text, a paragraph, or a part of a table. */
export function groundOf(setting: Setting, kind: string): Colour | undefined {
  if (kind === "paragraph" && /^(?:gradient|bitmap|hatch)$/.test(setting("fill", ["graphic"]) ?? ""))
    return UNKNOWN_GROUND;
  const colour = setting("background-color", [kind])?.toLowerCase();
  return colour === "transparent" ? undefined : colour;
}

/** Whether a page or section has a colour, or a shape may lie behind the text. */
export function hasBackdrop(part: Element): boolean {
  const isFilled = ({ attributes }: Element): boolean =>
    !/^(?:transparent|#ffffff)$/i.test(attributes["background-color"] ?? "transparent") ||
    (attributes.fill ?? "none") !== "none";
  return (
    descendants(part, "page-layout-properties", "drawing-page-properties", "section-properties").some(isFilled) ||
    descendants(part, "frame", "rect", "custom-shape").some(({ attributes }) => attributes["anchor-type"] !== "as-char")
  );
}

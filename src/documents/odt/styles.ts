import { childOf, descendants, type Element } from "../../files/office/xml.js";
import { type Look, points } from "../flow/flow.js";

/** A style's setting, or that of the nearest style on which it is based. */
export type Setting = (attribute: string) => string | undefined;

export interface Styles {
  of(family: "paragraph" | "text", name: string | undefined): Setting;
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
      const lists = [...chain].flatMap((one) => [
        childOf(one, "text-properties"),
        childOf(one, "paragraph-properties"),
      ]);
      return (attribute) => lists.map((list) => list?.attributes[attribute]).find((value) => value !== undefined);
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
  };
}

import { childOf, childrenOf, type Element, propertyOf } from "../../files/office/xml.js";

/** Property lists (`pPr` or `rPr`) by priority: the first that sets a property wins. */
export type Cascade = (Element | undefined)[];

/** The properties of a style with its base styles, and the defaults. No name means the default paragraph style. */
export type StyleSheet = (style: string | undefined, kind: "pPr" | "rPr") => { own: Cascade; defaults: Cascade };

export function styleSheet(part: Element | undefined): StyleSheet {
  const styles = new Map(childrenOf(part, "style").map((style) => [style.attributes.styleId, style]));
  const standard = [...styles.values()].find(({ attributes }) => attributes.type === "paragraph" && attributes.default);
  const defaults = childOf(part, "docDefaults");
  return (name, kind) => {
    const chain = new Set<Element>();
    let style = name === undefined ? standard : styles.get(name);
    while (style && !chain.has(style)) {
      chain.add(style);
      style = styles.get(propertyOf(style, "basedOn") ?? "");
    }
    return {
      own: [...chain].map((one) => childOf(one, kind)),
      defaults: [childOf(childOf(defaults, `${kind}Default`), kind)],
    };
  };
}

export function setting(cascade: Cascade, name: string, attribute = "val"): string | undefined {
  return cascade.map((list) => childOf(list, name)?.attributes[attribute]).find((value) => value !== undefined);
}

/** A switch such as `<w:b/>` is on unless its value says otherwise. */
export function isOn(cascade: Cascade, name: string): boolean {
  const found = cascade.map((list) => childOf(list, name)).find(Boolean);
  return found !== undefined && !/^(0|false|off)$/.test(found.attributes.val ?? "");
}

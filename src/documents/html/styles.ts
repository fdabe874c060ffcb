import { type Look, points } from "../flow/flow.js";

/** CSS properties by name, in lower case. */
export type Style = Map<string, string>;

const PROPERTIES = /\b(?:display|visibility|opacity|text-decoration|font|vertical-align|white-space|mso-hide)/i;
/** Each rule is matched against the whole page. */
const MOST_RULES = 2000;

/** The styles that the page itself gives an element. Linked style sheets are never fetched. */
export function stylesOf(document: Document): (element: Element) => Style {
  const rules = [...document.querySelectorAll("style")]
    .filter((sheet) => isForScreen(sheet.getAttribute("media")))
    .flatMap((sheet) => rulesIn(sheet.sheet?.cssRules))
    .flatMap(({ selectorText, style }) =>
      PROPERTIES.test(style.cssText)
        ? selectorText.split(",").map((selector) => ({ selector, css: style.cssText }))
        : [],
    )
    .slice(0, MOST_RULES)
    .sort((a, b) => specificity(a.selector) - specificity(b.selector));
  const matched = new Map<Element, string>();
  for (const { selector, css } of rules)
    for (const element of selected(document, selector)) matched.set(element, `${matched.get(element) ?? ""};${css}`);
  return (element) => {
    const css = `${matched.get(element) ?? ""};${element.getAttribute("style") ?? ""}`.toLowerCase();
    const declarations = css.split(";").map((declaration) => declaration.split(":"));
    return new Map(
      declarations.map(([name = "", value = ""]) => [name.trim(), value.replace("!important", "").trim()]),
    );
  };
}

function isForScreen(media: string | null): boolean {
  return !media || /^\s*(?:all|screen)\s*(?:,|$)/i.test(media);
}

function rulesIn(rules: CSSRuleList | undefined): CSSStyleRule[] {
  return Array.from(rules ?? []).flatMap((rule) => {
    if ("selectorText" in rule) return [rule as CSSStyleRule];
    const { media, cssRules } = rule as Partial<CSSMediaRule>;
    return media && isForScreen(media.mediaText) ? rulesIn(cssRules) : [];
  });
}

function specificity(selector: string): number {
  const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
  return 10_000 * count(/#/g) + 100 * count(/[.[:]/g) + count(/(?:^|[\s>+~])[a-z]/gi);
}

/** A browser, too, passes over a selector that it does not know. */
function selected(document: Document, selector: string): Element[] {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    return [];
  }
}

export function isHidden(element: Element, style: Style): boolean {
  return (
    (style.get("display") ?? (element.hasAttribute("hidden") ? "none" : "")) === "none" ||
    /^(?:hidden|collapse)$/.test(style.get("visibility") ?? "") ||
    style.get("mso-hide") === "all" ||
    Number.parseFloat(style.get("opacity") ?? "") === 0
  );
}

export function lookOf(name: string, style: Style, outer: Look): Look {
  const weight = style.get("font-weight");
  const line = style.get("text-decoration-line") ?? style.get("text-decoration");
  const isStruck = line === undefined ? /^(?:s|strike|del)$/.test(name) : line.includes("line-through");
  return {
    isBold: weight ? /^(?:bold|[6-9]00)/.test(weight) : outer.isBold || /^(?:b|strong|th)$/.test(name),
    size: Math.round(2 * points(style.get("font-size"))) || outer.size,
    isRaised: outer.isRaised || name === "sup" || style.get("vertical-align") === "super",
    isWithdrawn: outer.isWithdrawn || isStruck,
  };
}

import { type Look, points } from "../flow/flow.js";

/** CSS properties by name, in lower case. */
export type Style = Map<string, string>;

const PROPERTIES =
  /\b(?:display|visibility|opacity|text-decoration|font|vertical-align|white-space|mso-hide|color|background|position|left|top|overflow|height|width|border|content)/i;
/** Each rule is matched against the whole page. The page's own rules follow those of a framework, so the last count. */
const MOST_RULES = 2000;
/** In pixels. What is moved so far up or to the left cannot be scrolled to. */
const FAR = 999;

/** The styles that the page itself gives an element. Linked style sheets are never fetched. */
export function stylesOf(document: Document): (element: Element) => Style {
  const rules = [...document.querySelectorAll("style")]
    .filter((sheet) => isForScreen(sheet.getAttribute("media")))
    .flatMap((sheet) => rulesIn(sheet.sheet?.cssRules))
    .flatMap(({ selectorText, style }) =>
      PROPERTIES.test(style.cssText) ? selectorText.split(",").map((selector) => ruleFor(selector, style.cssText)) : [],
    )
    .slice(-MOST_RULES)
    .sort((a, b) => specificity(a.selector) - specificity(b.selector));
  const matched = new Map<Element, string>();
  for (const { selector, css } of rules)
    for (const element of selected(document, selector)) matched.set(element, `${matched.get(element) ?? ""};${css}`);
  return (element) => {
    const css = `${matched.get(element) ?? ""};${element.getAttribute("style") ?? ""}`.toLowerCase();
    const declarations = css.split(";").map((declaration) => declaration.split(":"));
    return new Map(
      declarations.map(([name = "", value = ""]) => [
        name.trim().replace("background-color", "background"),
        value.replace("!important", "").trim(),
      ]),
    );
  };
}

/** Of what a rule puts before or after an element, only a box or a cross counts. It becomes the element's `content`. */
function ruleFor(selector: string, css: string): { selector: string; css: string } {
  const own = selector.replace(/::?(?:before|after)\s*$/, "");
  if (own === selector) return { selector, css };
  const [, code, sign] = /(?:^|[\s;])content: ?["'] ?(?:\\([\da-f]{4})\b|(.))/i.exec(css) ?? [];
  const content = code ? String.fromCharCode(Number.parseInt(code, 16)) : (sign ?? "");
  return { selector: own, css: /^[☐-☒□✓-✘xX×]$/.test(content) ? `content:${content}` : "" };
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
    Number.parseFloat(style.get("opacity") ?? "") === 0 ||
    isOffScreen(style)
  );
}

/** Whether the element is too low for the lines that it holds. `size` is its type's, in half points. */
export function cutsLinesOff(element: Element, style: Style, size: number): boolean {
  if (!/^(?:hidden|clip)$/.test(style.get("overflow-y") ?? style.get("overflow") ?? "")) return false;
  const lines = Math.max(element.querySelectorAll("br").length + 1, element.querySelectorAll("p, li, tr").length);
  // A line can be read while most of it shows.
  return ((lines - 0.4) * size) / 2 > points(style.get("max-height") ?? style.get("height"));
}

function isOffScreen(style: Style): boolean {
  const isPlaced = /^(?:absolute|fixed)$/.test(style.get("position") ?? "");
  return isPlaced && ["left", "top"].some((side) => Number.parseFloat(style.get(side) ?? "") <= -FAR);
}

/** Whether the element's own text has no size or no colour. Its children mostly set theirs anew. */
export function isInkless(style: Style): boolean {
  return points(style.get("font-size")) < 1 || style.get("color") === "transparent";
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

import { points } from "../flow/flow.js";
import { drawnTick, tick } from "../ticks.js";
import type { Style } from "./styles.js";

/** linkedom leaves these as they are within a `textarea`. */
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&nbsp;": " " };

/** A box's side in points. */
const [SMALLEST, LARGEST] = [5, 20];

/** The sign for a small square with a border, which is empty or holds a cross. Undefined for any other element. */
export function drawnBox(element: Element, style: Style): string | undefined {
  const [width, height] = [lengthOf(style.get("width")), lengthOf(style.get("height"))];
  const isSquare = width >= SMALLEST && width <= LARGEST && Math.abs(width - height) < 0.2 * width;
  if (!isSquare || !/solid/.test(style.get("border") ?? style.get("border-style") ?? "")) return undefined;
  const mark = element.textContent?.trim() || (style.get("content") ?? "");
  if (!/^[xX×✓✔✕✖✗✘●■]?$/.test(mark) || element.querySelector("input, img, svg")) return undefined;
  return ` ${drawnTick(mark !== "")} `;
}

/** In points. An `em` is taken for the usual size of type. */
function lengthOf(length: string | undefined): number {
  return length?.endsWith("em") ? 12 * Number.parseFloat(length) : points(length);
}

/** What a form's control shows. Undefined for any other element. */
export function controlText(element: Element): string | undefined {
  if (element.localName === "select") {
    const chosen = [...element.querySelectorAll("option[selected]")];
    const shown = chosen.length > 0 || element.hasAttribute("multiple") ? chosen : [element.querySelector("option")];
    return shown.map((option) => option?.textContent ?? "").join(", ");
  }
  if (element.localName === "textarea")
    return (element.textContent ?? "").replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity);
  if (element.localName !== "input") return undefined;
  const type = element.getAttribute("type")?.toLowerCase() ?? "text";
  if (type === "checkbox" || type === "radio") return ` ${tick(element.hasAttribute("checked"))} `;
  return /^(?:hidden|password|submit|reset|button|image|file)$/.test(type)
    ? ""
    : ` ${element.getAttribute("value") ?? ""} `;
}

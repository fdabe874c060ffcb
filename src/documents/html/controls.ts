import { tick } from "../ticks.js";

/** linkedom leaves these as they are within a `textarea`. */
const ENTITIES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&nbsp;": " " };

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

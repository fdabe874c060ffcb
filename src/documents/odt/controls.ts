import { childrenOf, descendants, type Element } from "../../files/office/xml.js";
import { tick } from "../ticks.js";

/** What each control of the document's forms shows, by the id that the text refers to. */
export function controlTexts(content: Element): Map<string | undefined, string> {
  const controls = descendants(content, "form").flatMap(({ children }) => children);
  return new Map(controls.map((control) => [control.attributes.id, ` ${controlText(control)} `]));
}

function controlText(control: Element): string {
  const { name, attributes } = control;
  const isSelected = (one: Element): boolean =>
    (one.attributes["current-selected"] ?? one.attributes.selected) === "true";
  const label = attributes.label ?? "";
  if (name === "checkbox") return `${tick((attributes["current-state"] ?? attributes.state) === "checked")} ${label}`;
  if (name === "radio") return `${tick(isSelected(control))} ${label}`;
  if (name === "fixed-text") return label;
  const chosen = childrenOf(control, "option").filter(isSelected);
  const typed = childrenOf(control, "p").map(({ text }) => text);
  const shown = [...chosen.map((option) => option.attributes.label), ...typed].join("\n");
  return shown || (attributes["current-value"] ?? attributes.value ?? "");
}

/** A form field that was taken over from Word. One for text has its value in the text. */
export function fieldText(mark: Element): string {
  const values = (name: string): (string | undefined)[] =>
    mark.children.filter(({ attributes }) => attributes.name === name).map(({ attributes }) => attributes.value);
  if (mark.attributes.type?.endsWith("FORMCHECKBOX")) return tick(values("Checkbox_Checked")[0] === "true");
  return values("Dropdown_ListEntry")[Number(values("Dropdown_Selected")[0] ?? 0)] ?? "";
}

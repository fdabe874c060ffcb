// The text of a cell, without what is struck out. A run with no format of its own has that of its cell.
import { childOf, childrenOf, type Element } from "../office/xml.js";

/** Stands before and after a run that has its own format. XML cannot hold it. */
const OWN_FORMAT = "\uffff";

export function isStruck(font: Element | undefined): boolean {
  const strike = font && childOf(font, "strike");
  return strike !== undefined && !/^(0|false)$/.test(strike.attributes.val ?? "");
}

/** Plain or rich text, without its phonetic guide, for `shownText`. Cells of different formats may share it. */
export function stringOf(item: Element): string {
  const runs = [item, ...childrenOf(item, "r")].map((run) => {
    const [font, text] = [childOf(run, "rPr"), childOf(run, "t")?.text ?? ""];
    return font ? OWN_FORMAT + (isStruck(font) ? "" : text) + OWN_FORMAT : text;
  });
  return runs.join("");
}

export function shownText(string: string, isCellStruck: boolean): string {
  return string
    .split(OWN_FORMAT)
    .filter((_, index) => !isCellStruck || index % 2 === 1)
    .join("")
    .replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\r\n?/g, "\n");
}

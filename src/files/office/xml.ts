import { TextDecoder } from "node:util";
import { SaxesParser } from "saxes";

/** Names come without their namespace prefix, since each program chooses its own. */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  /** The text before its first child. */
  text: string;
  /** The text between its end and its next sibling. */
  tail: string;
}

/** Callbacks by element name. Such an element goes to its callback and is not kept, so a large sheet streams. */
export type Takers = Map<string, (element: Element) => void>;

/** Rejects XML that is not well-formed. Entities that a DTD declares count as errors, and are never expanded. */
export async function parseXml(
  chunks: AsyncIterable<Uint8Array> | Uint8Array[],
  takers: Takers = new Map(),
): Promise<Element> {
  const top: Element = { name: "", attributes: {}, children: [], text: "", tail: "" };
  const open: Element[] = [];
  const current = (): Element => open.at(-1) ?? top;
  const addText = (text: string): void => {
    const previous = current().children.at(-1);
    if (previous) previous.tail += text;
    else current().text += text;
  };
  const parser = new SaxesParser();
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", (tag) => {
    const attributes: Element["attributes"] = {};
    for (const name in tag.attributes) attributes[localName(name)] = tag.attributes[name];
    open.push({ name: localName(tag.name), attributes, children: [], text: "", tail: "" });
  });
  parser.on("closetag", () => {
    const element = open.pop() ?? top;
    const take = takers.get(element.name);
    if (take) take(element);
    else current().children.push(element);
  });
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(chunk[0] === 0xff ? "utf-16le" : chunk[0] === 0xfe ? "utf-16be" : "utf-8");
    parser.write(decoder.decode(chunk, { stream: true }));
  }
  parser.close();
  return top.children[0] ?? top;
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

export function childOf(element: Element | undefined, name: string): Element | undefined {
  return element?.children.find((child) => child.name === name);
}

export function childrenOf(element: Element | undefined, name: string): Element[] {
  return element?.children.filter((child) => child.name === name) ?? [];
}

/** The outermost elements of these names, at any depth. */
export function descendants(element: Element, ...names: string[]): Element[] {
  return element.children.flatMap((child) => (names.includes(child.name) ? [child] : descendants(child, ...names)));
}

/** The `val` attribute of a child, which is how Word writes a property. */
export function propertyOf(element: Element | undefined, name: string): string | undefined {
  return childOf(element, name)?.attributes.val;
}

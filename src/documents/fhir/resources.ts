// FHIR resources as JSON has them. Nothing about their shape is taken on trust.
import type { Element } from "../../files/office/xml.js";

/** All values at a path such as `type.coding.code`, through any lists on the way. */
export function valuesAt(node: unknown, path: string): unknown[] {
  let values = [node];
  for (const key of path.split("."))
    values = values.flatMap((one) => (typeof one === "object" && one !== null ? (Reflect.get(one, key) ?? []) : []));
  return values;
}

export function textsAt(node: unknown, path: string): string[] {
  return valuesAt(node, path).filter((value) => typeof value === "string");
}

export function textAt(node: unknown, path: string): string | undefined {
  return textsAt(node, path)[0];
}

/** FHIR's XML has each plain value in an attribute, and names a resource's type by its element. */
export function fromXml(element: Element): unknown {
  const [first] = element.children;
  if (element.attributes.value !== undefined) return element.attributes.value;
  if (first && /^[A-Z]/.test(first.name)) return fromXml(first);
  const fields = new Map<string, unknown[]>(/^[A-Z]/.test(element.name) ? [["resourceType", [element.name]]] : []);
  for (const child of element.children) {
    const values = fields.get(child.name) ?? [];
    values.push(fromXml(child));
    fields.set(child.name, values);
  }
  return Object.fromEntries(fields);
}

export interface Entry {
  resource: unknown;
  type: string | undefined;
  /** The references that mean it. */
  names: string[];
}

/** The resource itself, or those of a Bundle and of the Bundles in that. */
export function entriesOf(resource: unknown, url?: string): Entry[] {
  const [type, id] = [textAt(resource, "resourceType"), textAt(resource, "id")];
  if (valuesAt(resource, "entry.resource").length === 0)
    return [{ resource, type, names: [url ?? [], id ? `${type}/${id}` : []].flat() }];
  return valuesAt(resource, "entry").flatMap((entry) =>
    valuesAt(entry, "resource").flatMap((inner) => entriesOf(inner, textAt(entry, "fullUrl"))),
  );
}

/** Finds what a resource refers to, among those that it contains and those of its file. */
export type Resolver = (from: unknown, reference: string | undefined) => unknown;

export function resolverOf(entries: Entry[]): Resolver {
  const byName = new Map(entries.flatMap(({ resource, names }) => names.map((name) => [name, resource])));
  return (from, reference = "") => {
    if (reference.startsWith("#"))
      return valuesAt(from, "contained").find((one) => textAt(one, "id") === reference.slice(1));
    return byName.get(reference) ?? byName.get(relative(reference));
  };
}

/** `Patient/17`, of `https://…/Patient/17/_history/2`. */
export function relative(reference: string): string {
  return reference
    .replace(/\/_history\/.*/, "")
    .split("/")
    .slice(-2)
    .join("/");
}

import { childOf, childrenOf, type Element, parseXml } from "../../files/office/xml.js";
import type { CatalogEntry } from "../../oncology/catalog/catalog.js";
import { isCategory } from "../../oncology/icd10.js";
import type { CatalogFile } from "./import-catalog.js";

export async function parseClaml(xml: string): Promise<Omit<CatalogFile, "name">> {
  const root = await parseXml([Buffer.from(xml)]);
  const year = Number(childOf(root, "Title")?.attributes.version) || null;
  const byCode = (name: string) => new Map(childrenOf(root, name).map((child) => [codeOf(child), child]));
  const [classes, modifiers] = [byCode("Class"), byCode("Modifier")];
  const modifierClasses = childrenOf(root, "ModifierClass");

  /** The characters that a class's own or inherited modifier adds, with their titles. */
  const extensions = (category: Element | undefined, excluded: string[] = []): [string, string][] => {
    if (!category) return [];
    const off = [...excluded, ...childrenOf(category, "ExcludeModifier").map(codeOf)];
    const used = childrenOf(category, "ModifiedBy").find((modifier) => !off.includes(codeOf(modifier)));
    if (!used) return extensions(classes.get(codeOf(childOf(category, "SuperClass"))), off);
    const listed = childrenOf(used, "ValidModifierClass");
    const valid = listed.length > 0 ? listed : childrenOf(modifiers.get(codeOf(used)), "SubClass");
    const titled = modifierClasses.filter(({ attributes }) => attributes.modifier === codeOf(used));
    return valid.map(codeOf).map((code) => [code, titleOf(titled.find((other) => codeOf(other) === code))]);
  };

  const entries = [...classes]
    .filter(([code, { attributes }]) => attributes.kind === "category" && isCategory(code.slice(0, 3)))
    .flatMap(([code, category]): CatalogEntry[] => {
      const title = titleOf(category);
      const isLeaf = !childOf(category, "SubClass");
      const longer = isLeaf ? extensions(category) : [];
      return [
        { kind: "code", code, title, terminal: isLeaf && longer.length === 0, year },
        ...longer.map(([added, detail]): CatalogEntry => {
          const full = code.length === 3 && !added.startsWith(".") ? `${code}.${added}` : code + added;
          return { kind: "code", code: full, title: detail ? `${title}: ${detail}` : title, terminal: true, year };
        }),
      ];
    });
  return { format: "ClaML", year, entries };
}

function codeOf(element: Element | undefined): string {
  return element?.attributes.code ?? "";
}

function titleOf(titled: Element | undefined): string {
  const rubric = (kind: string) => childrenOf(titled, "Rubric").find(({ attributes }) => attributes.kind === kind);
  const label = childOf(rubric("preferredLong") ?? rubric("preferred"), "Label");
  return label ? wordsOf(label).replace(/\s+/g, " ").trim() : "";
}

/** All the text in an element, without its references to other codes. */
function wordsOf({ name, text, children }: Element): string {
  return name === "Reference" ? "" : [text, ...children.flatMap((child) => [wordsOf(child), child.tail])].join(" ");
}

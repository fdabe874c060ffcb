import { toIcd10 } from "../../fields/comorbidity.js";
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

  /** A class's own modifiers, or else those that it inherits. */
  const modifiersOf = (category: Element | undefined, excluded: string[] = []): Element[] => {
    if (!category) return [];
    const off = [...excluded, ...childrenOf(category, "ExcludeModifier").map(codeOf)];
    const used = childrenOf(category, "ModifiedBy").filter((modifier) => !off.includes(codeOf(modifier)));
    return used.length > 0 ? used : modifiersOf(classes.get(codeOf(childOf(category, "SuperClass"))), off);
  };

  /** The code with those that its modifiers make of it. Diabetes has one for the fourth character and one for the fifth. */
  const extended = (code: string, title: string, [used, ...later]: Element[], preceding = ""): CatalogEntry[] => {
    const listed = childrenOf(used, "ValidModifierClass");
    const valid = listed.length > 0 ? listed : childrenOf(modifiers.get(codeOf(used)), "SubClass");
    const longer = valid.map(codeOf).flatMap((added) => {
      const own = modifierClasses.find((one) => one.attributes.modifier === codeOf(used) && codeOf(one) === added);
      const isBarred = childrenOf(own, "Meta").some(
        ({ attributes }) => attributes.name === "excludeOnPrecedingModifier" && attributes.value === preceding,
      );
      const full = toIcd10(code + added);
      const detailed = [title, titleOf(own)].filter(Boolean).join(": ");
      return full && !isBarred ? extended(full, detailed, later, `${codeOf(used)} ${added}`) : [];
    });
    return [{ kind: "code", code, title, terminal: longer.length === 0, year }, ...longer];
  };

  const entries = [...classes]
    .filter(([code, { attributes }]) => attributes.kind === "category" && toIcd10(code) === code)
    .flatMap(([code, category]): CatalogEntry[] => {
      const title = titleOf(category);
      const codes: CatalogEntry[] = childOf(category, "SubClass")
        ? [{ kind: "code", code, title, terminal: false, year }]
        : extended(code, title, modifiersOf(category));
      // Tumors are named by the lexicon, and their inclusions are mostly bare sites.
      return isCategory(code.slice(0, 3)) ? codes : [...codes, ...inclusionsOf(code, category)];
    });
  return { format: "ClaML", year, entries };
}

/** What the catalogue says is included in a code. */
function inclusionsOf(code: string, category: Element): CatalogEntry[] {
  return childrenOf(category, "Rubric")
    .filter(({ attributes }) => attributes.kind === "inclusion")
    .map((rubric): CatalogEntry => ({ kind: "wording", code, text: labelOf(rubric) }));
}

function codeOf(element: Element | undefined): string {
  return element?.attributes.code ?? "";
}

function titleOf(titled: Element | undefined): string {
  const rubric = (kind: string) => childrenOf(titled, "Rubric").find(({ attributes }) => attributes.kind === kind);
  return labelOf(rubric("preferredLong") ?? rubric("preferred"));
}

function labelOf(rubric: Element | undefined): string {
  const label = childOf(rubric, "Label");
  return label ? wordsOf(label).replace(/\s+/g, " ").trim() : "";
}

/** All the text in an element, without its references to other codes. */
function wordsOf({ name, text, children }: Element): string {
  return name === "Reference" ? "" : [text, ...children.flatMap((child) => [wordsOf(child), child.tail])].join(" ");
}

import { XMLParser } from "fast-xml-parser";
import type { CatalogEntry } from "../../oncology/catalog/catalog.js";
import { isCategory } from "../../oncology/icd10.js";
import type { CatalogFile } from "./protocol.js";

interface Coded {
  code: string;
}

interface Titled extends Coded {
  Rubric?: { kind: string; Label?: (string | { "#text"?: string })[] }[];
}

interface Category extends Titled {
  kind: string;
  SuperClass?: Coded[];
  SubClass?: Coded[];
  ModifiedBy?: (Coded & { ValidModifierClass?: Coded[] })[];
  ExcludeModifier?: Coded[];
}

interface Claml {
  Title?: { version?: string }[];
  Modifier?: (Coded & { SubClass?: Coded[] })[];
  ModifierClass?: (Titled & { modifier: string })[];
  Class?: Category[];
}

export function parseClaml(xml: string): Omit<CatalogFile, "name"> {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
    // A label mixes text and elements, whose order the parser would lose.
    stopNodes: ["*.Label"],
  });
  const root: Claml = parser.parse(xml, true).ClaML[0];
  const year = Number(root.Title?.[0]?.version) || null;
  const classes = new Map(root.Class?.map((category) => [category.code, category]));

  /** The characters that a class's own or inherited modifier adds, with their titles. */
  const extensions = (category: Category | undefined, excluded: string[] = []): [string, string][] => {
    if (!category) return [];
    const off = [...excluded, ...(category.ExcludeModifier ?? []).map(({ code }) => code)];
    const used = category.ModifiedBy?.find(({ code }) => !off.includes(code));
    if (!used) return extensions(classes.get(category.SuperClass?.[0]?.code ?? ""), off);
    const valid = used.ValidModifierClass ?? root.Modifier?.find(({ code }) => code === used.code)?.SubClass ?? [];
    return valid.map(({ code }) => {
      const titled = root.ModifierClass?.find((other) => other.modifier === used.code && other.code === code);
      return [code, titled ? titleOf(titled) : ""];
    });
  };

  const entries = [...classes.values()]
    .filter(({ kind, code }) => kind === "category" && isCategory(code.slice(0, 3)))
    .flatMap((category): CatalogEntry[] => {
      const { code, SubClass } = category;
      const title = titleOf(category);
      const longer = SubClass ? [] : extensions(category);
      return [
        { kind: "code", code, title, terminal: !SubClass && longer.length === 0, year },
        ...longer.map(([added, detail]): CatalogEntry => {
          const full = code.length === 3 && !added.startsWith(".") ? `${code}.${added}` : code + added;
          return { kind: "code", code: full, title: detail ? `${title}: ${detail}` : title, terminal: true, year };
        }),
      ];
    });
  return { format: "ClaML", year, entries };
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function titleOf({ Rubric = [] }: Titled): string {
  const rubric = Rubric.find(({ kind }) => kind === "preferredLong") ?? Rubric.find(({ kind }) => kind === "preferred");
  const label = rubric?.Label?.[0] ?? "";
  return (typeof label === "string" ? label : (label["#text"] ?? ""))
    .replace(/<Reference[^<>]*>[^<]*<\/Reference>|<[^<>]*>/g, " ")
    .replace(/&(#x?)?(\w+);/g, (whole, numeric: string | undefined, name: string) =>
      numeric ? String.fromCodePoint(Number.parseInt(name, numeric === "#" ? 10 : 16)) : (ENTITIES[name] ?? whole),
    )
    .replace(/\s+/g, " ")
    .trim();
}

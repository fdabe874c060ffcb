import { strToU8, zipSync } from "fflate";

const TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const relations = (list: string[][]) =>
  `<Relationships>${list.map(([id, kind, target]) => `<Relationship Id="${id}" Type="${TYPES}/${kind}" Target="${target}"/>`).join("")}</Relationships>`;

export const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** Each of the `parts` is named by its kind, which is also its id. */
function makePackage(folder: string, main: string, parts: Record<string, string>) {
  const files = {
    "_rels/.rels": relations([["r", "officeDocument", `${folder}/main.xml`]]),
    [`${folder}/main.xml`]: main,
    [`${folder}/_rels/main.xml.rels`]: relations(Object.keys(parts).map((kind) => [kind, kind, `${kind}.xml`])),
    ...Object.fromEntries(Object.entries(parts).map(([kind, xml]) => [`${folder}/${kind}.xml`, `<all>${xml}</all>`])),
  };
  const entries = Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: "2020-01-01" }));
}

export const makeDocx = (body: string, parts = {}) =>
  makePackage("word", `<w:document><w:body>${body}</w:body></w:document>`, parts);

export const makeXlsx = (rows: string, parts = {}) =>
  makePackage("xl", '<workbook><sheets><sheet r:id="worksheet"/></sheets></workbook>', {
    worksheet: `<sheetData>${rows}</sheetData>`,
    ...parts,
  });

/** Rewrites a 32-bit field in each entry of the archive's directory: 16 is the checksum, 24 the unpacked size. */
export function withDirectoryField(zip: Buffer, offset: number, value: number) {
  const copy = Buffer.from(zip);
  for (let at = copy.indexOf("PK\x01\x02"); at >= 0; at = copy.indexOf("PK\x01\x02", at + 4)) {
    copy.writeUInt32LE(value, at + offset);
  }
  return copy;
}

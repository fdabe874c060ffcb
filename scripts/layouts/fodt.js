import { escaped, FONTS, FOOTER } from "./source.js";

const NAMESPACES = Object.entries({
  office: "office",
  style: "style",
  text: "text",
  table: "table",
  draw: "drawing",
  fo: "xsl-fo-compatible",
  svg: "svg-compatible",
}).map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`);
const BOLD = 'fo:font-weight="bold"';
const LEFT_HEADING_WIDTHS = [110, 345];

const paragraph = (style, xml) => `<text:p text:style-name="${style}">${xml}</text:p>`;
const style = (name, family, properties, text = "") =>
  `<style:style style:name="${name}" style:family="${family}"><style:${family}-properties ${properties}/>${text && `<style:text-properties ${text}/>`}</style:style>`;

/** A flat OpenDocument text for LibreOffice to convert. Its sidebar is a frame on the right. */
export function toFodt({ layout, clinic, date, patient, header, blocks }) {
  const align = `fo:text-align="${layout.justify ? "justify" : "start"}"`;
  const widths = layout.columnWidths ?? LEFT_HEADING_WIDTHS;
  const border = layout.columnWidths ? "0.5pt solid #888888" : "none";
  const footer = paragraph("Small", `${FOOTER} · Seite <text:page-number text:select-page="current"/>`);
  const sidebar = layout.sidebar?.map((line) => paragraph("Small", escaped(line))).join("");
  const body = blocks.map((block) => section(block, layout)).join("\n");
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${NAMESPACES.join(" ")} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
<style:default-style style:family="paragraph"><style:text-properties fo:font-family="'${FONTS[layout.font]}'" fo:font-size="${layout.size}pt" fo:language="de" fo:country="DE"/></style:default-style>
${style("Clinic", "paragraph", `fo:margin-bottom="${layout.top}pt" fo:border-bottom="1pt solid #000000"`, `${BOLD} fo:font-size="15pt"`)}
${style("Date", "paragraph", 'fo:text-align="end"')}
${style("Patient", "paragraph", 'fo:margin-top="10pt"', BOLD)}
${style("Heading", "paragraph", 'fo:margin-top="10pt" fo:keep-with-next="always"', BOLD)}
${style("First", "paragraph", `fo:margin-top="10pt" fo:line-height="115%" ${align}`)}
${style("Body", "paragraph", `fo:line-height="115%" ${align}`)}
${style("Small", "paragraph", "", 'fo:font-size="7.5pt"')}
${style("Bold", "text", BOLD)}
<text:list-style style:name="Bullets"><text:list-level-style-bullet text:level="1" text:bullet-char="${layout.bullet}"><style:list-level-properties text:min-label-width="16pt"/>${layout.bullet >= "\uf000" ? '<style:text-properties fo:font-family="Symbol" style:font-charset="x-symbol"/>' : ""}</text:list-level-style-bullet></text:list-style>
</office:styles>
<office:automatic-styles>
${widths.map((width, index) => style(`Column${index}`, "table-column", `style:column-width="${width}pt"`)).join("")}
${style("Cell", "table-cell", `fo:padding="3pt" fo:border="${border}" style:vertical-align="${layout.centerCells ? "middle" : "top"}"`)}
${style("Sidebar", "graphic", 'style:horizontal-pos="from-left" style:horizontal-rel="page" style:vertical-pos="from-top" style:vertical-rel="page" fo:border="none"').replace(">", ' style:parent-style-name="Frame">')}
<style:style style:name="Columns" style:family="section"><style:section-properties><style:columns fo:column-count="2" fo:column-gap="20pt"/></style:section-properties></style:style>
<style:page-layout style:name="Page"><style:page-layout-properties fo:page-width="595pt" fo:page-height="842pt" fo:margin-top="40pt" fo:margin-bottom="40pt" fo:margin-left="70pt" fo:margin-right="${sidebar ? 170 : 70}pt"/><style:header-style><style:header-footer-properties fo:margin-bottom="20pt"/></style:header-style><style:footer-style><style:header-footer-properties fo:margin-top="30pt"/></style:footer-style></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page"><style:header>${paragraph("Small", header)}</style:header><style:footer>${footer}</style:footer></style:master-page></office:master-styles>
<office:body><office:text>
${sidebar ? `<draw:frame draw:style-name="Sidebar" text:anchor-type="page" text:anchor-page-number="1" svg:x="445pt" svg:y="150pt" svg:width="115pt"><draw:text-box fo:min-height="300pt">${sidebar}</draw:text-box></draw:frame>` : ""}
${paragraph("Clinic", escaped(clinic))}${paragraph("Date", date)}${paragraph("Patient", patient)}
${layout.columns ? `<text:section text:style-name="Columns" text:name="Body">${body}</text:section>` : body}
</office:text></office:body></office:document>`;
}

function section({ heading, items, rows, prose }, layout) {
  const text = (words) => escaped(layout.looseUmlauts ? words.normalize("NFD").replaceAll("fi", "ﬁ") : words);
  if (!heading) return paragraph("First", text(prose));
  if (layout.runIn)
    return paragraph("First", `<text:span text:style-name="Bold">${heading}</text:span> ${text(prose)}`);
  const body = (words) => paragraph("Body", text(words));
  const content = items
    ? `<text:list text:style-name="Bullets">${items.map((item) => `<text:list-item>${body(item)}</text:list-item>`).join("")}</text:list>`
    : rows
      ? table(rows.map((row) => row.map(body)))
      : body(prose);
  if (layout.leftHeadings) return table([[paragraph("Body", heading), content]]);
  return paragraph("Heading", layout.spaced ? [...heading].join(" ") : heading) + content;
}

function table(rows) {
  const columns = rows[0].map((_, index) => `<table:table-column table:style-name="Column${index}"/>`);
  const cell = (xml) => `<table:table-cell table:style-name="Cell">${xml}</table:table-cell>`;
  const row = (cells) => `<table:table-row>${cells.map(cell).join("")}</table:table-row>`;
  return `<table:table>${columns.join("")}${rows.map(row).join("")}</table:table>`;
}

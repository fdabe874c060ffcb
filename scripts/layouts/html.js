import { escaped, FONTS, FOOTER } from "./source.js";

/** A page for Chromium to print. Its sidebar stands on the left. */
export function toHtml({ layout, clinic, date, patient, header, blocks }) {
  const sidebar = layout.sidebar?.map((line) => `${escaped(line)}<br>`).join("");
  return `<!doctype html><html lang="de"><meta charset="utf-8"><style>
@page { size: A4; margin: 70pt 60pt 70pt 70pt;
  @top-left { content: "${header}"; font: 8pt "Liberation Sans" }
  @bottom-left { content: "${FOOTER}"; font: 7pt "Liberation Sans" }
  @bottom-right { content: "Seite " counter(page) " von " counter(pages); font: 7pt "Liberation Sans" } }
@page :first { @top-left { content: none } }
body { margin: 0; font: ${layout.size}pt/1.3 "${FONTS[layout.font]}" }
h1 { font-size: 15pt; border-bottom: 1pt solid; margin: 0 0 ${layout.top}pt }
h2 { font-size: inherit; margin: 0; break-after: avoid; letter-spacing: ${layout.spaced ? "0.6em" : "normal"} }
p, ul { margin: 0; orphans: 1; widows: 1 }
ul { padding-left: 16pt; list-style: "${layout.bullet.replace("\uf0b7", "•").replace("\uf02d", "−")} " }
section { margin-top: 10pt; text-align: ${layout.justify ? "justify" : "left"} }
aside { float: left; width: 105pt; margin-top: 60pt; font-size: 7.5pt }
main { margin-left: ${sidebar ? 125 : 0}pt; columns: ${layout.columns ?? "auto"}; column-gap: 20pt }
table { border-collapse: collapse; table-layout: fixed }
td { box-sizing: border-box; border: 0.5pt solid #888; padding: 3pt; vertical-align: ${layout.centerCells ? "middle" : "top"} }
${layout.leftHeadings ? "section:has(h2) { display: grid; grid-template-columns: 100pt 1fr; gap: 12pt }" : ""}
${layout.runIn ? "h2, h2 + p { display: inline }" : ""}
</style><h1>${escaped(clinic)}</h1>${sidebar ? `<aside>${sidebar}</aside>` : ""}
<p style="text-align: right">${date}</p><p style="margin-left: ${sidebar ? 125 : 0}pt"><b>${patient}</b></p>
<main>${blocks.map((block) => section(block, layout)).join("\n")}</main>`;
}

function section({ heading, items, rows, prose }, { columnWidths }) {
  const cell = (text, index) => `<td style="width: ${columnWidths[index]}pt">${escaped(text)}</td>`;
  const content = items
    ? `<ul>${items.map((item) => `<li>${escaped(item)}`).join("")}</ul>`
    : rows
      ? `<table>${rows.map((row) => `<tr>${row.map(cell).join("")}`).join("")}</table>`
      : `<p>${escaped(prose)}</p>`;
  return `<section>${heading ? `<h2>${heading}</h2> ` : ""}${content}</section>`;
}

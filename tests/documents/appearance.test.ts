import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { docFlow } from "../../src/documents/doc/doc-flow.js";
import type { Flow } from "../../src/documents/flow/flow.js";
import { layoutOf } from "../../src/documents/flow/layout.js";
import { htmlFlow } from "../../src/documents/html/html-flow.js";
import { odtFlow } from "../../src/documents/odt/odt-flow.js";
import { rtfFlow } from "../../src/documents/rtf/rtf-flow.js";
import { parseXml } from "../../src/files/office/xml.js";
import { readTicks } from "../../src/text/ticks.js";

const START = "Weitere Diagnosen:";
const html = (body: string) => htmlFlow(`<p>${START}</p>${body}`);
/** Colour 1 is black, and 2 white. */
const rtf = (body: string) =>
  rtfFlow(Buffer.from(String.raw`{\rtf1{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}${START}\par ${body}}`));
const odt = async (body: string) => {
  const root = await parseXml([
    Buffer.from(`<document><styles>
      <style family="text" name="white"><text-properties color="#FFFFFF"/></style>
      <style family="text" name="barred"><text-properties color="#000000" background-color="#000000"/></style>
      <style family="paragraph" name="dark"><paragraph-properties background-color="#000080"/></style>
      <style family="table-cell" name="dark"><table-cell-properties background-color="#000080"/></style>
    </styles><body><text><p>${START}</p>${body}</text></body></document>`),
  ]);
  return odtFlow(root, root);
};
const WHITE_SPAN = '<span style-name="white">Seminom</span>';
const READERS = { html, rtf, odt };
type Case = [keyof typeof READERS, string];

function seen(flow: Flow) {
  const { text, warnings = [] } = layoutOf(flow);
  return { text: text.replace(START, "").trim(), warnings };
}

test.each<Case>([
  ["html", "<font color=white>Seminom</font>"],
  ["html", "<style>.a{color:rgb(0,0,0);background-color:#000}</style><p class=a>Seminom"],
  ["html", "<p style='font-size:0'>Seminom"],
  ["html", "<p style='color:transparent'>Seminom"],
  ["html", "<p style='position:absolute;left:-9999px'>Seminom"],
  ["rtf", String.raw`{\cf2 Seminom}`],
  ["rtf", String.raw`{\cf1\highlight1 Seminom}`],
  ["odt", `<p>${WHITE_SPAN}</p>`],
  ["odt", '<p><span style-name="barred">Seminom</span></p>'],
])("type that nobody can see is left out of %s: %s", async (format, body) => {
  expect(seen(await READERS[format](body))).toEqual({ text: "", warnings: [] });
});

test.each<Case>([
  ["html", "<table><tr bgcolor=navy><td><font color=white>Seminom</font></table>"],
  ["html", "<p style='color:#fff'><a href=b.html>Seminom</a>"],
  ["html", "<div style='font-size:0'><p style='font-size:11pt'>Seminom</div>"],
  ["html", "<div style='height:14px;overflow:hidden'>Seminom</div>"],
  ["rtf", String.raw`\cbpat1{\cf2 Seminom}\par`],
  ["rtf", String.raw`\trowd\clcbpat1\cellx900\intbl{\cf2 Seminom}\cell\row`],
  ["odt", `<p style-name="dark">${WHITE_SPAN}</p>`],
  ["odt", `<table><table-row><table-cell style-name="dark"><p>${WHITE_SPAN}</p></table-cell></table-row></table>`],
])("type that shows stays in %s: %s", async (format, body) => {
  expect(seen(await READERS[format](body))).toEqual({ text: "Seminom", warnings: [] });
});

test.each<Case>([
  ["html", "<link rel=stylesheet href=a.css><p style='color:#fff'>Seminom"],
  ["html", "<p style='color:#fff;background:url(a.png)'>Seminom"],
  ["html", "<p style='color:#fff'>Seminom links, Erstdiagnose im März 2019"],
  ["html", "<div style='height:14px;overflow:hidden'>Diabetes<br>Seminom</div>"],
  ["rtf", String.raw`\shading10000{\cf2 Seminom}\par`],
  ["odt", `<p><frame><text-box><p>${WHITE_SPAN}</p></text-box></frame></p>`],
])("a tumor that may or may not show is kept in %s, with a warning: %s", async (format, body) => {
  expect(seen(await READERS[format](body))).toEqual({
    text: expect.stringContaining("Seminom"),
    warnings: ["text-obscured"],
  });
});

test("a .doc file loses white on white and black on black, and keeps white in a dark paragraph or cell", () => {
  const { text, warnings } = seen(docFlow(readFileSync(new URL("blank-type.doc", import.meta.url))));
  expect(text.match(/\w+karzinom/g)).toEqual(["Mammakarzinom", "Prostatakarzinom", "Rektumkarzinom"]);
  expect(warnings).toEqual([]);
});

const BOX = "i{display:inline-block;width:11px;height:11px;border:1px solid}";
test.each([
  `<style>${BOX}</style><p><i>X</i>Lipom<p><i></i>Seminom`,
  `<style>${BOX} .on::after{content:"✓"}</style><p><i class=on></i>Lipom<p><i></i>Seminom`,
  String.raw`<style>.a:before{content:"□"} .a.on:before{content:"\2612"}</style><p class="a on">Lipom<p class=a>Seminom`,
  "<p>\uF0FE Lipom<p>\uF0A8 Seminom",
])("a box that a style sheet or a lost font draws is read: %s", (body) => {
  expect(seen(html(body)).text).toBe("☒ Lipom\n□ Seminom");
});

test("a date that is alone in its row keeps its column", () => {
  const table = "<table><tr><th>Diagnose<th>ED<th>OP<tr><td>Seminom<td><td>06/2021<tr><td><td><td>07/2021</table>";
  expect(seen(html(table)).text).toMatch(/\n·\t·\t07\/2021$/);
});

const unclear = (text: string) => readTicks(text).unclear.map(({ start, end }) => text.slice(start, end));

test.each([
  ["X\tDiabetes\nSeminom", ["Seminom"]],
  ["O Seminom\nX Diabetes", ["O Seminom"]],
  ["Diabetes\tx\nSeminom", ["Seminom"]],
  ["Seminom: ja / nein", ["Seminom: ja / nein"]],
  ["Seminom (ja/nein): ja", []],
  ["Seminom\nN\tX\nX-chromosomale Ichthyose", []],
])("a choice without boxes is unclear where it is not marked: %j", (text, lines) => {
  expect(unclear(text)).toEqual(lines);
});

test("an RTF check box that was saved without its state is unclear, also beside ticked ones", () => {
  const { text } = seen(rtf(String.raw`\u9746? Lipom\par{\field{\*\fldinst FORMCHECKBOX}{\fldrslt}} Seminom`));
  expect(unclear(text)).toEqual(["⍰ Seminom"]);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import CFB from "cfb";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { docFlow } from "../../src/documents/doc/doc-flow.js";
import { formValue } from "../../src/documents/doc/objects.js";
import { layoutOf } from "../../src/documents/flow/layout.js";
import { hl7ToText } from "../../src/documents/hl7/escapes.js";
import { htmlToText } from "../../src/documents/html/html-flow.js";
import { odtFlow } from "../../src/documents/odt/odt-flow.js";
import { rtfToText } from "../../src/documents/rtf/rtf-flow.js";
import { parseXml } from "../../src/files/office/xml.js";
import { ROOT } from "../support/scratch.js";
import { readOne } from "./read-any.js";

const fixture = (name: string) => readFileSync(join(ROOT, "fixtures/formats", name));
const rtf = (body: string) =>
  rtfToText(String.raw`{\rtf1\ansi{\fonttbl{\f0 Arial;}{\f1\fcharset2 Wingdings;}}${body}}`);
const odt = async (body: string) => {
  const root = await parseXml([Buffer.from(`<document><body><text>${body}</text></body></document>`)]);
  return layoutOf(odtFlow(root, root));
};
const SAVED = ["seen.fodt", ...["odt", "doc", "rtf", "html"].map((extension) => `seen.libreoffice.${extension}`)];

test.each(SAVED)("%s gives what is seen: no struck or hidden words, and each value in its column", async (name) => {
  const { text, status } = await readOne(name, fixture(name));
  expect(status).toBe("done");
  expect(text).toContain("• Mammakarzinom links, ED 03/2019¹\n• ");
  expect(text).not.toMatch(/2017|Ovarial|Pankreas|Lunge/);
  expect(text).toContain(
    "Kolonkarzinom\t·\t04/2018\nEndometriumkarzinom\t05/2020\t06/2020\nSchilddrüsenkarzinom\t05/2020\t07/2020\nÖsophaguskarzinom\t·\t08/2021",
  );
  expect(text).toMatch(/[☐⍰] ?Nierenzellkarzinom.*Hausärztin/s);
  // LibreOffice writes a deletion into HTML as plain text, and no box's state into RTF.
  if (!name.endsWith("html")) expect(text).not.toContain("Magen");
  if (!name.endsWith("rtf")) expect(text).toMatch(/☒ ?Harnblasenkarzinom/);
});

test("a letterhead's sidebar names no tumor of the patient", async () => {
  const box = ["Prostatakarzinomzentrum", "Sprechstunde Prostatakarzinom", "Telefon 123", "Telefax 124", "Sekretariat"];
  const file = String.raw`{\rtf1{\shp{\*\shpinst{\shptxt ${box.join("\\par ")}}}}Diagnosen:\par Seminom links}`;
  expect((await readOne("a.rtf", file)).tumors).toEqual(["C62 null"]);
});

test.each([
  ["<ul><li>Diabetes, ED 2009<li>Zervixkarzinom</ul>", "• Diabetes, ED 2009\n• Zervixkarzinom"],
  ["<ol start=2><li><p>a</p><li>b</ol>", "2. a\n3. b"],
  ["<p>V.a.&nbsp;Leuk&auml;mie,\n PSA < 4<br>b</p>", "V.a. Leukämie, PSA < 4\nb"],
  ["<style>.x{display:none} p.y{text-decoration:line-through}</style><p class=x>a<p class=y>b<p>c<del>d</del>", "c"],
  ["<style>.a.b{display:block} .a{display:none} @media print{p{display:none}}</style><p class='a b'>a", "a"],
  ["<input type=checkbox checked>a <input type=radio>b<input type=hidden value=c>", "☒ a ☐ b"],
  ["<select><option>a<option selected>b</select><textarea>c &amp; d\ne</textarea>", "b\nc & d\ne"],
  ['<span style="font-family:Wingdings">þ</span> a', "☒ a"],
  ["<p>a<iframe src=b.html></iframe>", null],
  ["<p>a<!-- Seminom", null],
  ["<p>a<s>b<p>Seminom", null],
  ["<p>PSA <b Seminom links</p>", null],
  ["<script>show()</script><div hidden>Seminom</div>", null],
])("HTML is read as a browser shows it, or not at all: %s", (html, text) => {
  expect(htmlToText(html)).toBe(text);
});

test.each([
  [String.raw`Leuk\'e4mie \u246?\uc2\u252\'3f\'3f ß\par b\line c`, "Leukämie öü ß\nb\nc"],
  [String.raw`a\strike b\strike0 c{\v d}{\deleted e\par}f\striked1 g\plain h`, "acfh"],
  [String.raw`{\f1 \'fe} a`, "☒ a"],
  [String.raw`{\field{\*\fldinst FORMCHECKBOX{\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}} a`, "☒ a"],
  [String.raw`{\field{\*\fldinst FORMDROPDOWN{\*\formfield{\ffres1{\*\ffl a}{\*\ffl b}}}}{\fldrslt}}`, "b"],
  [String.raw`{\field{\*\fldinst HYPERLINK "x"}{\fldrslt a}}{\info{\title b}}{\*\unknown c}`, "a"],
  [
    String.raw`\trowd\cellx1000\cellx2000\cellx3000\intbl a\cell b\cell c\cell\row\trowd\trleft1000\cellx2000\cellx3000 d\cell e\cell\row`,
    "a\tb\tc\n·\td\te",
  ],
  [String.raw`a{\object\objemb{\*\objdata 00}}`, null],
  [String.raw`a{\pict\picwgoal9000\pichgoal9000 00}`, null],
  ["{a", null],
])("RTF is read as a word processor shows it, or not at all: %s", (body, text) => {
  expect(rtf(body)).toBe(text);
});

test("an ODT file's controls show their values, and its hidden sections and deletions nothing", async () => {
  const { text } = await odt(`<forms><form><checkbox id="a" current-state="checked" label="ja"/>
    <listbox id="b"><option label="links"/><option label="rechts" current-selected="true"/></listbox></form></forms>
    <tracked-changes><changed-region id="c"><deletion/></changed-region></tracked-changes>
    <section display="none"><p>x</p></section>
    <p><control control="a"/></p><p><control control="b"/></p><p>a<change-start change-id="c"/>y<change-end change-id="c"/><s c="2"/>b</p>`);
  expect(text).toBe("☒ ja\nrechts\na  b");
});

test("a list in a .doc form shows the chosen entry", () => {
  const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
  const entry = (text: string) => Buffer.concat([words(text.length), Buffer.from(text, "utf16le")]);
  const settings = words(0xffff, 0xffff, 2 | (1 << 2), 0, 0, 0, 0, 0, ...Array(10).fill(0), 0xffff, 2, 0);
  expect(formValue({ data: Buffer.concat([Buffer.alloc(0x44), settings, entry("links"), entry("rechts")]) }, 0)).toBe(
    "rechts",
  );
});

test("RTF and HTML under the name .doc are read, as Word reads them", async () => {
  for (const name of ["seen.libreoffice.rtf", "seen.libreoffice.html"])
    expect((await readOne("a.doc", fixture(name))).text).toContain("Leukämie");
});

test("HTML is read in the character set that it names", async () => {
  const page = (charset: string) => `<meta charset="${charset}"><p>Leukämie ¤`;
  expect((await readOne("a.htm", Buffer.from(page("iso-8859-15"), "latin1"))).text).toBe("Leukämie €");
  expect((await readOne("a.htm", Buffer.from(`\uFEFF${page("utf-8")}`, "utf16le"))).text).toBe("Leukämie ¤");
});

test("a large picture leaves a letter partly read, and a file that cannot be read names its cause", async () => {
  expect((await readOne("a.html", "<p>Befund:<img src=a.png width=600 height=800>")).status).toBe("partial");
  const locked = CFB.parse(fixture("seen.libreoffice.doc"));
  CFB.find(locked, "WordDocument").content[0x0b] |= 1;
  const files = {
    "a.doc": [CFB.write(locked, { type: "buffer" }), "Passwort"],
    "b.doc": [fixture("seen.libreoffice.doc").subarray(0, 6000), "beschädigt"],
    "c.doc": ["%PDF-1.4", "Dateiendung"],
    "a.odt": [zipSync({ "META-INF/manifest.xml": Buffer.from("<m><f><encryption-data/></f></m>") }), "Passwort"],
    "b.odt": ['<!DOCTYPE d [<!ENTITY e SYSTEM "other.txt">]><d><body><text><p>&e;</p></text></body></d>', "beschädigt"],
    "a.rtf": [fixture("seen.libreoffice.rtf").subarray(0, 6000), "beschädigt"],
    "b.rtf": ["", "leer"],
    "a.html": ["<img src=scan.png>", "Bild"],
  };
  for (const [name, [bytes, cause]] of Object.entries(files))
    expect((await readOne(name, bytes)).german, name).toContain(cause);
});

const words = fc.string({ unit: fc.constantFrom(..."aZäß€<>&{}\\|^~\"'1/"), minLength: 1, maxLength: 12 });
const paragraphs = fc.array(fc.record({ shown: words, withdrawn: words }), { minLength: 1, maxLength: 5 });
const entities = (text: string) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const HL7_ESCAPES = { "|": "F", "^": "S", "~": "R", "\\": "E", "&": "T" };
const WRITERS = {
  HTML: (all) =>
    htmlToText(all.map(({ shown, withdrawn }) => `<p>${entities(shown)}<s>${entities(withdrawn)}</s>`).join("")),
  RTF: (all) => {
    const escaped = (text: string) => text.replace(/[\\{}]/g, "\\$&");
    return rtf(all.map(({ shown, withdrawn }) => `${escaped(shown)}{\\strike ${escaped(withdrawn)}}\\par `).join(""));
  },
  ODT: async (all) =>
    (
      await odt(
        all
          .map(
            ({ shown, withdrawn }) => `<p>${entities(shown)}<annotation><p>${entities(withdrawn)}</p></annotation></p>`,
          )
          .join(""),
      )
    ).text,
  HL7: (all) =>
    hl7ToText(all.map(({ shown }) => shown.replace(/[|^~\\&]/g, (sign) => `\\${HL7_ESCAPES[sign]}\\`)).join("\\.br\\")),
};

test.each(Object.entries(WRITERS))("any shown text comes back from %s, and nothing else", async (_, roundTrip) => {
  await fc.assert(
    fc.asyncProperty(paragraphs, async (all) => {
      expect(await roundTrip(all)).toBe(all.map(({ shown }) => shown).join("\n"));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("any word in the place of another comes back from a .doc file", () => {
  const file = fixture("seen.libreoffice.doc");
  const at = file.indexOf("Hypertonie", 0, "utf16le");
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."aÄß€µ→<\\1"), minLength: 10, maxLength: 10 }), (word) => {
      file.write(word, at, "utf16le");
      expect(layoutOf(docFlow(file)).text).toContain(`\n• ${word}\n`);
    }),
    { seed: 1, numRuns: 20 },
  );
});

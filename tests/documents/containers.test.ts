import fc from "fast-check";
import { zipSync } from "fflate";
import sharp from "sharp";
import { expect, test } from "vitest";
import {
  base64,
  bundle,
  cda,
  cdaSection,
  documentReference,
  embedded,
  eml,
  hl7,
  mdm,
  msg,
  msh,
  obr,
  obx,
  pid,
  segment,
} from "../../scripts/simulated/messages.js";
import { findDocuments } from "../../src/documents/find.js";
import { scratch } from "../support/scratch.js";
import { readAll, readOne } from "./read-any.js";

const { write, path } = scratch();
const LETTER = "Diagnosen:\nMammakarzinom links, ED 03/2019";
const FOUND = ["C50 2019-03"];
const RTF = String.raw`{\rtf1 Diagnosen:\par Mammakarzinom links, ED 03/2019{\strike \par Seminom}}`;
const ERIKA = { surname: "Müller-Beispiel", firstNames: "Erika", birthDate: "1962-11-13", sex: "W" };
const FILE = { name: "brief.rtf", mediaType: "application/octet-stream", bytes: Buffer.from(RTF) };
const PLAIN = { contentType: "text/plain", data: base64(LETTER) };
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, data]) => [name, Buffer.from(data)])));
const inShort = (all) =>
  all.map(({ path, tumors, error }) => [
    path,
    tumors?.join() ?? error?.slice(path.length + 1, path.length + 16) ?? "skipped",
  ]);

const PATIENT = {
  ...{ resourceType: "Patient", id: "p", gender: "female", birthDate: "1962-11-13" },
  identifier: [{ system: "http://fhir.de/sid/gkv/kvid-10", value: "A123456780" }, { value: "4711" }],
  name: [
    { use: "maiden", family: "Alt" },
    { use: "official", family: "Müller-Beispiel", given: ["Erika"] },
  ],
};
const FHIR_XML = `<DocumentReference xmlns="http://hl7.org/fhir"><contained><Patient><id value="p"/><identifier><value value="4711"/></identifier>
<name><family value="Müller-Beispiel"/><given value="Erika"/></name><gender value="female"/><birthDate value="1962-11-13"/></Patient></contained>
<subject><reference value="#p"/></subject><date value="2021-02-28"/>
<content><attachment><contentType value="text/plain"/><data value="${PLAIN.data}"/></attachment></content></DocumentReference>`;
const TEXT_MDM = mdm([obx("Diagnosen:\\.br\\Mammakarzinom links, ED 03/2019")]);

test.each([
  ["text.hl7", TEXT_MDM],
  ["latin1.hl7", Buffer.from(TEXT_MDM, "latin1")],
  ["framed.hl7", `\v${TEXT_MDM.replaceAll("\r", "\r\n")}\x1c\r`],
  ["unescaped.hl7", mdm([obx(LETTER)])],
  ["separators.hl7", TEXT_MDM.replaceAll("|", "#").replaceAll("^", "$")],
  ["embedded.hl7", mdm([embedded(RTF, "application^octet-stream")])],
  ["pieces.hl7", mdm([embedded(RTF.slice(0, 30), "text^rtf"), embedded(RTF.slice(30), "text^rtf")])],
  ["markup.hl7", mdm([obx(RTF.replaceAll("\\", "\\E\\"), "FT", "^Brief")])],
  ["cda.hl7", mdm([embedded(cda(cdaSection(LETTER)), "text^xml")])],
  [
    "narrative.xml",
    cda(
      cdaSection(
        '<list><item>Mammakarzinom links, ED 03/2019<sup>1</sup></item><item><content revised="delete">Seminom</content></item></list>',
      ),
    ),
  ],
  [
    "embedded.cda",
    cda(`<nonXMLBody><text mediaType="text/rtf" representation="B64">${base64(RTF)}</text></nonXMLBody>`),
  ],
  [
    "bundle.json",
    bundle(documentReference({ url: "Binary/b" }, { subject: { reference: "Patient/p" } }), PATIENT, {
      resourceType: "Binary",
      id: "b",
      ...PLAIN,
    }),
  ],
  ["resource.xml", FHIR_XML],
])("%s gives its letter, with the patient and the date of its header", async (name, file) => {
  expect(await readAll(name, file)).toMatchObject([
    { path: name, patient: "4711", tumors: FOUND, person: ERIKA, header: { date: "2021-02-28" } },
  ]);
});

test("the header makes a bare finding a pathology report, which is dated by its sampling", async () => {
  const finding = [
    obx("Invasives Mammakarzinom links, G2.", "TX", "^Diagnose"),
    obx("HER2 negativ.", "TX", "^Nachtrag"),
  ];
  const { tumors, text } = await readOne("a.hl7", hl7(msh("ORU^R01"), pid(), obr(), ...finding));
  expect(tumors).toEqual(["C50 2019-03-12"]);
  expect(text).toMatch(/^Diagnose:\nInvasives.*Entnahmedatum: 12.03.2019/s);
  const type = { coding: [{ code: "PT080102" }] };
  const report = documentReference(
    { ...PLAIN, data: base64("Diagnose:\nInvasives Mammakarzinom links, G2.") },
    { type },
  );
  expect((await readOne("a.json", report)).tumors).toEqual(["C50 2021-02-28"]);
});

test("the date and the person that a letter names itself outrank a header that contradicts them", async () => {
  const own =
    "Ulm, den 01.02.2020\n\nSehr geehrte Kollegin,\nwir berichten über Herrn Max Mustermann, geb. 24.02.1950.";
  const { text, person } = await readOne("a.hl7", mdm([obx(own)]));
  expect([text, person.surname, person.birthDate]).toEqual([own, "Mustermann", "1950-02-24"]);
});

test("each order of a batch has its own patient, and what is not read is named", async () => {
  const orders = [
    pid("1"),
    obr("H1"),
    obx("Seminom", "TX", "^Diagnose"),
    obx("Leukämie", "TX", "", "W"),
    pid("2"),
    obr("H2"),
    obx("C61^Prostatakarzinom", "CE", "^Diagnose"),
  ];
  const others = [
    hl7(msh("ADT^A01"), pid()),
    mdm([obx("brief.pdf", "RP")]),
    mdm([obx("^^pdf^Base64^%%%", "ED")]),
    mdm([embedded("x", "audio^basic")]),
  ];
  const all = await readAll(
    "a.hl7",
    `FHS|^~\\&\rBHS|^~\\&\r${hl7(msh("ORU^R01"), ...orders)}${others.join("")}BTS|6\rFTS|1\r`,
  );
  expect(inShort(all)).toEqual([
    ["a.hl7/a-1.txt", "C62 2019-03-12"],
    ["a.hl7/a-2.txt", "C61 2019-03-12"],
    ["a.hl7/a-4", "only refers to "],
    ["a.hl7/a-5", "is damaged or c"],
    ["a.hl7/a-6.bin", "is in a format "],
    ["a.hl7/a-7", "is damaged or c"],
    ["a.hl7/a-3", "skipped"],
  ]);
  expect(all.slice(0, 3).map(({ patient }) => patient)).toEqual(["1", "2", "4711"]);
});

test("a tumor in a hospital's own segment, or behind a stray separator, is not lost", async () => {
  const { tumors } = await readOne(
    "a.hl7",
    mdm([obx("Diagnosen:|Seminom"), segment("ZDG", { 2: "Prostatakarzinom" })]),
  );
  expect(tumors).toEqual(["C62 null", "C61 null"]);
});

test("a letter behind a URL, or in a resource that is not read, fails", async () => {
  const file = bundle(
    documentReference({ url: "https://example.invalid/brief.pdf" }),
    { resourceType: "DiagnosticReport" },
    documentReference({ ...PLAIN, size: 999 }),
  );
  expect((await readAll("a.json", file)).map(({ german }) => german)).toEqual(
    [/verweist/, /nicht gelesen/, /beschädigt/].map((cause) => expect.stringMatching(cause)),
  );
});

test("in a folder, XML and JSON of other kinds are skipped by name, and a message under another name fails", async () => {
  for (const [name, data] of Object.entries({ "a.json": "{", "b.xml": "<oBDS/>", "c.dat": TEXT_MDM }))
    write(`other/${name}`, data);
  const notes = [];
  const [only, ...more] = await findDocuments([path("other")], { onNote: (note) => notes.push(note) });
  await expect(only.load()).rejects.toThrow("is an HL7 message");
  expect([more, notes]).toEqual([[], [expect.stringContaining("a.json"), expect.stringContaining("b.xml")]]);
});

test.each([
  ["a.eml", eml],
  ["a.msg", msg],
])("the text and each attachment of %s are documents of their own", async (name, mail) => {
  const others = [
    { ...FILE, name: "smime.p7s" },
    { ...FILE, name: "smime.p7m" },
    { ...FILE, name: "x.bin", bytes: Buffer.from("x") },
  ];
  expect(inShort(await readAll(name, mail("Z.n. Seminom", [FILE, FILE, ...others])))).toEqual([
    [`${name}/a.txt`, "C62 null"],
    [`${name}/brief.rtf`, ...FOUND],
    [`${name}/brief (2).rtf`, ...FOUND],
    [`${name}/smime.p7m`, "is an encrypted"],
    [`${name}/x.bin`, "is in a format "],
    [`${name}/smime.p7s`, "skipped"],
  ]);
});

test("a mail's formatted text counts, and is dated by its sender's clock", async () => {
  const html = "<p>Mammakarzinom links, ED 03/2019<p><s>Seminom</s>";
  expect(await readAll("a.eml", eml(html, [], "text/html"))).toMatchObject([
    { path: "a.eml", tumors: FOUND, header: { date: "2021-03-01" } },
  ]);
  const wrapped = String.raw`{\rtf1\ansi\ansicpg1252\fromhtml1{\*\htmltag ${html}}}`;
  for (const body of [RTF, wrapped]) expect((await readOne("a.msg", msg(Buffer.from(body)))).tumors).toEqual(FOUND);
});

test("a logo is skipped, a forwarded mail is read, and a mail that is cut off fails", async () => {
  const logo = await sharp({ create: { width: 90, height: 40, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const forwarded = { name: "b.eml", mediaType: "message/rfc822", bytes: Buffer.from(eml(LETTER)) };
  const mail = eml("", [{ name: "logo.png", mediaType: "image/png", bytes: logo }, forwarded]);
  expect(inShort(await readAll("a.eml", mail))).toEqual([
    ["a.eml/b.eml/b.txt", ...FOUND],
    ["a.eml/logo.png", "skipped"],
  ]);
  expect(inShort(await readAll("a.eml", mail.slice(0, -30)))).toContainEqual(["a.eml/a-rest", "is damaged or c"]);
});

test.each([
  ["a.hl7", TEXT_MDM.replace(/PID[^\r]*\r/, "").replace("\r", "\0\0\0")],
  ["a.eml", eml(LETTER).replace("Content-Type: ", "Content-Type: mpe: ")],
])("%s with a damaged header is not taken for whole", async (name, content) => {
  expect(inShort(await readAll(name, content)).map(([, result]) => result)).toContain("is damaged or c");
});

test("an archive is read like a folder, and a damaged entry fails alone", async () => {
  const files = {
    "../4711/a.rtf": RTF,
    "b.zip": zip({ "c.hl7": TEXT_MDM }),
    "d.csv": "ID;Text\n7;Seminom",
    "e.log": "x",
    "__MACOSX/._a": "x",
    "f.xls": "x",
  };
  expect(inShort(await readAll("a.zip", zip(files)))).toEqual([
    ["a.zip/4711/a.rtf", ...FOUND],
    ["a.zip/b.zip/c.hl7/c.txt", ...FOUND],
    ["a.zip/d.csv", "C62 null"],
    ["a.zip/f.xls", "is in a format "],
    ["a.zip/e.log", "skipped"],
  ]);
  const stored = Buffer.from(zipSync({ "a.txt": Buffer.from("Seminom"), "b.txt": Buffer.from(LETTER) }, { level: 0 }));
  stored.write("X", stored.indexOf("Seminom"));
  expect(inShort(await readAll("a.zip", stored))).toEqual([
    ["a.zip/a.txt", "is damaged or c"],
    ["a.zip/b.txt", ...FOUND],
  ]);
});

test("archives within archives share one limit, and have a limit of depth", async () => {
  let nested = zip({ "a.txt": LETTER });
  for (let level = 0; level < 6; level++) nested = zip({ "a.zip": nested });
  expect((await readOne("a.zip", nested)).german).toContain("zu vielen Archiven");
  const half = zip({ "a.txt": "a".repeat(600_000) });
  expect((await readOne("a.zip", zip({ "b.zip": half, "c.zip": half }), { maxUnpackedMb: 1 })).error).toContain(
    "--max-unpacked-mb",
  );
});

test("a container that changes between listing and loading is not mixed up", async () => {
  const files = ["a", "b"].map((name) => write(`changing/${name}.zip`, zip({ "a.txt": name })));
  const [first, second] = await findDocuments(files);
  write("changing/b.zip", zip({ "a.txt": "c" }));
  expect(String(Buffer.from((await first.load()).bytes))).toBe("a");
  await expect(second.load()).rejects.toThrow("changed while");
});

const CARRIERS = {
  "a.zip": (bytes) => zip({ "a.pdf": bytes }),
  "a.eml": (bytes) => eml("", [{ name: "a.pdf", mediaType: "application/pdf", bytes }]),
  "a.msg": (bytes) => msg("", [{ name: "a.pdf", mediaType: "", bytes }]),
  "a.hl7": (bytes) => mdm([embedded(bytes)]),
  "a.cda": (bytes) => cda(`<nonXMLBody><text representation="B64">${base64(bytes)}</text></nonXMLBody>`),
  "a.json": (bytes) => JSON.stringify(documentReference({ data: base64(bytes) })),
};

test.each(Object.entries(CARRIERS))("any file comes out of %s byte for byte", async (name, carrier) => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 5000, size: "max" }), async (rest) => {
      const bytes = Buffer.concat([Buffer.from("%PDF-"), rest]);
      const documents = await findDocuments([write(name, carrier(bytes))]);
      expect(documents).toHaveLength(1);
      const content = await documents[0].load();
      expect([content.format, bytes.equals(content.bytes)]).toEqual(["pdf", true]);
    }),
    { seed: 1, numRuns: 15 },
  );
});

import { readSheet } from "read-excel-file/node";
import { describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { readerOf } from "../ask/reader.js";
import { desks, lettersOf } from "./letters.js";
import { executable, tabs } from "./page.js";

const deskWith = desks();
const openTab = tabs();
const PROSTATE = "Prostatakarzinom, ED 03/2019";
const SENDER = "Absender-ID;Melder-ID;Meldebegründung;Eigene Leistung\nA1;M1;I;J\n";
const master = (name: string) =>
  `Patient;Nachname;Vornamen;Geschlecht;Geburtsdatum;IKNR;Straße;PLZ;Ort\n4711;${name};Max;M;01.02.1950;970000099;Weg 1;01234;Ort\n`;
const documented = (...rows: string[]) => ["Patient;ICD-10;Seite;Diagnosedatum;Tumor-ID", ...rows].join("\n");
const csv = (name: string, text: string) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

async function openPatient(desk, id = "4711", expectedError?) {
  const tab = await openTab(`${desk.url}#/patienten?id=${encodeURIComponent(id)}`, expectedError);
  await tab.atPatient(id);
  return tab;
}

const tumorsOf = async (desk) => (await desk.get("patient?id=4711")).tumors;

describe.skipIf(!executable)("a patient's page", () => {
  test("shows the letters' mentions as one tumor, and a source link selects that tumor in its letter", async () => {
    const desk = await deskWith(
      lettersOf("47/11", PROSTATE, "Magenkarzinom, ED 2015\nProstatakarzinom, ED 12.03.2019"),
    );
    await desk.imports("tumors", documented("47/11;C61;;2019;T1"));
    const { page, text, atCase, atPatient, press } = await openPatient(desk, "47/11");
    const card = page.locator(".card", { hasText: "C61" });
    expect(await card.textContent()).toMatch(/12\.03\.2019.*bekannt.*Tumor-ID T1.*b1.*b2/);
    await card.getByRole("link", { name: "b2" }).last().click();
    await atCase("b2");
    expect(await text(".card[aria-current=true]")).toMatch(/^C61.*Dokumentiert als T1/s);
    await press("Escape");
    await atPatient("47/11");
  });

  test("asks the record, keeps the reply while its letter is open, and stores a proposal only when accepted", async () => {
    const letters = [
      `${PROSTATE}\n\nKeine Allergien.`,
      "Prostatakarzinom\n\nBekannte Jodallergie.\n\nDie Biopsie am 12.03.2019 war gut verträglich.",
    ];
    const model = readerOf(/Keine Allergien|Jodallergie|Biopsie am/);
    const desk = await deskWith(lettersOf("4711", ...letters), { model });
    const { page, press, type, click, sees, text, atCase, atPatient } = await openPatient(desk);
    await press("f");
    await type("Allergien?");
    await press("Enter");
    await sees("möglicher Widerspruch");
    await page.locator("blockquote", { hasText: "Jodallergie" }).getByRole("link").click();
    await atCase("b2");
    await press("Escape");
    await atPatient("4711");
    expect(await text("blockquote")).toMatch(/Keine Allergien.*b1.*Jodallergie.*b2/s);
    await click("Offene Angaben suchen");
    await sees("Bitte anfordern");
    expect((await tumorsOf(desk))[0].values.firstDiagnosis).toBe("2019-03");
    await click("Erstdiagnose: 12.03.2019 übernehmen");
    await sees("Gespeichert");
    expect((await tumorsOf(desk))[0].confirmed.firstDiagnosis).toBe("2019-03-12");
    await page.locator("blockquote", { hasText: "Jodallergie" }).getByRole("link").first().click();
    await atCase("b2");
    const { id } = (await desk.get("cases")).rows.find(({ name }) => name === "b2");
    await desk.act(await desk.get(`cases/${id}`), { kind: "patient", patient: "4712" });
    await page.goBack();
    await sees("nicht mehr zur Akte gehört");
    expect(await page.locator(".ask blockquote").count()).toBe(0);
    model.answer = () => Promise.reject(new Error("broken"));
    await click("Offene Angaben suchen");
    await sees("Keine Antwort.");
  });

  test("asks which of two values holds, takes the answer back, and loses no key in fast work", async () => {
    const desk = await deskWith(lettersOf("4711", PROSTATE, "Prostatakarzinom, ED 2017\nMagenkarzinom, ED 2015"));
    const { press, click, sees, gone, delaying, atPatient } = await openPatient(desk);
    await click("Erstdiagnose: 03.2019");
    await gone("verschiedene Diagnosedaten");
    await press("z");
    await sees("verschiedene Diagnosedaten");
    await click("Erstdiagnose: 03.2019");
    await gone("verschiedene Diagnosedaten");
    await delaying("actions", () => press("u", "ArrowDown", "d", ..."2016", "Enter"));
    await sees("Angaben zu C16");
    expect(await tumorsOf(desk)).toMatchObject([
      { questions: [], values: { firstDiagnosis: "2019-03", performance: "U" } },
      { values: { firstDiagnosis: "2016" } },
    ]);
    await atPatient("4711");
    await press("s");
    await sees("2 Fälle bestätigen");
    await press("Enter");
    await sees("Alles geprüft.");
  });

  test("asks once whether two tumors are the same, and whether one is documented", async () => {
    const letters = lettersOf("4711", "Mammakarzinom links, ED 03/2019", "Zweitkarzinom der Mamma links, ED 04/2024");
    const desk = await deskWith(letters);
    const { page, press, click, sees, gone, isReady } = await openPatient(desk);
    await click("Derselbe Tumor");
    await gone("Möglicherweise derselbe Tumor");
    expect(await tumorsOf(desk)).toHaveLength(1);
    await press("z");
    await click("Verschiedene Tumoren");
    await gone("Möglicherweise derselbe Tumor");

    await desk.imports("tumors", documented("4711;C50.9;L;2017;T1"));
    await page.reload();
    await isReady();
    await click("Derselbe Tumor");
    await sees("Gespeichert: Derselbe Tumor");
    expect((await tumorsOf(desk)).map(({ tumorId }) => tumorId === "T1")).toEqual([true, false]);
    await gone("Möglicherweise schon dokumentiert");
  });

  test("a letter's new version shows what changed, and asks which value holds", async () => {
    const desk = await deskWith([]);
    const letter = (side) => ({ "b1.txt": `Pat.-Nr.: 4711\n\nDiagnosen:\nNierenzellkarzinom ${side}, ED 03/2019` });
    await desk.add(letter("links"));
    await desk.act(await desk.get("cases/1"), { kind: "close" });
    await desk.add(letter("rechts"));
    const { press, click, sees, atCase } = await openPatient(desk);
    await press("Enter");
    await atCase("b1");
    await sees("Seite links → rechts");
    await click("Seite: rechts");
    await sees("Gespeichert: Seite: rechts");
    await press("Enter");
    await sees("Alles geprüft.");
    expect(await tumorsOf(desk)).toMatchObject([{ questions: [], values: { side: "R" } }]);
  });

  test("the list is filtered by standing and by conflict", async () => {
    const desk = await deskWith([
      ...lettersOf("1", PROSTATE),
      ...lettersOf("2", "Magenkarzinom, ED 2015"),
      ...lettersOf("3", PROSTATE, "Prostatakarzinom, ED 2017"),
      ...lettersOf("4", "Prostatakarzinom, ED 2021"),
    ]);
    await desk.imports("tumors", documented("1;C61;;2019;T1", "4;C61;;2010;T4"));
    const { page, text } = await openTab(`${desk.url}#/patienten`);
    for (const [only, ids] of [
      ["known", "1"],
      ["new", "2\n3"],
      ["conflicting", "4"],
      ["asks", "3\n4"],
    ]) {
      await page.getByLabel("Auswahl").selectOption(only);
      await expect.poll(() => text(".row-link"), { timeout: 10_000 }).toBe(ids);
    }
  });
});

describe.skipIf(!executable)("the right patient", () => {
  test("a number that is marked in one letter is previewed for all, with a warning if it would join people", async () => {
    const desk = await deskWith([]);
    const letter = (number, name, born) =>
      `Patient: ${name}, geb. ${born}\nKennung ${number}\n\nDiagnosen:\n${PROSTATE}`;
    await desk.add({
      "777_b1.txt": letter("5501", "Muster, Max", "01.02.1950"),
      "777_b2.txt": letter("5502", "Probe, Paul", "03.04.1960"),
    });
    const patients = async () => (await desk.get("cases")).rows.map(({ patient }) => patient);
    const { page, press, click, sees, text, isReady } = await openTab(`${desk.url}#/fall/1`);
    await isReady();
    await press("p");
    await click(/^777$/);
    await click("In allen Briefen so erkennen");
    await sees("kämen Briefe verschiedener Personen zusammen");
    await click("Abbrechen");
    await click("Abbrechen");

    await page
      .locator(".letter-text span")
      .first()
      .evaluate(({ firstChild: node }) => {
        const at = node.textContent.indexOf("5501");
        getSelection().setBaseAndExtent(node, at, node, at + 4);
      });
    await sees("„5501“");
    await press("p");
    await click("In allen Briefen so erkennen");
    await sees("ändert sich bei 2 Briefen");
    expect(await text(".preview")).toMatch(/b2\.txt\s+Probe, Paul.*5502/);
    expect(await patients()).toEqual([null, null]);
    await click("Für alle Briefe übernehmen");
    await sees("Patient 5501");
    expect(await patients()).toEqual(["5501", "5502"]);
  });

  test("leading zeros are asked about once, and the open patient follows the answer", async () => {
    const desk = await deskWith([...lettersOf("4711", PROSTATE), ...lettersOf("004711", "Magenkarzinom, ED 2015")]);
    const { click, sees, gone } = await openPatient(desk);
    await sees("Sind 004711 und 4711 derselbe Patient?");
    await click("Ja, derselbe");
    await sees("Magenkarzinom");
    await gone("derselbe Patient?");
    expect(await desk.get("zeros")).toEqual({ zeros: "ignored", spellings: null });
  });

  test("master data are imported once, a later file amends them, and taking it back restores them", async () => {
    const desk = await deskWith(lettersOf("4711", PROSTATE));
    const surname = async () => (await desk.get("patient?id=4711")).person?.surname;
    const { page, click, sees, gone } = await openTab(`${desk.url}#/stammdaten`, /status of 400/);
    const take = (name, text) => page.getByLabel("Patienten importieren").setInputFiles(csv(name, text));
    await take("falsch.csv", "Name;Ort\nMuster;Musterstadt");
    await sees(/Nicht importiert\..*Patient/);
    await take("januar.csv", master("Muster"));
    await sees("1 neu");
    await take("februar.csv", master("Anders"));
    await sees("1 geändert");
    expect(await surname()).toBe("Anders");
    await page.locator(".buttons", { hasText: "februar.csv" }).getByRole("button").click();
    await page.getByRole("dialog").getByRole("button", { name: "Zurücknehmen" }).click();
    await gone("februar.csv");
    expect(await surname()).toBe("Muster");
    await click("Zurücknehmen");
    await page.getByRole("dialog").getByRole("button", { name: "Zurücknehmen" }).click();
    await sees("0 Patienten");
  });

  test("a letter that contradicts the master data is not reported until somebody vouches for it", async () => {
    const desk = await deskWith([
      { patient: "4711", text: `Patient: Probe, Paul, geb. 03.04.1960\n\nDiagnosen:\n${PROSTATE}` },
    ]);
    await desk.imports("sender", SENDER);
    await desk.imports("patients", master("Muster"));
    await desk.act(await desk.get("cases/1"), { kind: "close", restUnknown: true });
    const reported = async () => (await desk.call("POST", "exports", { format: "obds" })).body;
    expect(await reported()).toMatchObject({
      draft: null,
      lacking: [{ documents: [expect.stringMatching(/\.jsonl/)] }],
    });
    const { press, click, sees, text, atCase } = await openPatient(desk);
    await sees("ein Brief passt nicht zur Person");
    await press("Enter");
    await atCase("b1");
    expect(await text(".question")).toMatch(/Der Name passt nicht.*Im Brief: Probe.*Stammdaten: Muster/s);
    await click("Ja, er gehört dazu");
    await sees("Gespeichert");
    expect(await reported()).toMatchObject({ written: 1, lacking: [] });
  });
});

test.skipIf(!executable)(
  "a download is a draft until it is marked as sent, and a withdrawal stays until told",
  async () => {
    const desk = await deskWith(lettersOf("4711", PROSTATE));
    await desk.imports("sender", SENDER);
    await desk.imports("patients", master("Muster"));
    await desk.act(await desk.get("cases/1"), { kind: "close", restUnknown: true });
    const { page, click, sees, gone, download, go, press, atPatient, text } = await openTab(`${desk.url}#/export`);
    await page.getByLabel("Format").selectOption("obds");
    await download(() => click("Exportieren"));
    await click("Verwerfen");
    await gone("Noch nicht gesendet");
    const file = await download(() => click("Exportieren"));
    expect(String(file)).toContain("C61");
    await click("Als gesendet markieren");
    await click("Abbrechen");
    expect((await desk.get("deliveries")).deliveries).toMatchObject([{ sent: null }]);
    await click("Als gesendet markieren");
    await click("Ja, sie ist gesendet");
    await sees("gesendet von");

    await click("Exportieren");
    await sees("Ausgelassen: 1 unverändert");
    await go("patienten?id=4711");
    await atPatient("4711");
    await press("v");
    await sees("in allen Briefen verworfen");
    await go("export");
    await click("Exportieren");
    await sees("Es gibt nichts zu exportieren");
    await sees("Als mitgeteilt markieren");
    expect(await text("[aria-label=Rücknahmen]")).toMatch(/C61 Patient 4711 · b1 \(briefe\.jsonl\)/);
    await click("Als mitgeteilt markieren");
    await click("Ja, sie ist mitgeteilt");
    await sees("mitgeteilt von");
    expect((await desk.get("deliveries")).withdrawals).toEqual([]);
    expect(await download(() => page.getByRole("link", { name: /^obds-/ }).click())).toEqual(file);
  },
);

test.each([
  ["sender", SENDER],
  ["patients", master("Muster")],
])("the template for %s explains each column, and is read back once it is filled in", async (kind, table) => {
  const desk = await deskWith([]);
  const template = Buffer.from(await (await fetch(`${desk.url}api/templates/${kind}`)).arrayBuffer());
  const [[header], explained] = [await readSheet(template, "Angaben"), await readSheet(template, "Erläuterung")];
  expect(explained.slice(1).map(([name]) => name)).toEqual(header);
  for (const [, required, , allowed] of explained.slice(1))
    expect(`${required} ${allowed ?? ""}`).toMatch(/^(ja|nein) \S/);
  const [names, values] = table.split("\n").map((line) => line.split(";"));
  const filled = await writeExcelFile([
    { sheet: "Angaben", data: [header, header.map((name) => values[names.indexOf(name)] ?? null)] },
    { sheet: "Erläuterung", data: explained },
  ]).toBuffer();
  expect(await desk.imports(kind, filled, "vorlage.xlsx")).toMatchObject({ status: 200, body: { added: 1 } });
});

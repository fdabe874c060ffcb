import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { openDesk } from "./desk.js";
import { executable, tabs } from "./page.js";

const { write, newDb } = scratch();
const openTab = tabs();

const TABLE = `KIS-Nr;Name;Text;Feld7;Datum
4711;Müller, Erika;<p>Gicht</p><p>Hypertonie</p>;Schilddrüsenkarzinom;12.03.2019
4712;Köhler, Max;Seminom links;;05.06.2020
`;

test.skipIf(!executable)("staff choose a table's encoding and columns by a preview, or leave it out", async () => {
  const desk = await openDesk({ db: newDb() });
  const { page, sees, click } = await openTab(`${desk.url}#/einlesen`);
  const files = [write("a.csv", iconv.encode(TABLE, "cp850")), write("b.csv", TABLE), write("c.csv", "Text\nGicht")];
  await page.getByLabel("Dateien wählen").setInputFiles(files);
  await sees("Zeichenkodierung ist gemischt oder unbekannt");
  await page.getByLabel("Zeichensatz").selectOption("cp850");
  await sees("Schilddrüsenkarzinom");
  for (const [column, role] of Object.entries({ "KIS-Nr": "patient", Feld7: "text", Datum: "date" })) {
    await page.getByRole("combobox", { name: new RegExp(`^${column}`) }).selectOption(role);
  }
  await click("Tabelle übernehmen");
  await sees("Spalten wählen: b.csv");
  await click("Tabelle auslassen");
  await sees("3 Dokumente angenommen");
  await sees("Bei der Wahl der Spalten ausgelassen");
  await desk.read();
  expect((await desk.get("cases?patient=4711")).rows).toMatchObject([
    { tumors: [{ code: "C73", firstDiagnosis: "2019-03-12" }] },
  ]);
});

test("a refused table leaves the list of failures once its columns have been chosen", async () => {
  const desk = await openDesk({ db: newDb() });
  await desk.upload("t.csv", TABLE);
  await desk.read();
  expect(await desk.names("list=failed")).toEqual(["t"]);
  const choice = JSON.stringify({ textColumn: ["text", "feld7"] });
  await desk.call("PUT", `uploads?${new URLSearchParams({ name: "t.csv", choice })}`, TABLE);
  await desk.read();
  expect((await desk.names()).sort()).toEqual(["2", "3"]);
});

import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { objections } from "../export/reviewed.js";
import { startCli } from "../support/cli.js";
import { ROOT, scratch } from "../support/scratch.js";
import { executable, tabs } from "./page.js";

const { folder, write, newDb } = scratch();
const openTab = tabs();

async function serve(db) {
  const { child, done } = startCli(["review", "--no-open", "--db", db], { cwd: folder });
  const stop = () => child.kill("SIGINT") && done;
  onTestFinished(async () => void (await stop()));
  const [line] = await once(child.stdout, "data");
  return { url: line.trim(), stop };
}

test.skipIf(!executable)("PDFs are read in, corrected by keyboard, kept over a restart, and reported", async () => {
  const db = newDb();
  const first = await serve(db);
  const before = await openTab(first.url, /ERR_CONNECTION|ERR_EMPTY_RESPONSE/);
  await before.click("Es prüft");
  await before.type("Erika Beispiel\n");
  await before.sees("Es prüft: Erika Beispiel");
  await before.page.getByLabel("Ordner wählen").setInputFiles(`${ROOT}fixtures/letters`);
  await before.sees("6 Dokumente warten");
  await before.click("Einlesen starten");
  await before.sees("Fertig: 6 Dokumente gelesen");
  await before.page.getByRole("link", { name: "6 offene Fälle prüfen" }).click();

  const { press, type, sees } = before;
  await before.page.locator("a.row-link:focus").waitFor();
  await press("f");
  await type("brief-03");
  await sees("1–1 von 1");
  await press("Enter", "Enter");
  await before.atCase("brief-03");
  await press("o");
  await expect
    .poll(
      () =>
        before.page
          .locator(".picture img")
          .first()
          .evaluate((image) => image.naturalWidth),
      { timeout: 60_000 },
    )
    .toBeGreaterThan(500);
  expect(await before.page.locator(".picture rect.diagnosis").count()).toBeGreaterThan(0);
  await press("k");
  await before.inEditor();
  await type("c343\t31.11.21");
  await sees("Dieses Datum gibt es nicht.");
  await press("Enter");
  await sees("Bitte berichtigen Sie das Datum.");
  await type("031121");
  await sees("= 3. November 2021");
  await type("\t\t\tu");
  // The letter is of 2024, so the sender's table does not vouch for a diagnosis of 2021.
  await before.page.getByLabel("Eigene Leistung").selectOption("J");
  await press("Enter");
  await sees("Gespeichert: Angaben zu C34.3");
  await press("p");
  await type("4711\n");
  await sees("Gespeichert: Patient 4711");
  await before.isReady();
  await before.skim();
  await press("Enter");
  await sees("brief-03.pdf ist geprüft.");

  await first.stop();
  await sees("Es kann nichts gespeichert werden.");
  const { page, ...after } = await openTab(`${(await serve(db)).url}#/liste?state=closed`);
  await after.atRow("brief-03");
  await after.press("Enter");
  await after.atCase("brief-03");
  expect(await page.locator(".card.corrected").textContent()).toMatch(
    /C34\.3.*03\.11\.2021.*Histologie des Primärtumors.*Erika Beispiel.*Automatisch erkannt: C34\.1 · Erstdiagnose 11\.2021/,
  );
  await page.getByRole("link", { name: "Arbeitsliste" }).click();
  await page.getByRole("link", { name: "brief-01" }).click();
  await after.atCase("brief-01");
  await after.skim();
  await after.press("Enter");
  await after.sees("brief-01.pdf ist geprüft");
  await after.sees("Es prüft: Erika Beispiel");

  await after.follow("Stammdaten");
  const sender = write("absender.csv", "Absender-ID;Melder-ID;Meldebegründung;Eigene Leistung\nA1;M1;I;J\n");
  const patients = write(
    "stammdaten.csv",
    "Patient;Nachname;Vornamen;Geschlecht;Geburtsdatum;IKNR;Straße;PLZ;Ort\n4711;Beispielmann;Bernd;M;23.01.1957;970000099;Weg 1;01234;Ort\n",
  );
  await page.getByLabel("Absender importieren").setInputFiles(sender);
  await page.getByLabel("Patienten importieren").setInputFiles(patients);
  await after.sees("Melder-ID M1");
  await after.sees("stammdaten.csv");
  await after.follow("Export");
  await page.getByLabel("Format").selectOption("obds");
  const xml = String(await after.download(() => after.click("Exportieren")));
  expect(xml).toMatch(/4711.*C34\.3.*2021-11-03/s);
  expect(objections(xml)).toBe("");
  await page
    .getByRole("row", { name: /C61.*ECOG/ })
    .getByRole("link", { name: "letters/brief-01.pdf" })
    .click();
  await after.atCase("brief-01");
});

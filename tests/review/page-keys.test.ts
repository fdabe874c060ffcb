import { PDFDocument } from "pdf-lib";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { scanOf, typeset } from "../../scripts/simulated/scan.js";
import { copies, desks, PROSTATE } from "./letters.js";
import { executable, tabs } from "./page.js";

const deskWith = desks();
const openTab = tabs();
const SUSPICION = "Diagnosen:\nProstatakarzinom, ED 03/2019\nV.a. Nierenzellkarzinom links";

async function openCase(desk, expectedError?) {
  const tab = await openTab(`${desk.url}#/fall/1`, expectedError);
  await tab.atCase("b1");
  return tab;
}

describe.skipIf(!executable)("the keyboard and the mouse", () => {
  test("after A or N the keys act on the new tumor, even if they are pressed before it is saved", async () => {
    const desk = await deskWith([SUSPICION]);
    const { press, type, sees, delaying, inEditor } = await openCase(desk);
    await delaying("actions", () => press("ArrowDown", "a", "d", ..."2021", "Enter"));
    await sees("Angaben zu C64");
    expect(await desk.values()).toMatchObject([{ firstDiagnosis: "2019-03" }, { code: "C64", firstDiagnosis: "2021" }]);
    await press("ArrowUp", "n");
    await inEditor();
    await type("C20\t2020\nv");
    await sees("C20 verworfen");
    expect(await desk.verdicts()).toEqual(["C61 open", "C64 added", "C20 rejected"]);
  });

  test("V right after Enter does not hit the next case, and the page says that it did nothing", async () => {
    const desk = await deskWith(copies(2));
    const { press, sees, atCase, delaying } = await openCase(desk);
    await delaying("actions", () => press("Enter", "v"));
    await sees("Nicht ausgeführt");
    await atCase("b2");
    expect([await desk.verdicts(1), await desk.verdicts(2)]).toEqual([["C61 confirmed"], ["C61 open"]]);
  });

  test("F, Enter, Enter on a tumor that is there stores no duplicate unasked", async () => {
    const desk = await deskWith([PROSTATE]);
    const { press, type, sees, gone } = await openCase(desk, /status of 400/);
    await type("fProstatakarzinom\n\n");
    await sees("Diesen Tumor gibt es in diesem Brief schon.");
    await press("Enter");
    await gone("Diesen Tumor gibt es in diesem Brief schon.");
    expect(await desk.verdicts()).toEqual(["C61 open"]);
  });

  test("neither a double click in the editor nor a double Enter confirms the letter", async () => {
    const desk = await deskWith([PROSTATE]);
    const { page, press, type, sees, inEditor, isReady } = await openCase(desk);
    for (const name of ["Abbrechen", "Speichern"]) {
      await press("k");
      await inEditor();
      await page.getByRole("button", { name }).dblclick({ delay: 60 });
      await isReady();
    }
    await type("d2018\n\n");
    await sees("Nicht ausgeführt");
    expect(await desk.get("cases/1")).toMatchObject({ closed: null, tumors: [{ values: { firstDiagnosis: "2018" } }] });
  });

  test("Shift+Enter keeps what the letter states, and calls only the rest unknown", async () => {
    const desk = await deskWith([
      "Diagnosen:\nNierenzellkarzinom, ED 03/2019, histologisch gesichert, ECOG 1 bei Erstdiagnose",
    ]);
    const { press, sees } = await openCase(desk);
    await press("Shift+Enter");
    await sees("ist geprüft");
    expect(await desk.values()).toMatchObject([{ side: "U", basis: "7.1", performance: "1" }]);
  });

  test("each tab signs with its own name, Z asks before it undoes a colleague's step, and the history shows both", async () => {
    const desk = await deskWith([PROSTATE], { reviewer: "Anna" });
    const [anna, bea] = [await openTab(`${desk.url}#/liste`, /status of 400/), await openCase(desk)];
    await anna.sees("Es prüft: Anna");
    await bea.click("Es prüft");
    await bea.type("Bea Müßig\n");
    await bea.sees("Es prüft: Bea Müßig");
    await bea.press("b");
    await bea.sees("C61 bestätigt");
    await anna.go("fall/1");
    await anna.page.reload();
    await anna.atCase("b1");
    await anna.press("z");
    await anna.sees("Diesen Schritt hat Bea Müßig getan.");
    expect(await desk.verdicts()).toEqual(["C61 confirmed"]);
    await anna.click("Zurücknehmen");
    await anna.sees("ist zurückgenommen");
    await anna.page.getByText("Verlauf (1)").click();
    expect(await anna.text(".history li")).toMatch(/Bestätigt: C61\s+Bea Müßig.*zurückgenommen von Anna/);
  });

  test("a suspicion is excluded with V, and then no longer reads as open", async () => {
    const desk = await deskWith([SUSPICION]);
    const { press, click, sees, text } = await openCase(desk);
    await click("Zum Verdacht");
    await press("v");
    await sees("Verdacht ausgeschlossen");
    expect(await text(".findings")).not.toMatch(/Verdacht/);
    expect(await text(".card.rejected")).toContain("ausgeschlossen");
    expect(await desk.names("list=suspicions")).toEqual([]);
  });

  test("an adopted suspicion keeps its date, its TNM and both sides", async () => {
    const desk = await deskWith(["Diagnosen:\nV.a. Mammakarzinom beidseits, cT2 cN0, ED 03/2021"]);
    const { press, sees } = await openCase(desk);
    await press("a");
    await sees("ergänzt");
    expect(await desk.values()).toMatchObject([{ side: "B", firstDiagnosis: "2021-03", tnm: "cT2 cN0" }]);
  });

  test("a correction drops a stale estimate and side, and a year just ahead is not taken for the last century", async () => {
    const desk = await deskWith(["Musterstadt, den 12.05.2023\n\nDiagnosen:\nNierenzellkarzinom links"]);
    const { page, press, type, click, sees } = await openCase(desk);
    await click("Briefdatum");
    await sees("(geschätzt)");
    await type(`kC61\t12.3.${(new Date().getFullYear() + 1) % 100}\n`);
    await sees("Das Datum liegt in der Zukunft");
    await page.locator("[name=date]").fill("12.3.21");
    await press("Enter");
    await sees("Angaben zu C61");
    expect(await desk.values()).toMatchObject([{ side: null, firstDiagnosis: "2021-03-12", dateNote: null }]);
  });

  test("a scan of several pages is shown upright, names its unread page, and can be turned and enlarged", async () => {
    const scan = await scanOf(await typeset("Diagnosen:\nMagenkarzinom, ED 03/2019\nArterielle Hypertonie"), {
      dpi: 200,
    });
    const blot = await sharp({ create: { width: 8, height: 8, channels: 3, background: "black" } })
      .png()
      .toBuffer();
    const pdf = await PDFDocument.create();
    for (const png of [await sharp(scan).rotate(90).toBuffer(), blot]) {
      const image = await pdf.embedPng(png);
      const size = png === blot ? { width: 200, height: 200 } : image.scale(72 / 200);
      pdf.addPage([size.width, size.height]).drawImage(image, size);
    }
    const desk = await deskWith([]);
    await desk.add({ "b1.pdf": await pdf.save(), "b2.png": blot });
    // Of an unread file, pages are asked for until one is refused.
    const { page, press, sees, go, atCase } = await openCase(desk, /status of 400/);
    const box = (selector) => page.locator(selector).first().boundingBox();
    const isLoaded = (number) =>
      page.waitForFunction((alt) => document.querySelector(`img[alt^="${alt}"]`)?.naturalWidth, `Seite ${number}`);
    await sees("Nicht lesbar: Seite 2");
    await press("o");
    await sees("Seite 2 wurde nicht gelesen");
    await Promise.all([1, 2].map(isLoaded));
    const [diagnosis, date, upright] = [await box("rect.diagnosis"), await box("rect.date"), await box(".picture")];
    expect(date.x).toBeGreaterThan(diagnosis.x + diagnosis.width);
    expect(date.y).toBeCloseTo(diagnosis.y, 0);
    await press("r", "+");
    await sees("125 %");
    expect((await box("rect.date")).y).toBeGreaterThan((await box("rect.diagnosis")).y + diagnosis.width);
    expect((await box(".picture")).width).toBeGreaterThan(upright.width * 1.2);

    await go("fall/2");
    await atCase("b2");
    await sees("Nicht gelesen.");
    await isLoaded(1);
    await press("+");
    await sees("125 %");
  });
});

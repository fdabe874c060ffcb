import { describe, expect, test } from "vitest";
import { OBDS_FILES, objections } from "../export/reviewed.js";
import { catalogDatabases } from "../support/comorbidities.js";
import { ROOT } from "../support/scratch.js";
import { desks, lettersOf } from "./letters.js";
import { executable, tabs } from "./page.js";

const deskWith = desks();
const withCatalog = catalogDatabases();
const openTab = tabs();
const RESECTED = "Rektumkarzinom, ED 02/2023\n13.06.2023 tiefe anteriore Rektumresektion, R0";

describe.skipIf(!executable)("the timeline", () => {
  test("a folder of letters becomes a valid oBDS file with all seven message types", async () => {
    const { page, ...tab } = await openTab((await deskWith([])).url);
    const { press, sees, follow, isReady } = tab;
    await page.getByLabel("Ordner wählen").setInputFiles(`${ROOT}fixtures/one-patient`);
    await sees("7 Dokumente warten");
    await tab.click("Einlesen starten");
    await sees("Fertig: 7 Dokumente gelesen");
    await follow("Stammdaten");
    await page.getByLabel("Absender importieren").setInputFiles(OBDS_FILES.sender);
    await page.getByLabel("Patienten importieren").setInputFiles(OBDS_FILES.patients);
    await sees("Melder-ID M0001");
    await sees("stammdaten.csv");

    await tab.go("patienten?id=4711");
    await tab.atPatient("4711");
    await page.getByText("Weg zur Diagnose: Verdacht → Alternative → Histologie").click();
    await sees("Bei ulzerierter, kontaktblutender Läsion Verdacht auf Rektumkarzinom");
    expect(await tab.text(".way .criteria")).toMatch(/Beschwerden\s+„Ihre Patientin .* wegen Blut im Stuhl/);
    await follow("1-koloskopie.txt");
    await tab.atCase("1-koloskopie");
    expect(await tab.text("mark.selection")).toContain("Verdacht auf Rektumkarzinom, DD Lymphom");
    await press("Escape");
    await tab.atPatient("4711");

    await press("j");
    await sees("Die Diagnose C20 ist eine eigene Leistung");
    for (const kind of ["Tumorkonferenz", "Strahlentherapie", "Systemtherapie", "Operation", "Verlauf", "Tod"]) {
      await page.locator(".event .kind", { hasText: kind }).click();
      await press("j");
      await sees(new RegExp(`Gespeichert: ${kind} .* ist eine eigene Leistung`));
    }
    await press("r");
    await sees(/Ereignisse bestätigt|weitere neue Ereignisse/);
    await press("r");
    await tab.gone("Alle: Rest unbekannt");

    await follow("Fällig");
    await sees(/bereit zum Export/);
    expect(await tab.text(".due td:last-child")).toMatch(/^(bereit\n?)+$/);
    await follow("Operation");
    await isReady();
    expect(await tab.text(".event[aria-current=true]")).toContain("5-484.55");

    await follow("Export");
    await page.getByLabel("Format").selectOption("obds");
    const xml = String(await tab.download(() => tab.click("Exportieren")));
    expect(objections(xml)).toBe("");
    for (const type of ["Diagnose", "OP", "ST", "SYST", "Verlauf", "Tod", "Tumorkonferenz"])
      expect(xml).toMatch(new RegExp(`<${type}[ >]`));

    // In another database that has imported the file, a letter that repeats the operation offers nothing new.
    const other = await deskWith(lettersOf("4711", RESECTED));
    await other.imports("tumors", xml, "meldungen.xml");
    const later = await openTab(`${other.url}#/patienten?id=4711`);
    await later.atPatient("4711");
    expect(await later.text(".event.documented .kind")).toMatch(/Strahlentherapie.*Operation.*Tod/s);
    expect(await later.text(".event.new")).toBe("");
  });

  test("events are corrected, rejected and added by keyboard, and a colleague's change is not overwritten", async () => {
    const desk = await deskWith(lettersOf("4711", RESECTED));
    const { page, press, type, sees, ...tab } = await openTab(`${desk.url}#/patienten?id=4711`, /409/);
    const operation = async () => (await desk.get("patient?id=4711")).events.find(({ kind }) => kind === "operation");
    await tab.atPatient("4711");
    await press("ArrowDown", "q");
    await tab.atCase("b1");
    expect(await tab.text("mark.happening.active")).toContain("Rektumresektion");
    await press("Escape");
    await tab.atPatient("4711");

    await press("k");
    await tab.inEditor();
    await type("5484\n");
    await sees("OPS: Bitte schreiben Sie es wie 5-604.52.");
    await type("5-484.55");
    const { id, kind, date, end, values } = await operation();
    const [found, facts] = [await desk.get("cases/1"), { kind, date, end, values: { ...values, residual: "R1" } }];
    await desk.act(found, { kind: "correct-event", event: id, facts, of: found.tumors[0].id });
    await press("Enter");
    await sees(/Gespeichert ist jetzt.*R1/);
    await press("Enter");
    await tab.click("Trotzdem speichern");
    await sees("Gespeichert: Angaben zu Operation 13.06.2023");
    expect((await operation()).values).toMatchObject({ ops: ["5-484.55"], residual: "R1" });

    await tab.isReady();
    await press("v");
    await sees("Operation 13.06.2023 verworfen");
    await press("z");
    await sees("zurückgenommen.");
    expect((await operation()).decision.verdict).toBe("corrected");

    await press("e");
    await page.locator("select[name=kind]:focus").waitFor();
    await type("h\t6.2.23\t8140/3");
    expect(await tab.text(".editor label")).toMatch(/Qualität der TME/);
    expect(await tab.text(".editor label")).not.toMatch(/Gleason/);
    await press("Enter");
    await sees("Histologie 06.02.2023 ergänzt");
    await tab.isReady();
    await press("x");
    await sees("Histologie 06.02.2023 ist keine eigene Leistung");
    await page.getByText(/Entscheidungen \(/).click();
    await sees("Korrigiert: Operation 13.06.2023 (OPS 5-484.55)");
  });

  test("Enter confirms no event of a letter before it has been on the screen", async () => {
    const courses = [1, 3, 5, 7, 9, 11].map((month) => `Das CT vom 08.${month}.2024 zeigt einen Progress.`);
    const desk = await deskWith(lettersOf("4711", `${RESECTED}\n\nVerlauf:\n${courses.join("\n")}`));
    const { press, sees, atCase } = await openTab(`${desk.url}#/fall/1`);
    await atCase("b1");
    await sees("Brief mit 1 Tumor und 7 neuen Ereignissen bestätigen");
    await press("Enter");
    await sees("Hier stehen weitere neue Ereignisse");
    expect((await desk.get("cases/1")).closed).toBeNull();
    await press("Enter");
    await sees("ist geprüft");
    expect((await desk.get("patient?id=4711")).events.some(({ isNew }) => isNew)).toBe(false);
  });

  test("comorbidities are confirmed, struck, recoded and added, on the patient's page and on a letter's", async () => {
    const letters = lettersOf(
      "4711",
      `${RESECTED}\nHypertonie\nCOPD\nZ.n. Beatmung bei Pneumonie`,
      "Bluthochdruck\nGicht",
    );
    const desk = await deskWith(letters, { db: await withCatalog(), comorbidities: true });
    const { page, press, sees, click, follow, atCase, atPatient, text, isReady } = await openTab(
      `${desk.url}#/patienten?id=4711`,
    );
    await atPatient("4711");
    await sees("Liegt vielleicht nicht mehr vor");
    await click("3 ohne Hinweis bestätigen");
    await sees("Gespeichert: I10, J44, M10 bestätigt.");
    await follow("„Pneumonie“ in Brief 1");
    await atCase("b1");
    expect(await text("mark.selection")).toBe("Pneumonie");
    await isReady();
    await click("J18 streichen");
    await sees("Gestrichen von");
    expect(await text(".comorbidities s")).toContain("J18");

    await click("I10 ändern");
    await page.getByRole("option", { name: "I10.00" }).click();
    await press("Enter");
    await sees("Gespeichert: I10 ist jetzt I10.00.");
    await page.getByLabel("Im Brief suchen").fill("Beatmung");
    await click("Als Begleiterkrankung aufnehmen");
    await page.getByLabel("ICD-10-Code").fill("J9");
    await page.getByRole("option", { name: "J96" }).click();
    await click("Speichern");
    await sees("Gespeichert: J96 ergänzt.");
    expect(await text(".comorbidities")).toMatch(/J96 Titel zu J96\s*„Beatmung“/);
  });
});

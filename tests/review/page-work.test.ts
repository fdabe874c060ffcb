import { rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { scriptedModel } from "../support/scripted-model.js";
import { copies, desks, PROSTATE } from "./letters.js";
import { executable, tabs } from "./page.js";

const deskWith = desks();
const openTab = tabs();

async function openCase(desk, expectedError?) {
  const tab = await openTab(`${desk.url}#/fall/1`, expectedError);
  await tab.atCase("b1");
  return tab;
}

describe.skipIf(!executable)("in a browser", () => {
  test("a tumor that the model dropped at its second look is shown with the reasoning, as text", async () => {
    const model = scriptedModel((_last, { constraint: { kind, choices } }) =>
      kind === "span" ? "Prostatakarzinom" : kind === "free" ? "<b>Keine Histologie</b>" : choices.at(-1),
    );
    const desk = await deskWith([PROSTATE], { read: false, model, reflect: true });
    await desk.read({ model: "model:scripted" });
    const { sees } = await openCase(desk);
    await sees("vom Modell verworfen");
    await sees("Im Brief findet es: <b>Keine Histologie</b>");
  });

  test("Enter takes each open case in turn, a held Enter only one, and Z brings it back", async () => {
    const desk = await deskWith(copies(3));
    const { page, press, atCase, sees } = await openCase(desk);
    await page.keyboard.down("Enter");
    await atCase("b2");
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await press("z");
    await atCase("b1");
    expect(await desk.names("state=closed")).toEqual([]);

    for (const [key, next] of [
      ["ArrowRight", "b2"],
      ["Enter", "b3"],
      ["Shift+Enter", "b1"],
    ]) {
      await sees(/noch \d offen/);
      await press(key);
      await atCase(next);
    }
    await press("Enter");
    await sees("Alles geprüft");
    expect([(await desk.values(2))[0].basis, (await desk.values(3))[0].basis]).toEqual([null, "9"]);
  });

  test("a tumor is added from text that is selected by keyboard or by mouse, and taken back", async () => {
    const desk = await deskWith(["Diagnosen:\r\nV.a. Mammakarzinom links\r\nMorbus Quarzbach Typ 2, ED 2018"]);
    const { page, press, type, sees, inEditor } = await openCase(desk);
    await press("f");
    await type("quarz");
    await press("Shift+ArrowLeft");
    await sees("„Morbus Quarzbach“");
    await press("Enter");
    await inEditor();
    await type("Prostata");
    await page.getByRole("option", { name: /^C61/, selected: true }).waitFor();
    await type("\tu\n");
    await sees("C61 ergänzt");
    expect(await desk.values()).toMatchObject([{ label: "Morbus Quarzbach", code: "C61", dateNote: "unknown" }]);
    await press("z");
    await sees("zurückgenommen");
    expect(await desk.values()).toEqual([]);

    const { x, y, width, height } = await page.locator(".letter mark.aside").boundingBox();
    await page.mouse.move(x + 1, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width + 200, y + height / 2, { steps: 3 });
    await page.mouse.up();
    await sees("„Mammakarzinom links“");
    await press("Enter");
    await inEditor();
    await press("Enter");
    await sees(/C50.* ergänzt/);
    expect(await desk.values()).toMatchObject([
      { side: "L", evidence: { diagnosis: { text: "Mammakarzinom links" } } },
    ]);
  });

  test("one key adopts a suspicion or rejects a tumor, and the letter's date counts as estimated", async () => {
    const desk = await deskWith(["Musterstadt, den 12.05.2023\n\nDiagnosen:\nV.a. Prostatakarzinom"]);
    const { press, sees, click } = await openCase(desk);
    await press("a");
    await click("Briefdatum 12.05.2023");
    await sees("Angaben zu C61");
    expect(await desk.values()).toMatchObject([{ code: "C61", firstDiagnosis: "2023-05-12", dateNote: "estimated" }]);
    await press("v");
    await sees("Brief ohne Tumor bestätigen");
  });

  test("uploads are read with a model, stopped and resumed, and one key takes its reading beside the rules'", async () => {
    const model = scriptedModel((_, { constraint: { kind, choices } }) =>
      kind === "span" ? "Prostatakarzinom" : ["Ja", "Prostata", "2020"].find((choice) => choices.includes(choice)),
    );
    const { answer } = model;
    let isHeld = true;
    model.answer = async (question, ...rest) => {
      while (isHeld && model.asked.length >= 3) await setTimeout(20);
      return answer(question, ...rest);
    };
    const desk = await deskWith(copies(4), { model, read: false });
    const { page, press, sees, click, atCase, text } = await openTab(desk.url);
    await page.getByLabel("Modell").selectOption("scripted");
    await click("Einlesen starten");
    await sees("1 von 4 gelesen");
    await click("Anhalten");
    await sees(/Wird angehalten|warten auf das Einlesen/);
    isHeld = false;
    await click("Einlesen fortsetzen");
    await sees("Fertig:");
    await page.goto(`${desk.url}#/fall/1`);
    await atCase("b1");
    await sees("über das Datum der Erstdiagnose uneins");
    expect(await text(".opinion")).toMatch(/Regeln\s+C61 · 03\.2019\s+gilt\s+Modell\s+C61 · 2020\s+Übernehmen/);
    await press("a");
    await sees("Automatisch erkannt: C61 · Erstdiagnose 03.2019");
    expect(await desk.values()).toMatchObject([{ firstDiagnosis: "2020", evidence: { date: { text: "2020" } } }]);
  });

  test("a second tab overwrites nothing, not even by a double Enter, shows the newer state and keeps what was typed", async () => {
    const desk = await deskWith([PROSTATE]);
    const [one, two] = [await openCase(desk), await openCase(desk, /409/)];
    for (const [tab, typed] of [
      [one, "\t\t7\n"],
      [two, "2017\n"],
    ]) {
      await tab.press("d");
      await tab.inEditor();
      await tab.type(typed);
      await tab.sees(/Gespeichert: Angaben|Nichts wurde überschrieben/);
    }
    expect(await desk.values()).toMatchObject([{ firstDiagnosis: "2019-03", basis: "7.1" }]);
    await two.sees("Diagnosesicherung Histologie des Primärtumors");
    await two.press("Enter");
    await two.sees("Trotzdem speichern?");
    await two.press("Enter");
    await two.gone("Trotzdem speichern?");
    expect(await desk.values()).toMatchObject([{ firstDiagnosis: "2019-03" }]);
    await two.press("Enter");
    await two.click("Trotzdem speichern");
    await two.sees("Gespeichert: Angaben");
    expect(await desk.values()).toMatchObject([{ firstDiagnosis: "2017", basis: "7.1" }]);
  });

  test("typed input is not lost to a link without a question", async () => {
    const desk = await deskWith([PROSTATE]);
    const { page, press, type, click, sees, inEditor } = await openCase(desk);
    const leave = async () => {
      await page.getByRole("link", { name: "Einlesen", exact: true }).click();
      await sees("Eingabe verwerfen?");
    };
    await press("d");
    await inEditor();
    await type("2017");
    await leave();
    await press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await page.locator("[name=date]").inputValue()).toBe("2017");
    expect(page.url()).toMatch(/#\/fall\/1$/);
    await leave();
    await click("Verwerfen");
    await sees("Briefe einlesen");
    expect(await desk.values()).toMatchObject([{ firstDiagnosis: "2019-03" }]);
  });

  test("without a server, a confirmation says that it is not saved", async () => {
    const desk = await deskWith(copies(2));
    const { page, press, sees } = await openCase(desk, /net::ERR/);
    await desk.close();
    await press("Enter");
    await sees("Nicht gespeichert.");
    expect(await page.locator(".case-head").textContent()).toMatch(/b1.*offen/);
  });

  test.runIf(process.platform !== "win32")(
    "once the database is deleted, a decision is refused and a banner gives the remedy",
    async () => {
      const desk = await deskWith([PROSTATE]);
      const { page, press } = await openCase(desk, /status of 503/);
      rmSync((await desk.get("desk")).database);
      const answer = page.waitForResponse((response) => response.request().method() === "POST");
      await press("Enter");
      expect((await answer).status()).toBe(503);
      expect(await page.locator(".banner[role=alert]").textContent()).toMatch(
        /nichts gespeichert.*gelöscht, verschoben oder ersetzt.*starten Sie es neu.*tumordoku restore/,
      );
    },
  );

  test("markup in a letter shows as text", async () => {
    const text = `${PROSTATE}\n<img src="x.png"><script>document.title = "changed"</script> &amp;`;
    const desk = await deskWith([]);
    await desk.add({ "b1.txt": text });
    await desk.act(await desk.get("cases/1"), { kind: "patient", patient: "<b>1</b>" });
    const { page } = await openCase(desk);
    expect(await page.locator(".letter").textContent()).toBe(text);
    expect(await page.locator(".case-head").textContent()).toContain("<b>1</b>");
    expect(await page.title()).toBe("tumordoku");
  });

  test("routine cases are confirmed in bulk without a tick for each, and Z reopens them", async () => {
    const withoutEvents = copies(202).map((text) => text.replace("Radiatio", "Pneumonie"));
    const desk = await deskWith([...withoutEvents, "Diagnosen:\nProstatakarzinom", "Diagnosen:\nHypertonie"]);
    const { page, press, sees, click } = await openTab(`${desk.url}#/liste?list=tumors`);
    await sees("1–100 von 203");
    await press("s");
    await page.getByLabel("als „unbekannt“ eintragen").check();
    await sees("200 Fälle bestätigen");
    await click("Mehr zeigen");
    await page.getByLabel(/\bb2\b/).uncheck();
    await sees("201 Fälle bestätigen");
    await press("Enter");
    await sees("1–2 von 2");
    expect(await desk.names("state=open")).toEqual(["b2", "b203", "b204"]);
    expect(await desk.values(202)).toMatchObject([{ basis: "9", performance: "U" }]);
    await press("z");
    await sees("201 Fälle sind wieder offen.");
  });

  test("dropped files are taken or named, and an unreadable one says why in German, can be dismissed, and is never closed from habit", async () => {
    const desk = await deskWith([], { maxFileMb: 1 });
    const { page, press, type, sees, click, atCase, inEditor } = await openTab(`${desk.url}#/liste`, /status of 400/);
    await sees("Noch keine Briefe");
    const dataTransfer = await page.evaluateHandle(() => {
      const data = new DataTransfer();
      const files = { "b1.pdf": "kein PDF", "film.xyz": "\0", "gross.txt": "x".repeat(2 ** 21) };
      for (const [name, content] of Object.entries(files)) data.items.add(new File([content], name));
      return data;
    });
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await sees("film.xyz – Kein Format");
    await sees("gross.txt – Größer als 1 MB");
    await click("Einlesen starten");
    await sees("1 fehlgeschlagen");
    await page.goto(`${desk.url}#/fall/1`);
    await atCase("b1");
    await sees("Der Inhalt passt nicht zur Dateiendung");
    await press("Enter");
    await click("Erledigt: kein Arztbrief");
    await sees("Alles geprüft");
    expect(await desk.get("cases/1")).toMatchObject({ dismissal: "no-letter" });
    await press("z");
    await atCase("b1");
    await press("Enter");
    await sees("Haben Sie das Original geprüft?");
    await press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await press("n");
    await inEditor();
    await type("C61\t2019\n");
    await sees("C61 ergänzt");
    expect(await desk.names("state=open&list=tumors")).toEqual(["b1"]);
  });
});

import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { reportStudy, runStudy } from "../../../src/index.js";
import { findChromium, launch } from "../../support/browser.js";
import { scratch } from "../../support/scratch.js";
import { paperModel } from "../../support/scripted-model.js";

const { path, newDb, writeLines } = scratch();
const executable = findChromium();

test.skipIf(!executable)("the report stands alone, has its plots, and shows markup in a snippet as text", async () => {
  const markup = '<img src="x.png"></pre><script>document.title = "changed"</script>';
  const annotations = writeLines([{ text: `Karzinom ${markup}`, label: [{ diagnosis: "C50", date: "0" }] }]);
  const db = newDb();
  await runStudy({ models: [paperModel({ diagnoses: '["Karzinom"]', code: markup })], annotations, db });
  await reportStudy({ db, out: path("report") });

  const browser = await launch(executable);
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path("report/report.html")).href);
  expect(await page.locator("figure svg").count()).toBe(5);

  await page.locator("#filter").fill("step2 2-gyn-ctx");
  const run = page.locator(".run:visible");
  await run.locator("summary").first().click();
  await run.locator("[data-snippet] summary").click();
  expect(await run.locator("pre").textContent()).toBe(`Karzinom ${markup}`);
  expect(await run.locator(".answer").textContent()).toBe(markup);
  expect(await page.title()).toContain("UroLlmEval");
  expect(requests).toHaveLength(1);
});

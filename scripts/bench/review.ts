// Fills a database with letters, and times the review page's requests and views on it.
// Usage: node dist-scripts/bench/review.js DATABASE [LETTERS]. An existing database is used again, and changed.
// With the path of Chromium in TUMORDOKU_TEST_BROWSER, it times the page too.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { median } from "d3-array";
import { chromium } from "playwright-core";
import { extract, startReview } from "../../dist/index.js";
import type { CaseList, CaseView, ExportAnswer, ExportRequest } from "../../dist/review/api.js";
import { inScratchFolder } from "../scratch-folder.js";
import { sampleLetter } from "./sample-letters.js";

const [db, count = 20_000] = process.argv.slice(2);
const REPEATS = 20;
const PAUSE_MS = 200;

async function fill(folder: string): Promise<void> {
  const file = join(folder, "letters.jsonl");
  const rows = Array.from({ length: Number(count) }, (_, index) =>
    JSON.stringify({ id: `B${index}`, patient: `P${index >> 2}`, text: sampleLetter(index) }),
  );
  writeFileSync(file, rows.join("\n"));
  for await (const _ of extract(file, { db, method: "rules" }));
}

async function time(action: (round: number) => Promise<unknown>, repeats = REPEATS) {
  const times = [];
  for (let round = 0; round < repeats; round++) {
    const started = performance.now();
    await action(round);
    times.push(performance.now() - started);
  }
  return summary(times);
}

function summary(times: number[]) {
  return { "median ms": Math.round(median(times) ?? Number.NaN), "worst ms": Math.round(Math.max(...times)) };
}

if (!db) throw new Error("Name a database.");
if (!existsSync(db)) await inScratchFolder(fill);
const started = performance.now();
const server = await startReview({ db });
console.log(`The server started in ${Math.round(performance.now() - started)} ms.`);

async function call<Reply>(route: string, body?: object): Promise<Reply> {
  const response = await fetch(`${server.url}api/${route}`, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${route} answered with ${response.status}.`);
  return response.json();
}

const { total } = await call<CaseList>("cases");
const somePatient = (round: number) => `P${(round * 4099) % (total >> 2)}`;
const someCase = (round: number) => `cases/${1 + ((round * 7919) % total)}`;

/** From the change of address to the first frame that shows the view. */
async function inBrowser(executablePath: string) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  await page.goto(`${server.url}#/export`);
  const open = (hash: string, selector: string) =>
    page.evaluate(
      async ({ hash, selector }) => {
        const started = performance.now();
        location.hash = hash;
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(selector));
        return performance.now() - started;
      },
      { hash, selector },
    );
  const list: number[] = [];
  const single: number[] = [];
  const patient: number[] = [];
  for (let round = 0; round < REPEATS; round++) {
    list.push(await open("#/liste", ".sheet[aria-busy=false] .row-link"));
    single.push(await open(`#/fall/${1 + ((round * 4099) % total)}`, ".letter-text"));
    patient.push(await open(`#/patienten?id=${somePatient(round)}`, ".patient .panel"));
    await page.waitForTimeout(300);
  }
  await browser.close();
  return {
    "list, in Chromium": summary(list),
    "case, in Chromium": summary(single),
    "patient, in Chromium": summary(patient),
  };
}

async function decide(round: number): Promise<void> {
  const { revision } = await call<CaseView>(someCase(round));
  await call(`${someCase(round)}/actions`, { revision, action: { kind: "vouch" } });
  await call("cases?state=open");
}

async function closeInBulk(): Promise<void> {
  const { rows } = await call<CaseList>("cases?only=routine&limit=200");
  await call("bulk", { cases: rows.map(({ id, revision }) => ({ id, revision })), restUnknown: true });
  await call("desk");
}

/** Somebody goes on deciding, five times a second, until the work is done. */
async function beside(name: string, work: () => Promise<unknown>) {
  let isOver = false;
  const whole = time(work, 1).finally(() => {
    isOver = true;
  });
  const waits: number[] = [];
  while (!isOver) {
    const started = performance.now();
    await decide(waits.length);
    await setTimeout(PAUSE_MS);
    // The server shares this thread, so a pause that ends late is a wait too.
    waits.push(performance.now() - started - PAUSE_MS);
  }
  return { [name]: await whole, [`${name}: a decision meanwhile`]: summary(waits) };
}

async function exporting(request: ExportRequest) {
  let draft: number | null = null;
  const made = await beside(`${request.format} export`, async () => {
    ({ draft } = await call<ExportAnswer>("exports", request));
  });
  return { ...made, ...(await beside(`${request.format} marked as sent`, () => call(`deliveries/${draft}/sent`, {}))) };
}

const results = {
  counts: await time(() => call("desk")),
  list: await time(() => call("cases?state=open")),
  "last page of the list": await time(() => call(`cases?offset=${Math.max(0, total - 100)}`)),
  search: await time(() => call("cases?search=prostata+2019")),
  "search in the letters' texts": await time(() => call("cases?search=Hypertonie&inText=true")),
  case: await time((round) => call(someCase(round))),
  "next case": await time((round) => call(`${someCase(round)}/neighbours?state=open`)),
  patients: await time((round) => call(`patients?offset=${round * 50}`)),
  "search for patients": await time(() => call("patients?search=prostata+2019")),
  patient: await time((round) => call(`patient?id=${somePatient(round)}`)),
  "case, decision and list": await time(decide),
  "question of leading zeros": await time(() => call("zeros")),
  "200 routine cases in bulk": await time(closeInBulk, 1),
  ...(await exporting({ format: "xlsx" })),
  ...(await exporting({ format: "fhir" })),
};
if (process.env.TUMORDOKU_TEST_BROWSER) Object.assign(results, await inBrowser(process.env.TUMORDOKU_TEST_BROWSER));
console.log(`${total} letters`);
console.table(results);
await server.close();

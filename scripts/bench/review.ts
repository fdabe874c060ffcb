// Fills a database with letters, and times the review page's requests and views on it.
// Usage: node dist-scripts/bench/review.js DATABASE [LETTERS]. An existing database is used again.
// With the path of Chromium in TUMORDOKU_TEST_BROWSER, it times the page too.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "d3-array";
import { chromium } from "playwright-core";
import { extract, startReview } from "../../dist/index.js";
import type { ActionRequest, CaseList, CaseView } from "../../dist/review/api.js";
import { inScratchFolder } from "../scratch-folder.js";
import { sampleLetter } from "./sample-letters.js";

const [db, count = 50_000] = process.argv.slice(2);
const REPEATS = 20;

async function fill(folder: string): Promise<void> {
  const file = join(folder, "letters.jsonl");
  const rows = Array.from({ length: Number(count) }, (_, index) =>
    JSON.stringify({ id: `B${index}`, patient: `P${index >> 2}`, text: sampleLetter(index) }),
  );
  writeFileSync(file, rows.join("\n"));
  for await (const _ of extract(file, { db, method: "rules" }));
}

async function time(action: (round: number) => Promise<unknown>) {
  const times = [];
  for (let round = 0; round < REPEATS; round++) {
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

async function call<Reply>(route: string, body?: ActionRequest): Promise<Reply> {
  const response = await fetch(`${server.url}api/${route}`, body && { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${route} answered with ${response.status}.`);
  return response.json();
}

const { total } = await call<CaseList>("cases");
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
  for (let round = 0; round < REPEATS; round++) {
    list.push(await open("#/liste", ".sheet[aria-busy=false] .row-link"));
    single.push(await open(`#/fall/${1 + ((round * 4099) % total)}`, ".letter-text"));
    await page.waitForTimeout(300);
  }
  await browser.close();
  return { "list, in Chromium": summary(list), "case, in Chromium": summary(single) };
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
  "patient of a case": await time((round) => call(`${someCase(round)}/patient`)),
  "case, decision and list": await time(async (round) => {
    const { revision } = await call<CaseView>(someCase(round));
    await call(`${someCase(round)}/actions`, { revision, action: { kind: "patient", patient: `Q${round}` } });
    await call("cases?state=open");
  }),
};
if (process.env.TUMORDOKU_TEST_BROWSER) Object.assign(results, await inBrowser(process.env.TUMORDOKU_TEST_BROWSER));
console.log(`${total} letters`);
console.table(results);
await server.close();

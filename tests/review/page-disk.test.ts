import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { openDesk } from "./desk.js";
import { executable, tabs } from "./page.js";

const { newDb } = scratch();
const openTab = tabs();

test.runIf(executable && process.platform !== "win32")(
  "once the database is deleted, a decision is refused and a banner gives the remedy",
  async () => {
    const db = newDb();
    const desk = await openDesk({ db });
    await desk.upload("briefe.jsonl", JSON.stringify({ id: "b1", text: "Diagnosen:\nProstatakarzinom, ED 03/2019" }));
    await desk.read();
    const { page, press, atCase } = await openTab(`${desk.url}#/fall/1`, /status of 503/);
    await atCase("b1");
    rmSync(db);
    const answer = page.waitForResponse((response) => response.request().method() === "POST");
    await press("Enter");
    expect((await answer).status()).toBe(503);
    expect(await page.locator(".banner[role=alert]").textContent()).toMatch(
      /nichts gespeichert.*gelöscht, verschoben oder ersetzt.*starten Sie es neu.*tumordoku restore/,
    );
  },
);

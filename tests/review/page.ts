import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findChromium, launch } from "../support/browser.js";

export const executable = findChromium();

/** Gives a function that opens a tab. A test fails if its tab logs an error or asks for anything from elsewhere. */
export function tabs() {
  let browser: Awaited<ReturnType<typeof launch>>;
  beforeAll(async () => {
    if (executable) browser = await launch(executable);
  });
  afterAll(() => browser?.close());

  return async (url: string, expectedError?: RegExp) => {
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 } });
    const faults = [];
    page.on("console", (message) => expectedError?.test(message.text()) || faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(`${new URL(url).origin}/`) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    page.setDefaultTimeout(20_000);
    await page.clock.install();
    await page.goto(url);
    /** A view takes no decision in its first half second. The page's clock skips that. */
    const isReady = async () => {
      while ((await page.locator("[data-ready]").getAttribute("data-ready")) !== "true")
        await page.clock.fastForward(250);
    };
    const at = async (name: string | RegExp) => {
      await page.getByRole("heading", { level: 1, name }).waitFor();
      await isReady();
    };
    return {
      page,
      isReady,
      go: (hash: string) => page.goto(url.replace(/#.*|$/, `#/${hash}`)),
      follow: (name: string | RegExp) => page.getByRole("link", { name }).first().click(),
      text: async (selector: string) => (await page.locator(selector).allInnerTexts()).join("\n"),
      gone: (text: string | RegExp) => page.getByText(text).first().waitFor({ state: "detached" }),
      /** Takes the file that `start` makes the browser save. */
      download: async (start: () => Promise<unknown>) => {
        const [file] = await Promise.all([page.waitForEvent("download"), start()]);
        return readFileSync(await file.path());
      },
      /** Keeps the requests to `route` from the server while `during` runs, as a slow disk would. */
      delaying: async (route: string, during: () => Promise<unknown>) => {
        let resolve = () => {};
        const promise = new Promise<void>((done) => {
          resolve = done;
        });
        await page.route(`**/${route}`, (request) => promise.then(() => request.continue()));
        await during();
        resolve();
      },
      sees: (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor(),
      click: (name: string | RegExp) => page.getByRole("button", { name }).first().click(),
      type: async (text: string) => {
        for (const part of text.split(/(\t)/))
          await (part === "\t" ? page.keyboard.press("Tab") : page.keyboard.type(part));
      },
      press: async (...keys: string[]) => {
        for (const key of keys) await page.keyboard.press(key);
      },
      /** Goes down a letter's findings, since Enter confirms no event that has not been on the screen. */
      skim: async () => {
        for (let left = await page.locator(".card, .event").count(); left > 0; left--)
          await page.keyboard.press("ArrowDown");
      },
      /** Waits until the case has been shown long enough to be confirmed. */
      atCase: (name: string) => at(new RegExp(`\\b${name}\\b`)),
      atPatient: (id: string) => at(`Patient ${id}`),
      atRow: (name: string) => page.locator("a:focus", { hasText: name }).waitFor(),
      inEditor: () => page.locator(".editor input:focus").waitFor(),
    };
  };
}

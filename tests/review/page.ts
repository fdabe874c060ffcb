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
    await page.goto(url);
    return {
      page,
      sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
      click: (name: string | RegExp) => page.getByRole("button", { name }).click(),
      type: async (text: string) => {
        for (const part of text.split(/(\t)/))
          await (part === "\t" ? page.keyboard.press("Tab") : page.keyboard.type(part));
      },
      press: async (...keys: string[]) => {
        for (const key of keys) await page.keyboard.press(key);
      },
      /** Waits until the case has been shown long enough to be confirmed. */
      atCase: async (name: string) => {
        await page.getByRole("heading", { level: 1, name, exact: true }).waitFor();
        await page.locator("[data-ready=true]").waitFor();
      },
      atRow: (name: string) => page.locator("a:focus", { hasText: name }).waitFor(),
      inEditor: () => page.locator(".editor input:focus").waitFor(),
    };
  };
}

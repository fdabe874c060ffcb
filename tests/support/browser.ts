import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env.TUMORDOKU_TEST_BROWSER ?? onPath.find(existsSync);
  if (!path) console.warn("Skipping the browser tests: no Chromium on the PATH or in TUMORDOKU_TEST_BROWSER.");
  return path;
}

export function launch(executablePath: string) {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

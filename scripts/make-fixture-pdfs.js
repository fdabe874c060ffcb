// Makes the PDF and Word files in fixtures/ from their sources: `node scripts/make-fixture-pdfs.js [letters|layouts]`.
// Needs LibreOffice (`soffice`) on the PATH, and for the layouts Chromium (`chromium`, or TUMORDOKU_TEST_BROWSER).
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { draw } from "./layouts/drawn.js";
import { toFodt } from "./layouts/fodt.js";
import { toHtml } from "./layouts/html.js";
import { readLetters } from "./layouts/source.js";

const fixtures = fileURLToPath(new URL("../fixtures", import.meta.url));
const [only] = process.argv.slice(2);

function convert(sourceFolder, format, folder) {
  const sources = readdirSync(sourceFolder)
    .filter((name) => name.endsWith(".fodt"))
    .map((name) => join(sourceFolder, name));
  const args = ["--headless", "--convert-to", format, "--outdir", folder, ...sources];
  const { error, status } = spawnSync("soffice", args, { stdio: "inherit" });
  if (error) console.error(`Could not start LibreOffice (${error.message}). Install it and put soffice on the PATH.`);
  if (status !== 0) process.exit(status ?? 1);
}

async function makeLayouts(folder) {
  const sources = mkdtempSync(join(tmpdir(), "tumordoku-"));
  const onPath = process.env.PATH.split(delimiter).map((each) => join(each, "chromium"));
  const browser = await chromium.launch({
    executablePath: process.env.TUMORDOKU_TEST_BROWSER ?? onPath.find(existsSync),
  });
  const page = await browser.newPage();
  for (const letter of readLetters(folder)) {
    writeFileSync(join(sources, `${letter.id}.libreoffice.fodt`), toFodt(letter));
    writeFileSync(join(folder, `${letter.id}.pdf-lib.pdf`), await draw(letter));
    await page.setContent(toHtml(letter));
    await page.pdf({ path: join(folder, `${letter.id}.chromium.pdf`), preferCSSPageSize: true });
  }
  await browser.close();
  for (const format of ["pdf", "docx"]) convert(sources, format, folder);
  rmSync(sources, { recursive: true });
}

if (only !== "layouts") convert(join(fixtures, "letter-sources"), "pdf", join(fixtures, "letters"));
if (only !== "letters") await makeLayouts(join(fixtures, "layouts"));

// Converts fixtures/letter-sources/*.fodt to fixtures/letters/*.pdf. Needs LibreOffice (`soffice`) on the PATH.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const fixtures = fileURLToPath(new URL("../fixtures", import.meta.url));
const sourceDir = join(fixtures, "letter-sources");
const sources = readdirSync(sourceDir)
  .filter((name) => name.endsWith(".fodt"))
  .map((name) => join(sourceDir, name));

const args = ["--headless", "--convert-to", "pdf", "--outdir", join(fixtures, "letters"), ...sources];
const { error, status } = spawnSync("soffice", args, { stdio: "inherit" });
if (error) console.error(`Could not start LibreOffice (${error.message}). Install it and put soffice on the PATH.`);
process.exitCode = status ?? 1;

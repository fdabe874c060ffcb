import { buffer } from "node:stream/consumers";
import { TumordokuError } from "../../errors.js";
import { LimitPassed, serve } from "../../files/child/serve.js";
import { decodeText } from "../../files/decode.js";
import { limitsOf } from "../../files/limits.js";
import { openArchive } from "../../files/office/archive.js";
import type { UserFile } from "../../files/read-file.js";
import { parseClaml } from "./claml.js";
import type { CatalogFile, CatalogReply } from "./import-catalog.js";
import { parseAlphaId, parseSystKodes } from "./lists.js";

/** The whole ClaML file has about 15 MB. */
const LIMITS = limitsOf({ maxUnpackedMb: 200 });

serve(async ({ name, bytes }: UserFile): Promise<CatalogReply> => {
  try {
    const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
    const files = isZip ? await parseZip(name, bytes) : await parse(name, yearIn(name), bytes);
    if (files.some(({ entries }) => entries.length > 0))
      return { files: files.filter(({ entries }) => entries.length > 0) };
    const found = files.length > 0 ? "holds no ICD-10 code" : "is no catalogue that tumordoku knows";
    return { refusal: `${name} ${found}. Name the BfArM's ClaML, syst_kodes.txt or Alpha-ID file, or its ZIP.` };
  } catch (error) {
    if (error instanceof LimitPassed)
      return { refusal: `${name} unpacks to far more than a catalogue holds. Name the BfArM's own ZIP.` };
    return { refusal: error instanceof TumordokuError ? error.message : `${name} is damaged. Download it again.` };
  }
});

async function parseZip(name: string, bytes: Uint8Array): Promise<CatalogFile[]> {
  const { parts, chunks } = await openArchive(bytes, LIMITS);
  const files: CatalogFile[] = [];
  for (const part of parts) {
    if (!/\.(xml|txt|csv)$/i.test(part) || /(^|\/)\._/.test(part)) continue;
    // The year may stand in the archive's name alone.
    files.push(...(await parse(part, yearIn(part) ?? yearIn(name), await buffer(chunks(part)))));
  }
  return files;
}

function yearIn(path: string): number | null {
  return Number(/20[0-4]\d/.exec(path.replace(/.*[\\/]/, ""))?.[0]) || null;
}

/** The content decides the format, so a renamed file is read and a ZIP's other files are skipped. */
async function parse(name: string, year: number | null, bytes: Uint8Array): Promise<CatalogFile[]> {
  const text = decodeText(bytes, name);
  const file = /<ClaML[\s>]/.test(text.slice(0, 2000))
    ? await parseClaml(text)
    : (parseAlphaId(text, name) ?? parseSystKodes(text, name, year));
  return file ? [{ name, year, ...file }] : [];
}

import { unzipSync } from "fflate";
import { TumordokuError } from "../../errors.js";
import { serve } from "../../files/child/serve.js";
import { decodeText } from "../../files/decode.js";
import { parseClaml } from "./claml.js";
import { parseAlphaId, parseSystKodes } from "./lists.js";
import type { CatalogFile, CatalogReply, CatalogRequest } from "./protocol.js";

/** The whole ClaML file has about 15 MB. */
const LARGEST_MEMBER = 200 * 2 ** 20;

serve(async ({ name, bytes }: CatalogRequest): Promise<CatalogReply> => {
  try {
    const isZip = bytes[0] === 0x50 && bytes[1] === 0x4b;
    const members = isZip ? unzip(name, bytes) : { [name]: bytes };
    // Inside a ZIP, the year may stand in the archive's name alone.
    const files = Object.entries(members).flatMap(([member, data]) =>
      parse(member, yearIn(member) ?? yearIn(name), data),
    );
    if (files.some(({ entries }) => entries.length > 0))
      return { files: files.filter(({ entries }) => entries.length > 0) };
    const found = files.length > 0 ? "holds no code from C00 to D48" : "is no catalogue that tumordoku knows";
    return { refusal: `${name} ${found}. Name the BfArM's ClaML, syst_kodes.txt or Alpha-ID file, or its ZIP.` };
  } catch (error) {
    return { refusal: error instanceof TumordokuError ? error.message : `${name} is damaged. Download it again.` };
  }
});

function unzip(name: string, bytes: Uint8Array): Record<string, Uint8Array> {
  return unzipSync(bytes, {
    filter: (member) => {
      if (member.originalSize > LARGEST_MEMBER) {
        throw new TumordokuError(
          `${name} holds a file that is far too large for a catalogue. Name the BfArM's own ZIP.`,
        );
      }
      return /\.(xml|txt|csv)$/i.test(member.name) && !/(^|\/)\._/.test(member.name);
    },
  });
}

function yearIn(path: string): number | null {
  return Number(/20[0-4]\d/.exec(path.replace(/.*[\\/]/, ""))?.[0]) || null;
}

/** Told by its content, so a renamed file is read, and a ZIP's other files are passed over. */
function parse(name: string, year: number | null, bytes: Uint8Array): CatalogFile[] {
  const text = decodeText(bytes, name);
  const file = /<ClaML[\s>]/.test(text.slice(0, 2000))
    ? parseClaml(text)
    : (parseAlphaId(text, name) ?? parseSystKodes(text, name, year));
  return file ? [{ name, year, ...file }] : [];
}

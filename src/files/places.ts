// On Linux a file's name is bytes. Old shares and archives hold Latin-1, which Node can open only by those bytes.
import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A file or folder. `path` is shown and stored, and `location` opens it. */
export interface Place {
  path: string;
  location: string | Buffer;
}

/** Sorted by name. */
export async function entriesOf({ path, location }: Place): Promise<(Place & { name: string })[]> {
  const names = await readdir(location, "buffer");
  const usual = new Set(names.filter((name) => isUtf8(name)).map(String));
  const entries = names.map((bytes) => {
    const name = isUtf8(bytes) ? String(bytes) : legacyName(bytes, usual);
    const isPlain = typeof location === "string" && isUtf8(bytes);
    const own = isPlain ? join(location, name) : Buffer.concat([Buffer.from(location), Buffer.from(sep), bytes]);
    return { name, path: join(path, name), location: own };
  });
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** `Müller.txt`, or `M%FCller.txt` where the folder has that name in UTF-8 too. */
function legacyName(bytes: Buffer, taken: Set<string>): string {
  const name = legacyHookDecode(bytes, "windows-1252");
  if (!taken.has(name)) return name;
  return bytes
    .toString("latin1")
    .replace(/[\x80-\xff]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/**
 * What a path from the user means. Node has put U+FFFD for each byte of Latin-1 in it, so it may mean several files. A
 * path that means none is given back, to fail when it is opened.
 */
export async function placesAt(path: string): Promise<Place[]> {
  const asGiven = [{ path, location: path }];
  if (/^[ -~]*$/.test(path) || existsSync(path) || dirname(path) === path) return asGiven;
  const found: Place[] = [];
  for (const folder of await placesAt(dirname(path))) {
    const entries = await entriesOf(folder).catch(() => []);
    found.push(...entries.filter(({ name, location }) => [name, basename(String(location))].includes(basename(path))));
  }
  return found.length > 0 ? found : asGiven;
}

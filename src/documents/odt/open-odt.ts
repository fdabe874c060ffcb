import type { Limits } from "../../files/limits.js";
import { openArchive } from "../../files/office/archive.js";
import { descendants, parseXml } from "../../files/office/xml.js";
import type { Flow } from "../flow/flow.js";
import { Unreadable } from "../problems.js";
import { odtFlow } from "./odt-flow.js";

/** Reads an ODT file, packed or flat. */
export async function openOdt(bytes: Uint8Array, limits: Limits): Promise<Flow> {
  if (bytes[0] !== 0x50) {
    const flat = await parseXml([bytes]);
    return odtFlow(flat, flat);
  }
  const archive = await openArchive(bytes, limits);
  if (archive.main) throw new Unreadable("misnamed");
  const manifest = await archive.xml("META-INF/manifest.xml");
  if (descendants(manifest, "encryption-data").length > 0) throw new Unreadable("locked");
  const content = await archive.xml("content.xml");
  return odtFlow(content, archive.parts.includes("styles.xml") ? await archive.xml("styles.xml") : content);
}

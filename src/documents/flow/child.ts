import { beginningOf, decodeMarkup } from "../../files/charsets.js";
import { LimitPassed, serve } from "../../files/child/serve.js";
import { decodeCharacters } from "../../files/decode.js";
import type { Limits } from "../../files/limits.js";
import { formatBySignature, isCompoundFile } from "../../files/signatures.js";
import { docFlow } from "../doc/doc-flow.js";
import type { Layout } from "../document.js";
import { htmlFlow } from "../html/html-flow.js";
import { openOdt } from "../odt/open-odt.js";
import { problemOf, Unreadable } from "../problems.js";
import { rtfFlow } from "../rtf/rtf-flow.js";
import type { Flow } from "./flow.js";
import { layoutOf } from "./layout.js";
import type { FlowRequest } from "./read-flow.js";

serve(read, problemOf);

async function read(request: FlowRequest, limits: Limits): Promise<Layout> {
  if (request.bytes.every((byte) => byte <= 0x20)) throw new Unreadable("empty");
  const flow = await flowOf(request, limits);
  const layout = layoutOf(flow);
  if (layout.text.length > limits.maxCharacters) throw new LimitPassed("maxCharacters");
  if (layout.text === "" && flow.pictures.length > 0) throw new Unreadable("pictured");
  return layout;
}

/** Hospital systems save RTF and HTML under the name `.doc`, and Word opens both. */
async function flowOf({ format, bytes }: FlowRequest, limits: Limits): Promise<Flow> {
  const beginning = beginningOf(bytes, 1024).replaceAll("\0", "");
  const signature = formatBySignature(bytes);
  if (/^(?:\xef\xbb\xbf)?\s*\{\\rtf/.test(beginning)) return rtfFlow(bytes.subarray(bytes.indexOf(0x7b)));
  if (isCompoundFile(bytes)) return docFlow(bytes);
  if (format === "odt" && (!signature || beginning.startsWith("PK"))) return openOdt(bytes, limits);
  if (signature) throw new Unreadable("misnamed");
  if (format !== "html" && !/<html[\s>]/i.test(beginning.slice(0, 512))) throw new Unreadable("damaged");
  // A web page that Word has saved with its pictures is an e-mail in all but name.
  if (/^MIME-Version:/im.test(beginning)) throw new Unreadable("misnamed");
  const html = decodeMarkup(bytes);
  // This refuses binary data and mixed encodings, as in a text file.
  return htmlFlow(decodeCharacters(Buffer.from(html), ""));
}

import { serve } from "../child/serve.js";
import { layOut } from "./layout.js";
import { drawPages } from "./parse.js";
import type { PdfOutcome } from "./protocol.js";

serve(read);

async function read(bytes: Uint8Array): Promise<PdfOutcome> {
  try {
    return await layOut(drawPages(bytes));
  } catch (error) {
    return { problem: error instanceof Error && error.name === "PasswordException" ? "password" : "damaged" };
  }
}

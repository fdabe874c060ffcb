import { spawn } from "node:child_process";
import { once } from "node:events";
import { startReview } from "../review/server.js";
import type { ReviewOptions } from "../review/workplace.js";

export async function run(flags: ReviewOptions & { open: boolean }, signal: AbortSignal): Promise<void> {
  const server = await startReview({ ...flags, onNote: console.error });
  console.log(server.url);
  console.error("Die Prüfseite läuft unter dieser Adresse. Lassen Sie dieses Fenster offen; Strg+C beendet sie.");
  if (flags.open) openInBrowser(server.launchUrl);
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
}

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
  darwin: ["open"],
};

function openInBrowser(url: string): void {
  const [command, ...args] = OPENERS[process.platform] ?? ["xdg-open"];
  // Where there is no browser, the printed address remains.
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

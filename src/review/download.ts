import type { Context } from "hono";

/** The browser saves the file and never shows it, whatever it holds. */
export function download(context: Context, name: string, bytes: Uint8Array): Response {
  const encoded = encodeURIComponent(name.replace(/\p{Cs}/gu, "_")).replace(/['()*]/g, "_");
  return context.body(new Uint8Array(bytes), 200, {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename*=UTF-8''${encoded}`,
  });
}

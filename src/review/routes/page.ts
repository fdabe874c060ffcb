import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import { TumordokuError } from "../../errors.js";
import { packagePath } from "../../files/package.js";

/** The built page is read once, so no request ever names a file. */
export function pageRoutes(): Hono {
  const folder = packagePath("dist/page");
  if (!existsSync(folder)) throw new TumordokuError("The review page is not built. Run `npm run build`.");
  const app = new Hono();
  for (const name of readdirSync(folder)) {
    const bytes = new Uint8Array(readFileSync(join(folder, name)));
    const headers = { "Content-Type": getMimeType(name) ?? "application/octet-stream" };
    app.get(`/:token/${name === "index.html" ? "" : name}`, (context) => context.body(bytes, 200, headers));
  }
  return app;
}

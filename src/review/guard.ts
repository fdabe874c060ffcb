import { randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { refuse } from "./requests.js";

export function newToken(): string {
  return randomBytes(24).toString("base64url");
}

export function isToken(given: string | undefined, token: string | undefined): boolean {
  const [a, b] = [Buffer.from(given ?? ""), Buffer.from(token ?? "")];
  return b.length > 0 && a.length === b.length && timingSafeEqual(a, b);
}

const SELF = ["'self'"];
const NONE = ["'none'"];

/** The page may load nothing from elsewhere, run no inline code, and tell nobody its address, which holds the token. */
export const strictHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
  referrerPolicy: "no-referrer",
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
});

/** Another site can make a browser send requests here, also under a name of its own that it points at loopback. */
export function ownPageOnly(port: () => number): MiddlewareHandler {
  return async (context, next) => {
    // Letters must not end up in the browser's cache on disk.
    context.header("Cache-Control", "no-store");
    const [host, origin] = [context.req.header("host"), context.req.header("origin")];
    const isOwnHost = ["127.0.0.1", "localhost"].some((name) => host === new URL(`http://${name}:${port()}`).host);
    if (!isOwnHost || (origin !== undefined && origin !== `http://${host}`)) {
      throw refuse(403, "Diese Anfrage kommt nicht von der Prüfseite.");
    }
    await next();
  };
}

const MAX_JSON_MB = 1;

/** Only files are sent with PUT. A browser always states a body's length, and Node reads no more than that. */
export function sizeLimit(maxFileMb: number): MiddlewareHandler {
  return async ({ req }, next) => {
    const megabytes = req.method === "PUT" ? maxFileMb : MAX_JSON_MB;
    if (req.header("transfer-encoding")) throw refuse(411, "Die Anfrage nennt ihre Länge nicht.");
    if (Number(req.header("content-length")) > megabytes * 2 ** 20) {
      throw refuse(413, `Die Datei ist größer als ${megabytes} MB. Bitte teilen Sie sie auf.`);
    }
    await next();
  };
}

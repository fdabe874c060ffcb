import { UsageError } from "../../errors.js";

export interface Address {
  /** Without `/v1` and without a closing slash. */
  root: string;
  host: string;
  warning: string | undefined;
}

/** As `URL` writes a host, which turns every other spelling of an IP address into this one. */
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** Each server once, however often and in whichever spelling it was given. */
export function serverAddresses(servers: string | string[], allowRemote?: boolean): Address[] {
  const addresses = [servers].flat().map((server) => serverAddress(server, allowRemote));
  if (addresses.length === 0) throw new UsageError("--server takes at least one address.");
  return [...new Map(addresses.map((address) => [address.root, address])).values()];
}

/** Decides by the text alone, so that a refused host is not even looked up. A refused text may hold a password. */
export function serverAddress(server: string, allowRemote = false): Address {
  const url = URL.canParse(server) ? new URL(server) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError("--server takes an http or https address, such as http://127.0.0.1:8080.");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new UsageError("--server takes no user name, password or query. Put the key in TUMORDOKU_API_KEY.");
  }
  const isRemote = !LOOPBACK.test(url.hostname);
  if (isRemote && allowRemote !== true) {
    throw new UsageError(
      `${url.hostname} is not this machine's loopback address, and would get the letters' text. ` +
        "If it may have that, add --allow-remote.",
    );
  }
  const warning = `The letters' text and the API key go to ${url.host} unencrypted. Use https if the server offers it.`;
  return {
    root: url.origin + url.pathname.replace(/(?:\/v1)?\/*$/, ""),
    host: url.host,
    warning: isRemote && url.protocol === "http:" ? warning : undefined,
  };
}

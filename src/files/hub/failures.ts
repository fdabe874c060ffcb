import { errorCode, TumordokuError } from "../../errors.js";

/** The response broke off, so asking for the rest may succeed. */
export class BrokenTransfer extends TumordokuError {
  override name = "BrokenTransfer";
}

/** Messages name a URL's origin only: a redirect's query holds a signature. */
export function refusal(url: URL, status: number, sentToken: boolean): TumordokuError {
  const answer = `${url.origin} answered ${status}`;
  if (status === 401 || status === 403) {
    // The hub also answers 401 for a repository that does not exist.
    const remedy = sentToken
      ? "Check HF_TOKEN, and accept the licence on the repository's page."
      : "If it is gated or private, accept its licence on its page and set HF_TOKEN.";
    return new TumordokuError(`${answer}: the repository is gated, private, missing or blocked. ${remedy}`);
  }
  if (status === 404) return new TumordokuError(`${answer}: it has no such repository or file. Check the name.`);
  if (status === 429 || status >= 500) return new TumordokuError(`${answer}: it is busy or down. Try again later.`);
  return new TumordokuError(`${answer}, which a hub does not. Check HF_ENDPOINT and HTTPS_PROXY.`);
}

/** Only codes are passed on, since a library's message may quote a header or a proxy's password. */
export function unreachable(url: URL, error: unknown): TumordokuError {
  const chain = causes(error);
  const proxyStatus = chain.map(({ message }) => /^Proxy response \((\d+)\)/.exec(message)?.[1]).find(Boolean);
  if (proxyStatus) {
    return new TumordokuError(
      `The proxy answered ${proxyStatus} for ${url.origin}. Check HTTPS_PROXY, or have this address allowed.`,
    );
  }
  const code = networkCode(error);
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) {
    return new TumordokuError(
      `The certificate of ${url.origin} is not trusted (${code}). ` +
        "If your network inspects TLS, set NODE_EXTRA_CA_CERTS to the file of its certificate authority.",
    );
  }
  return new TumordokuError(`${url.origin} cannot be reached (${code}). ${CHECK_NETWORK}`);
}

export function networkCode(error: unknown): string {
  return causes(error).map(errorCode).find(Boolean) ?? "no connection";
}

export function silent(url: URL): TumordokuError {
  return new TumordokuError(`${url.origin} does not answer. ${CHECK_NETWORK}`);
}

export function broken(url: URL, how: "stalled" | "broke off"): BrokenTransfer {
  return new BrokenTransfer(`The transfer from ${url.origin} ${how}. Run the same command again to resume it.`);
}

export function diskFailure(folder: string, code: string): TumordokuError {
  return code === "ENOSPC" || code === "EDQUOT"
    ? new TumordokuError(`The disk of ${folder} is full. Free some space, then run the same command again.`)
    : new TumordokuError(`${folder} cannot be written to (${code}). Check the folder and its permissions.`);
}

const CHECK_NETWORK = "Check the network; behind a proxy set HTTPS_PROXY, and for a mirror HF_ENDPOINT.";

function causes(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causes(error.cause)] : [];
}

/**
 * An expected failure. Its message names the cause and the remedy, holds no patient text, and is
 * shown without a trace.
 */
export class TumordokuError extends Error {
  override name = "TumordokuError";
}

/** The call itself is wrong, whatever the data: exit code 2. */
export class UsageError extends TumordokuError {
  override name = "UsageError";
}

/** The `code` of a system or SQLite error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** An unexpected error's kind and place. Its message is left out, since it may quote a letter. */
export function describeDefect(error: unknown): string {
  const kind = error instanceof Error ? (errorCode(error) ?? error.name) : typeof error;
  const trace = error instanceof Error ? (error.stack?.replace(error.message, "") ?? "") : "";
  const place = /[\w.-]+\.[jt]s:\d+/.exec(trace)?.[0] ?? "an unknown place";
  return `tumordoku met an unexpected error (${kind} at ${place}). Please report this message.`;
}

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

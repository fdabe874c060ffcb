/** Control codes but line breaks and tabs, and the marks that turn the direction of writing. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/**
 * A file's name or a letter may hold codes that a terminal would obey. They are written as `\u001b`, which within a
 * line of JSON means the same character.
 */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

import { UsageError } from "../errors.js";
import { byKey } from "../fields/values.js";
import { type Cause, withNumber } from "../wording/failures.js";
import { DocumentError } from "./document-error.js";

/**
 * What one document may cost. Each is far above real use, and has a flag: `maxFileMb` is `--max-file-mb`.
 * `passed` completes "FILE …", with `#` for the limit.
 */
export const LIMITS = {
  maxFileMb: { standard: 256, help: "the size of a file", passed: "is larger than # MB" },
  maxPages: { standard: 500, help: "the pages of a document", passed: "has more than # pages" },
  maxMegapixels: { standard: 150, help: "the size of an image", passed: "has an image of more than # megapixels" },
  maxUnpackedMb: {
    standard: 512,
    help: "the unpacked size of an archive or Office file",
    passed: "unpacks to more than # MB",
  },
  maxRows: { standard: 1_000_000, help: "the rows of a table", passed: "has more than # rows" },
  maxCharacters: { standard: 1_000_000, help: "the text of a document", passed: "has more than # characters" },
  maxSeconds: { standard: 600, help: "the time to parse a file", passed: "took longer than # s to read" },
  maxMemoryMb: { standard: 2048, help: "the memory to parse a file", passed: "needs more than # MB of memory to read" },
} satisfies Record<string, { standard: number; help: string; passed: Cause }>;

export type LimitName = keyof typeof LIMITS;
export type Limits = Record<LimitName, number>;

export const LIMIT_NAMES = Object.keys(LIMITS) as LimitName[];

export function limitFlag(name: LimitName): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** The limits among these options, with the standard for each that is not set. */
export function limitsOf(options: Partial<Limits> = {}): Limits {
  return byKey(LIMIT_NAMES, (name) => {
    const value = options[name] ?? LIMITS[name].standard;
    if (!(value > 0)) throw new UsageError(`${name} must be a number above 0.`);
    return value;
  });
}

/** The bytes of such a document are not stored. */
export class PastLimitError extends DocumentError {}

export function pastLimit(document: string, name: LimitName, limits: Limits): PastLimitError {
  const passed = withNumber(LIMITS[name].passed, limits[name]);
  // One impossible number in a PDF can keep its parser busy until time or memory runs out.
  const remedy =
    name === "maxSeconds" || name === "maxMemoryMb" ? "It may be damaged: export it again, split" : "Split";
  return new PastLimitError(
    `${document} ${passed}. ${remedy} it or raise ${limitFlag(name)}, then run the same command again.`,
  );
}

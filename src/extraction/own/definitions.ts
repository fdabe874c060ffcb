import JSON5 from "json5";
import { UsageError } from "../../errors.js";
import { checkField, type FieldDefinition, isFault, type OwnField } from "../../fields/own/definition.js";
import { readTextFile } from "../../files/decode.js";
import { hashJson } from "../../files/hash.js";
import { RETRY } from "../../files/read-file.js";

export interface FieldOptions {
  /** Your own fields: a JSON file that lists them, or the list itself. */
  fields?: string | FieldDefinition[] | undefined;
}

const EXAMPLE = '[{"key": "smoker", "label": "Raucher", "question": "Raucht der Patient?", "choices": ["ja", "nein"]}]';

/** Refuses all of them if one is wrong. Empty without the option. */
export async function loadFields({ fields }: FieldOptions): Promise<OwnField[]> {
  if (fields === undefined) return [];
  const name = typeof fields === "string" ? fields : "The option `fields`";
  const entries = typeof fields === "string" ? parse(await readTextFile(fields), fields) : fields;
  if (!Array.isArray(entries) || entries.length === 0) {
    throw new UsageError(`${name} holds no list of fields. Write one such as ${EXAMPLE}, ${RETRY}`);
  }
  const checked = entries.map(checkField);
  const problems = checked.flatMap((one, at) => {
    const key: unknown = entries[at]?.key;
    const entry = `entry ${at + 1}${typeof key === "string" ? ` (${JSON.stringify(key.slice(0, 40))})` : ""}`;
    if (isFault(one)) return `${entry} ${one.english}.`;
    return (["key", "label"] as const).flatMap((property) => {
      const first = checked.findIndex((other) => !isFault(other) && other[property] === one[property]);
      return first < at ? `${entry} has the "${property}" of entry ${first + 1}. Give each its own.` : [];
    });
  });
  if (problems.length === 0) return checked as OwnField[];
  throw new UsageError(`${name} has invalid fields. Correct them, ${RETRY}\n  ${problems.join("\n  ")}`);
}

/** Comments and a closing comma are taken, since people write this file by hand. */
function parse(text: string, path: string): unknown {
  try {
    return text.trim() ? JSON5.parse(text) : undefined;
  } catch (error) {
    const { lineNumber, columnNumber } = error as { lineNumber?: number; columnNumber?: number };
    const remedy = /[„“”]/.test(text) ? 'Check the commas and brackets, and write quotes as "' : "Correct it";
    throw new UsageError(
      `${path} is not valid JSON in line ${lineNumber}, column ${columnNumber}. ${remedy}, ${RETRY}`,
    );
  }
}

/** Of all that decides what the machine reads. Its key and its way of merging change none of it. */
export function definitionHash({ key, merge, ...asked }: OwnField): string {
  return hashJson(asked).slice(0, 12);
}

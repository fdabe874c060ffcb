// Builds the schemas by which JSON from outside is checked.
import { Ajv, type ErrorObject, type Schema } from "ajv";

const plain = new Ajv({ allowUnionTypes: true, useDefaults: true });

export const STRING = { type: "string" };
export const TEXT = { type: ["string", "null"] };
export const COUNT = { type: "integer", minimum: 0 };
/** A server's word that is printed and stored. */
export const NAME = { type: "string", pattern: "^\\P{C}{1,300}$" };

export function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): object {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

/** An object with these properties and no others. */
export function exactly(required: Record<string, Schema>, optional: Record<string, Schema> = {}): object {
  return { ...object(required, optional), additionalProperties: false };
}

export function list(items: Schema): object {
  return { type: "array", items };
}

export function orNull(schema: object): object {
  return { ...schema, nullable: true };
}

export interface Shape<T> {
  (value: unknown): value is T;
  /** Of the last check. */
  errors?: ErrorObject[] | null;
}

/** The schema is compiled at its first use, so that a command pays only for those that it needs. */
export function shape<T>(schema: Schema, ajv = plain): Shape<T> {
  let compiled: Shape<T> | undefined;
  const check: Shape<T> = (value): value is T => {
    compiled ??= ajv.compile<T>(schema);
    const fits = compiled(value);
    check.errors = compiled.errors;
    return fits;
  };
  return check;
}

/** Undefined for text that is no JSON. The parser's message is dropped, since it quotes the text. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

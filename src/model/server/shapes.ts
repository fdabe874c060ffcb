import { Ajv, type Schema, type ValidateFunction } from "ajv";

const ajv = new Ajv({ allowUnionTypes: true });

export const TEXT = { type: ["string", "null"] };
export const COUNT = { type: "integer", minimum: 0 };
/** A server's word that is printed and stored. */
export const NAME = { type: "string", pattern: "^\\P{C}{1,300}$" };

export function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): object {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

export function list(items: Schema): object {
  return { type: "array", items };
}

export function orNull(schema: object): object {
  return { ...schema, nullable: true };
}

export function shape<T>(schema: Schema): ValidateFunction<T> {
  return ajv.compile<T>(schema);
}

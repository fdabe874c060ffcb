import type { Side } from "../oncology/side.js";
import type { Span } from "../text/spans.js";
import { FIELDS } from "./declarations.js";
import type { Field, Search } from "./field.js";

type Declared = typeof FIELDS;
export type FieldKey = keyof Declared;
type KeysWhere<Trait> = { [Key in FieldKey]: Declared[Key] extends Trait ? Key : never }[FieldKey];

/** A field that is searched for by itself and then linked to a tumor, such as TNM. */
export type SearchedKey = KeysWhere<{ find: Search }>;
/** A field that the machine reads beside a tumor's name, code, date and side. */
export type DetailKey = SearchedKey | KeysWhere<{ find: "with-diagnosis" }>;
/** A field that is left to a person, always or wherever the letter does not give it. */
export type ManualKey = Exclude<FieldKey, KeysWhere<{ find: "with-tumor" | Search }>>;
/** A field that says more about a tumor, and not which tumor it is. */
export type DescribingKey = Exclude<FieldKey, KeysWhere<{ merge: "identifying" }>>;

export const fieldOf = (key: FieldKey): Field => FIELDS[key];
const isSearched = (key: FieldKey): key is SearchedKey => typeof fieldOf(key).find === "object";
export const isDetail = (key: FieldKey): key is DetailKey => isSearched(key) || fieldOf(key).find === "with-diagnosis";
export const isManual = (key: FieldKey): key is ManualKey => !isSearched(key) && fieldOf(key).find !== "with-tumor";
export const searchOf = (key: SearchedKey): Search => FIELDS[key].find;

export const FIELD_KEYS = Object.keys(FIELDS) as FieldKey[];
export const DETAILS = FIELD_KEYS.filter(isDetail);
export const SEARCHED = FIELD_KEYS.filter(isSearched);
export const ICD_O = ["morphology", "topography"] as const;
export const MANUAL = FIELD_KEYS.filter(isManual);
export const DESCRIBING = FIELD_KEYS.filter((key): key is DescribingKey => fieldOf(key).merge !== "identifying");

/** A span of the stored text, in UTF-16 code units. */
export interface Evidence extends Span {
  text: string;
  page: number;
}

type ValueOf<Declaration> = Declaration extends { choices: infer Choices } ? keyof Choices : string;

/**
 * What is on record for a tumor. Every other shape of a tumor is a view of this one. Null means that nobody has said;
 * "unknown" has a code of its own.
 */
export type TumorValues = { -readonly [Key in FieldKey]: ValueOf<Declared[Key]> | null } & {
  label: string;
  evidence: Record<"diagnosis" | "date", Evidence | null>;
};

export function byKey<Key extends string, Value>(keys: readonly Key[], give: (key: Key) => Value): Record<Key, Value> {
  const record = {} as Record<Key, Value>;
  for (const key of keys) record[key] = give(key);
  return record;
}

export function pick<Values, Key extends keyof Values & string>(
  values: Values,
  keys: readonly Key[],
): Pick<Values, Key> {
  return byKey(keys, (key) => values[key]) as Pick<Values, Key>;
}

/** No field has a value. Spread it under stored values, so that a field declared since then is empty too. */
export const BLANK: Record<FieldKey, null> = byKey(FIELD_KEYS, () => null);

/** The code with which a person says that this field is not known, if it has one. */
export function unknownOf(key: FieldKey): string | undefined {
  const field = fieldOf(key);
  return field.kind === "choice" ? field.unknown : undefined;
}

/** "Unknown" and "not applicable" are no sides. */
export function realSide({ side }: Pick<TumorValues, "side">): Side | null {
  return side === "U" || side === "T" ? null : side;
}

/** Whether both have the same values in the fields that the machine reads. To fill in what is left to a person changes none. */
export function agree(a: TumorValues, b: TumorValues): boolean {
  const isFilledIn = (key: FieldKey): boolean =>
    isManual(key) && (!isDetail(key) || a[key] === null || b[key] === null);
  return FIELD_KEYS.every(
    (key) => isFilledIn(key) || (key === "side" ? realSide(a) === realSide(b) : a[key] === b[key]),
  );
}

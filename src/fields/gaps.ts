import { codes, reportability } from "../oncology/registry.js";
import { FIELD_KEYS, type FieldKey, fieldOf, type TumorValues, unknownOf } from "./values.js";

const needsSide = codes(`
  C07 C09 C30.0 C34.0 C34.1 C34.3-C34.9 C38.4 C40.0-C40.3 C41.3 C41.4 C43.1 C43.2 C43.6 C43.7 C44.1 C44.2 C44.6 C44.7
  C50 C56 C57.0 C57.4 C62 C63.0 C63.1 C64-C66 C69 C74 D05`);

export function mayBeReported({ code }: TumorValues): boolean {
  return code === null || reportability(code) !== "no";
}

function requiredOf({ code }: TumorValues): FieldKey[] {
  return FIELD_KEYS.filter((key) => {
    const { required } = fieldOf(key);
    return required === "always" || (required === "for-paired-organs" && code !== null && needsSide(code));
  });
}

/** The fields that a report to the registry needs and the tumor lacks. `isTerminal`: the code has no subdivision. */
export function gapsOf(values: TumorValues, isTerminal: (code: string) => boolean): FieldKey[] {
  if (!mayBeReported(values)) return [];
  return requiredOf(values).filter((key) => {
    const value = values[key];
    return value === null || (key === "code" && !isTerminal(value)) || (key === "side" && value === "T");
  });
}

/** A person's statement that the rest is not known. A code and a date have no such value in a report. */
export function withRestUnknown(values: TumorValues): TumorValues {
  if (!mayBeReported(values)) return values;
  return {
    ...values,
    ...Object.fromEntries(requiredOf(values).map((key) => [key, values[key] ?? unknownOf(key) ?? null])),
    dateNote: values.firstDiagnosis === null ? "unknown" : values.dateNote,
  };
}

import { codes, reportability } from "../oncology/registry.js";
import type { TumorValues } from "./values.js";

/** What a report to the registry needs of a tumor, and a letter may or may not give. */
export type Gap = "code" | "firstDiagnosis" | "side" | "basis" | "performance";

export const needsSide: (code: string) => boolean = codes(`
  C07 C09 C30.0 C34.0 C34.1 C34.3-C34.9 C38.4 C40.0-C40.3 C41.3 C41.4 C43.1 C43.2 C43.6 C43.7 C44.1 C44.2 C44.6 C44.7
  C50 C56 C57.0 C57.4 C62 C63.0 C63.1 C64-C66 C69 C74 D05`);

export function mayBeReported({ code }: TumorValues): boolean {
  return code === null || reportability(code) !== "no";
}

/** `isTerminal` tells whether a code exists and has no subdivision. */
export function gapsOf(values: TumorValues, isTerminal: (code: string) => boolean): Gap[] {
  if (!mayBeReported(values)) return [];
  const { code } = values;
  const missing: Record<Gap, boolean> = {
    code: code === null || !isTerminal(code),
    firstDiagnosis: values.firstDiagnosis === null,
    side: code !== null && needsSide(code) && (values.side === null || values.side === "T"),
    basis: values.basis === null,
    performance: values.performance === null,
  };
  return (Object.keys(missing) as Gap[]).filter((gap) => missing[gap]);
}

/** A person's statement that the rest is not known. A code and a date have no such value in a report. */
export function withRestUnknown(values: TumorValues): TumorValues {
  if (!mayBeReported(values)) return values;
  return {
    ...values,
    dateNote: values.firstDiagnosis === null ? "unknown" : values.dateNote,
    side: values.side ?? (values.code !== null && needsSide(values.code) ? "U" : null),
    basis: values.basis ?? "9",
    performance: values.performance ?? "U",
  };
}

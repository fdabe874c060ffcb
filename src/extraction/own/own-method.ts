import type { OwnField } from "../../fields/own/definition.js";
import type { OwnReading, OwnReadings } from "../../fields/own/reading.js";
import type { Findings } from "../../fields/result.js";
import { hashJson } from "../../files/hash.js";
import { analyse } from "../letter.js";
import type { Method } from "../method.js";
import type { FieldPrompts } from "./prompts.js";
import { readField } from "./read-field.js";
import { isTrusted, type Trust } from "./trust.js";

/**
 * Reads the own fields once the tumors stand. Each field has questions of its own that name no other field, so adding
 * one leaves every stored answer valid.
 */
export function withOwnFields(
  method: Method,
  prompts: FieldPrompts,
  fields: { field: OwnField; trust: Trust }[],
): Method {
  const untrusted = fields.filter(({ trust }) => !Object.values(trust).some(isTrusted)).map(({ field }) => field.key);
  const advice =
    `${method.model?.identity.name} has earned no trust on ${untrusted.join(", ")} yet, so each such value is flagged. ` +
    "`tumordoku model calibrate --fields` measures it on your labels.";
  return {
    ...method,
    settings: {
      ...method.settings,
      fields: fields.map(({ field }) => field),
      fieldPrompts: prompts.hash,
      fieldCalibration: hashJson(fields.map(({ trust }) => trust)),
    },
    notes: [...method.notes, ...prompts.notes, ...(untrusted.length > 0 ? [advice] : [])],
    read: async (reading, ask, learnt): Promise<Findings> => {
      const findings = await method.read(reading, ask, learnt);
      const letter = analyse(reading, { learnt });
      const [ofPatient, ofTumors]: [OwnReadings, OwnReadings[]] = [{}, findings.tumors.map(() => ({}))];
      const all: OwnReading[] = [];
      for (const { field, trust } of fields) {
        const readings = await readField({ letter, field, prompts, ask }, findings.tumors, trust);
        for (const [at, one] of readings.entries())
          Object.assign((field.of === "tumor" && ofTumors[at]) || ofPatient, { [field.key]: one });
        all.push(...readings);
      }
      const hasTumorField = fields.some(({ field }) => field.of === "tumor");
      const isUnanswered = all.some(({ reasons }) => reasons.includes("field-unanswered"));
      return {
        ...findings,
        fields: ofPatient,
        tumors: findings.tumors.map((tumor, at) => (hasTumorField ? { ...tumor, fields: ofTumors[at] ?? {} } : tumor)),
        warnings: isUnanswered ? [...findings.warnings, "field-unanswered"] : findings.warnings,
      };
    },
  };
}

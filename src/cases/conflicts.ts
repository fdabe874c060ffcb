// Where the letters of one tumor contradict each other, or what a person has decided.
import { group } from "d3-array";
import { formulasDiffer, stagesIn } from "../fields/stages.js";
import { machineValues } from "../fields/tumor.js";
import { DESCRIBING, type FieldKey, fieldOf, type TumorValues, unknownOf } from "../fields/values.js";
import { datesDiffer, isTwoOnBothSides, sideOf, sidesDiffer, subsitesDiffer } from "./likeness.js";
import { anyTwo, byStage, lastCorrection } from "./merge-values.js";
import type { PatientFlag, Question, TumorSource } from "./patient.js";

type Differ = (a: TumorValues, b: TumorValues) => boolean;

const codesDiffer: Differ = (a, b) => a.code?.slice(0, 3) !== b.code?.slice(0, 3) || subsitesDiffer(a, b);

function detailsDiffer(key: FieldKey): Differ {
  return (a, b) => {
    const [one, other] = [a[key] ?? "", b[key] ?? ""];
    return fieldOf(key).merge === "staged" ? formulasDiffer(one, other) : !one.includes(other) && !other.includes(one);
  };
}

const COMPARED: [FieldKey, PatientFlag, Differ][] = [
  ["code", "conflicting-subsites", codesDiffer],
  ["firstDiagnosis", "conflicting-dates", datesDiffer],
  ["side", "conflicting-sides", sidesDiffer],
  ...DESCRIBING.filter((key) => fieldOf(key).merge === "fullest" || fieldOf(key).merge === "staged").map(
    (key): [FieldKey, PatientFlag, Differ] => [key, "conflicting-details", detailsDiffer(key)],
  ),
];

function isStated(values: TumorValues, key: FieldKey): boolean {
  return key === "side" ? sideOf(values) !== null : values[key] !== null && values[key] !== unknownOf(key);
}

/** The sources that still have a say. A correction silences those that it covered, and any that only repeat them. */
function voices(sources: TumorSource[], key: FieldKey, differ: Differ): TumorSource[] {
  const stating = sources.filter(({ tumor }) => isStated(tumor.values, key));
  const correction = lastCorrection(sources, key);
  if (!correction) return stating;
  const corrected = sources.filter(({ tumor }) => tumor.decided[key]?.isCorrection);
  const overruled = corrected.flatMap(({ tumor }) => (tumor.machine ? machineValues(tumor.machine) : []));
  const isRepeat = (values: TumorValues): boolean =>
    overruled.some((one) => isStated(one, key) && isOfOneStage(one, values, key) && !differ(one, values));
  return stating.filter(({ tumor }) =>
    tumor.decided[key]?.isCorrection ? tumor.decided[key].action === correction.action : !isRepeat(tumor.values),
  );
}

function isOfOneStage(a: TumorValues, b: TumorValues, key: FieldKey): boolean {
  return fieldOf(key).merge !== "staged" || [...stagesIn(b[key]).keys()].some((kind) => stagesIn(a[key]).has(kind));
}

/** `values` are the merged ones. */
export function conflictsAmong(sources: TumorSource[], values: TumorValues): Question[] {
  const questions = COMPARED.flatMap(([field, flag, differ]): Question[] => {
    if (sources.length < 2 || (field === "side" && values.side === "B")) return [];
    const parts = fieldOf(field).merge === "staged" ? [...byStage(sources, field).values()] : [sources];
    return parts.flatMap((part) => {
      const byValue = [...group(voices(part, field, differ), ({ tumor }) => tumor.values[field])];
      const stated = byValue.flatMap(([, [first]]) => first?.tumor.values ?? []);
      const options = byValue.map(([value, among]) => ({ value, mentions: among.map(({ tumor }) => tumor.id) }));
      return anyTwo(stated, differ) ? [{ kind: "value", flag, field, options }] : [];
    });
  });
  const isTwo = values.side === "B" && sources.every(({ tumor }) => isTwoOnBothSides(tumor.values));
  return [
    ...sources.flatMap(outdatedIn),
    ...questions,
    ...(isTwo ? [{ kind: "both-sides", flag: "both-sides" } as const] : []),
  ];
}

function outdatedIn({ tumor: { id, outdated, values, machine } }: TumorSource): Question[] {
  const flag = "letter-changed";
  if (outdated === "all") return [{ kind: "no-longer-named", flag, mention: id }];
  return outdated.map((field) => {
    const now = { value: machine && machineValues(machine)[field], mentions: [id] };
    return { kind: "value", flag, field, options: [now, { value: values[field], mentions: [] }] };
  });
}

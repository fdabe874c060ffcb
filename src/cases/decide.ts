// What an action decides about each mention.
import { withRestUnknown } from "../fields/gaps.js";
import { joinStages, stagesIn } from "../fields/stages.js";
import { bareTumor, machineValues } from "../fields/tumor.js";
import { agree, FIELD_KEYS, type FieldKey, fieldOf, isManual, type TumorValues, unknownOf } from "../fields/values.js";
import { type Action, ActionRefused, AskAgain, type TumorAction } from "./actions.js";
import { type Case, currentTumors } from "./case.js";
import { type CaseTumor, isRejected, toCaseTumor } from "./case-tumor.js";
import type { NewDecision } from "./decision.js";
import { countAsOne, datesDiffer } from "./likeness.js";
import { type Patient, tumorOf } from "./patient.js";

/** `mention` is null for one that is yet to be stored. */
export type Decided = [mention: number | null, ...NewDecision[]];

/** `found` is one of the patient's cases. Of two decisions on one field, the later counts. */
export function decisionsOf(action: Action, found: Case, patient: Patient): Decided[] {
  const isAnother = action.kind === "correct" && action.scope === "another";
  return asEntered(action, found, patient).map((decided) =>
    isAnother ? decided : withoutRewording(withSampledDate(decided, patient), patient),
  );
}

/** A tumor keeps the wording that it was first confirmed with, so that a letter which repeats it changes no report. */
function withoutRewording(decided: Decided, patient: Patient): Decided {
  const [id, ...decisions] = decided;
  const { sources = [], confirmed } = (id !== null && tumorOf(patient, id)) || {};
  const isWorded = sources.some(({ tumor }) => tumor.id !== id && tumor.decided.label);
  const isRepeat = decisions.some(({ field, value }) => field === "code" && value === confirmed?.code);
  return isWorded && isRepeat ? [id, ...decisions.filter((one) => one.field !== "label" || one.isCorrection)] : decided;
}

/** A mention is confirmed with the date that its tumor was shown with. */
function withSampledDate(decided: Decided, patient: Patient): Decided {
  const [id, ...decisions] = decided;
  const value = id === null ? undefined : tumorOf(patient, id)?.sampledDates[id];
  const isConfirmed =
    decisions.some(({ field }) => field === "evidence") && !decisions.some((one) => one.value === "rejected");
  return value && isConfirmed
    ? [...decided, { field: "firstDiagnosis", value }, { field: "dateNote", value: null }]
    : decided;
}

function asEntered(action: Action, found: Case, patient: Patient): Decided[] {
  if ("tumor" in action) return onTumor(action, found, patient);
  switch (action.kind) {
    case "close":
      return currentTumors(found).flatMap((mention) => [
        confirm(mention, { unknown: unknownIn(action, mention, patient), signs: !mention.decision }),
        ...tie(alongWith(mention, patient)),
      ]);
    case "add": {
      const { values, isFurther } = action;
      const isTwin = (one: CaseTumor): boolean => countAsOne(one.values, values) && !datesDiffer(one.values, values);
      if (!isFurther && currentTumors(found).some(isTwin)) {
        throw new AskAgain("Diesen Tumor gibt es in diesem Brief schon.");
      }
      return [add(values)];
    }
    case "exclude": {
      const { label, evidence } = found.outcome.setAside[action.aside] ?? missing();
      const values = { ...machineValues(bareTumor(label, null)), evidence: { diagnosis: evidence, date: null } };
      return [[null, ...asShown({ ...BLANK_MENTION, values }), { field: "verdict", value: "rejected" }]];
    }
    default:
      return [];
  }
}

function onTumor(action: TumorAction, found: Case, patient: Patient): Decided[] {
  const mention = found.tumors.find(({ id }) => id === action.tumor) ?? missing();
  const all = mentionsOf(mention.id, patient);
  const others = all.filter(({ id }) => id !== mention.id);
  const isWhole = "scope" in action && action.scope === "tumor";
  const merged = tumorOf(patient, mention.id)?.values ?? mention.values;
  switch (action.kind) {
    case "confirm":
      return [
        ...(isWhole ? all : [mention]).map((one) => confirm(one, { unknown: unknownIn(action, one, patient) })),
        ...tie(isWhole ? all : alongWith(mention, patient)),
      ];
    case "correct": {
      const isDetached = action.scope === "another" && others.length > 0;
      const shown = isWhole ? merged : isDetached && mention.machine ? machineValues(mention.machine) : mention.values;
      const keys = FIELD_KEYS.filter((key) => action.values[key] !== shown[key]);
      const own = isWhole ? { ...mention.values, ...valuesIn(action.values, keys) } : action.values;
      return [
        ...(isWhole ? others.map((one) => confirm({ ...one, values: { ...one.values, code: own.code } })) : []),
        confirm({ ...mention, values: own, decided: isDetached ? {} : mention.decided }),
        ...correct(mention, isDetached ? [] : others, { keys, shown, values: action.values, isWhole }),
        ...(isDetached ? detach(mention, others) : tie(all)),
      ];
    }
    case "choose": {
      const { field, value } = action;
      const isStaged = fieldOf(field).merge === "staged";
      const chosen = isStaged ? joinStages(new Map([...stagesIn(mention.values[field]), ...stagesIn(value)])) : value;
      const values = { ...mention.values, [field]: chosen };
      const stating = all.find((one) => one.values[field] === value);
      if (field === "firstDiagnosis") values.dateNote = stating?.values.dateNote ?? null;
      if (values.code === null) throw new ActionRefused(NO_CODE);
      const wording = field === "code" && all.find((one) => one.machine && machineValues(one.machine).code === value);
      if (wording) values.label = wording.values.label;
      const keys: FieldKey[] = wording ? [field, "label"] : [field];
      return [...correct(mention, others, { keys, shown: mention.values, values, isWhole: true }), ...tie(all)];
    }
    case "reject":
      return (isWhole ? all : [mention]).map((one) => [
        one.id,
        ...asShown(one),
        { field: "verdict", value: "rejected" },
      ]);
    case "same":
      return tie([...all, ...mentionsOf(action.other, patient)]);
    case "different":
      return keepApart(all, mentionsOf(action.other, patient));
    case "detach":
      return detach(mention, others);
    case "documented":
      return all.map(({ id }) => [
        id,
        { field: action.isSame ? "known" : "notKnown", value: action.id, isInherited: true },
      ]);
    case "uphold":
      return all.map(({ id }) => [id, { field: "upheld", value: action.letter, isInherited: true }]);
    case "split":
      return [
        confirm({ ...mention, values: { ...mention.values, side: "L" } }),
        ...correct(mention, others, { keys: ["side"], shown: merged, values: { ...merged, side: "L" }, isWhole: true }),
        ...tie(all),
        add({ ...merged, side: "R", evidence: mention.values.evidence }),
      ];
  }
}

const NO_CODE = "Einem Tumor fehlt der ICD-10-Code. Bitte korrigieren oder verwerfen Sie ihn.";
const BLANK_MENTION = toCaseTumor(0, null, []);

function missing(): never {
  throw new ActionRefused("Diesen Tumor gibt es in diesem Fall nicht. Bitte laden Sie die Seite neu.");
}

/** All mentions of the same tumor, as their cases show them. A rejected one stands alone. */
function mentionsOf(id: number, patient: Patient): CaseTumor[] {
  const ids = tumorOf(patient, id)?.sources.map(({ tumor }) => tumor.id) ?? [id];
  const mentions = patient.cases.flatMap(({ tumors }) => tumors.filter((one) => ids.includes(one.id)));
  return mentions.length > 0 ? mentions : missing();
}

/** A confirmed mention stays with those that were confirmed before it, whatever later letters bring. */
function alongWith(mention: CaseTumor, patient: Patient): CaseTumor[] {
  return mentionsOf(mention.id, patient).filter(({ id, decision }) => decision || id === mention.id);
}

function valuesIn(values: TumorValues, keys: FieldKey[]): Partial<TumorValues> {
  return Object.fromEntries(keys.map((key) => [key, values[key]]));
}

/** A date and its note are decided together. */
function withDateNote(keys: FieldKey[]): FieldKey[] {
  const pair: FieldKey[] = ["firstDiagnosis", "dateNote"];
  return keys.some((key) => pair.includes(key)) ? [...new Set([...keys, ...pair])] : keys;
}

/** The values that are shown and that nobody has decided yet. One from another letter's correction is decided there. */
function asShown({ values, decided, machine }: CaseTumor): NewDecision[] {
  const read = machine && machineValues(machine);
  const isOwn = (key: FieldKey): boolean =>
    !read || values[key] === read[key] || (read[key] === null && values[key] === (unknownOf(key) ?? "unknown"));
  const keys = FIELD_KEYS.filter((key) => values[key] !== null && isOwn(key) && (decided[key]?.value ?? null) === null);
  return [
    ...withDateNote(keys).flatMap((field) => (decided[field]?.isCorrection ? [] : { field, value: values[field] })),
    { field: "evidence", value: values.evidence },
  ];
}

/** What a person calls unknown: only what none of the tumor's letters states. */
function unknownIn(
  { restUnknown }: { restUnknown?: boolean },
  mention: CaseTumor,
  patient: Patient,
): Partial<TumorValues> {
  const merged = tumorOf(patient, mention.id)?.values ?? mention.values;
  const filled = restUnknown ? withRestUnknown(merged) : merged;
  return valuesIn(
    filled,
    FIELD_KEYS.filter((key) => filled[key] !== merged[key]),
  );
}

function confirm(mention: CaseTumor, { unknown = {}, signs = true } = {}): Decided {
  const { id, machine, values } = mention;
  if (values.code === null) throw new ActionRefused(NO_CODE);
  const decisions = asShown({ ...mention, values: { ...values, ...unknown } });
  const date = mention.decided.firstDiagnosis;
  const isDateKept = date && !date.isCorrection && date.value === values.firstDiagnosis;
  const verdict = !machine
    ? "added"
    : agree({ ...values, ...(isDateKept && { firstDiagnosis: machine.firstDiagnosis }) }, machineValues(machine))
      ? "confirmed"
      : "corrected";
  return signs || isRejected(mention) ? [id, ...decisions, { field: "verdict", value: verdict }] : [id, ...decisions];
}

/** What the letter says about an added tumor weighs as much as what other letters say. */
function add(values: TumorValues): Decided {
  const [, ...decisions] = confirm({ ...BLANK_MENTION, values });
  const isOwnWord = ({ field }: NewDecision): boolean =>
    FIELD_KEYS.some((key) => key === field && key !== "dateNote" && isManual(key));
  return [null, ...decisions.map((one) => ({ ...one, isCorrection: isOwnWord(one) }))];
}

interface Correction {
  keys: FieldKey[];
  shown: TumorValues;
  values: TumorValues;
  /** It is about the tumor, and not about what one letter says. */
  isWhole: boolean;
}

function correct(mention: CaseTumor, others: CaseTumor[], { keys, shown, values, isWhole }: Correction): Decided[] {
  return [mention, ...others].map((one) => {
    const isInherited = one !== mention || (isWhole && others.length > 0);
    const decisions = withDateNote(keys).flatMap((field): NewDecision[] => {
      const decision = { field, value: values[field], isCorrection: true, isInherited };
      if (one === mention || fieldOf(field).merge !== "staged") return [decision];
      // Another letter keeps its stages of other kinds.
      const [own, before, after] = [stagesIn(one.values[field]), stagesIn(shown[field]), stagesIn(values[field])];
      const touched = [...own.keys()].filter((kind) => after.has(kind) || before.has(kind));
      const kept = [...own].flatMap(([kind, formula]): [string, string][] => {
        const next = touched.includes(kind) ? after.get(kind) : formula;
        return next ? [[kind, next]] : [];
      });
      return touched.length > 0 ? [{ ...decision, value: joinStages(new Map(kept)) }] : [];
    });
    return [one.id, ...decisions];
  });
}

/** A lone mention needs no tie to stay together. */
function tie(mentions: CaseTumor[], least = 2): Decided[] {
  return mentions.length < least ? [] : mentions.map(({ id }) => [id, { field: "tie", value: mentions[0]?.id ?? id }]);
}

function keepApart(...tumors: CaseTumor[][]): Decided[] {
  return tumors.flatMap((mentions, side) => [
    ...tie(mentions, 1),
    ...mentions.map(({ id }): Decided => [id, { field: "apart", value: side }]),
  ]);
}

function detach(mention: CaseTumor, others: CaseTumor[]): Decided[] {
  return [[mention.id, { field: "detached", value: true }], ...keepApart([mention], others)];
}

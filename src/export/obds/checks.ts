// What keeps an event from being reported, in German: the values that the schema needs, and the registries' checks.
// No phrase quotes a value.
import { type EventFacts, type EventValue, fieldsOf, isOfKind, lackingValues } from "../../fields/events/event.js";
import type { EventField } from "../../fields/events/kind.js";
import { codes, isInSitu } from "../../oncology/registry.js";
import type { PartialDate } from "../../text/partial-date.js";
import { isBefore, localDay } from "../period.js";
import { toFreeText } from "./characters.js";
import { formulaOf, isFinding } from "./placement.js";
import { FIRST_GERMAN_YEAR, yearOf } from "./versions.js";
import { toGleasonScore } from "./write/modules.js";
import { PAIRED_TARGETS } from "./write/st.js";

/** What is on record about the tumor that an event belongs to. */
export interface History {
  code: string | null;
  firstDiagnosis: PartialDate | null;
  death: PartialDate | null;
  events: EventFacts[];
}

type Checks = (string | false | null | undefined)[];

export const failed = (checks: Checks): string[] => checks.filter((check): check is string => Boolean(check));

/** The schema's limits, where they are not 0 and 999. */
const RANGES: Record<string, [least: number, most: number]> = {
  coresTaken: [0, 99],
  coresPositive: [0, 99],
  coreShare: [0, 100],
  psa: [0, 99_999],
  thickness: [0.01, 99],
  safetyMargin: [-1, 150],
  ldh: [1, 10_000],
  totalDose: [0.001, 999],
  singleDose: [0.001, 999],
};

function isValid(key: string, field: EventField, value: EventValue): boolean {
  if (field.kind === "number") {
    const [least, most] = RANGES[key] ?? [0, 999];
    return typeof value === "number" && value >= least && value <= most && (!field.isWhole || Number.isInteger(value));
  }
  const [choices, pattern] = ["choices" in field && field.choices, "pattern" in field && field.pattern];
  return [value].flat().every((item) => {
    if (choices) return Object.hasOwn(choices, item);
    return pattern ? new RegExp(pattern).test(String(item)) : toFreeText(String(item), 1) !== undefined;
  });
}

function checkValues(event: EventFacts): Checks {
  const lacking = lackingValues(event);
  return fieldsOf(event.kind).map(([key, field]) => {
    const value = event.values[key];
    if (lacking.includes(key)) return `${field.label} fehlt`;
    return value !== undefined && !isValid(key, field, value) && `${field.label} ist ungültig`;
  });
}

/** The length of the least precise date that the schema takes. Zero where it takes none at all. */
const PRECISION: Record<EventFacts["kind"], number> = {
  ...{ histology: 0, stage: 0, metastasis: 4, board: 4 },
  ...{ "systemic-therapy": 7, operation: 10, radiotherapy: 10, course: 10, death: 10 },
};

function checkDates(event: EventFacts, { firstDiagnosis, death }: History): Checks {
  const { kind, date, end, values } = event;
  const name = kind === "radiotherapy" || kind === "systemic-therapy" ? "Beginn" : "Datum";
  const last = end ?? date;
  return [
    (date?.length ?? 0) < PRECISION[kind] &&
      (date ? `${name} ist nicht ${PRECISION[kind] === 10 ? "taggenau" : "monatsgenau"}` : `${name} fehlt`),
    end ? end.length < 10 && "Ende ist nicht taggenau" : values.endReason !== undefined && "Ende fehlt",
    date && end && isBefore(end, date) && "Ende liegt vor dem Beginn",
    date && firstDiagnosis && isBefore(date, firstDiagnosis) && `${name} liegt vor der Diagnose`,
    last && isBefore(localDay(new Date()), last) && `${end ? "Ende" : name} liegt in der Zukunft`,
    // An autopsy has findings.
    last && death && !isFinding(event) && isBefore(death, last) && `${end ? "Ende" : name} liegt nach dem Tod`,
  ];
}

const exceeds = (part: number | undefined, whole: number | undefined): boolean => (part ?? 0) > (whole ?? Infinity);
const isTherapy = ({ kind }: EventFacts): boolean => kind === "radiotherapy" || kind === "systemic-therapy";
const precedes = (a: EventFacts, b: EventFacts): boolean =>
  a.date !== null && b.date !== null && isBefore(a.date, b.date);

/** Benign and uncertain tumors, except the ovary's borderline tumors and some that the TNM lists beside the carcinomas. */
export const hasNoTnm = codes("D10-D36 D37.0-D37.2 D37.4-D37.9 D38 D39.0 D39.7 D39.9 D40-D48");
export const NO_TNM = "Ein gutartiger oder unklarer Tumor hat kein TNM";

function checkFinding(event: EventFacts, { code, events }: History): Checks {
  if (isOfKind(event, "histology")) {
    const { values } = event;
    return [
      exceeds(values.nodesPositive, values.nodesExamined) && "Mehr Lymphknoten befallen als untersucht",
      exceeds(values.sentinelsPositive, values.sentinelsExamined) && "Mehr Sentinel befallen als untersucht",
      exceeds(values.coresPositive, values.coresTaken) && "Mehr Stanzen befallen als entnommen",
      values.gleason && !toGleasonScore(values.gleason) && "Gleason geht nicht auf",
      values.morphology?.endsWith("/3") && isInSitu(code ?? "") && "Invasive Morphologie bei einem In-situ-Code",
    ];
  }
  if (!isOfKind(event, "stage")) return [];
  const [{ tnm, system, systemStage }, formula] = [event.values, formulaOf(event)];
  return [
    tnm && !formula && "TNM ist nicht lesbar",
    formula && hasNoTnm(code ?? "") && NO_TNM,
    formula?.y && !events.some((one) => isTherapy(one) && !precedes(event, one)) && "y ohne eine Therapie davor",
    !system !== !systemStage && "Eine andere Klassifikation braucht Namen und Stadium",
  ];
}

/** An operation that nobody has entered, or that is still to come, contradicts nothing. */
function checkRelation(therapy: EventFacts, { events }: History): Checks {
  const operations = events.filter(({ kind }) => kind === "operation");
  const isCured =
    operations.some(({ values }) => values.intention === "K" && values.residual === "R0") &&
    !events.some(({ kind, values }) => kind === "metastasis" || (kind === "course" && values.status !== "V"));
  const { relation } = therapy.values;
  return [
    (relation === "A" || relation === "Z") &&
      operations.length > 0 &&
      operations.every((operation) => precedes(therapy, operation)) &&
      "Adjuvant, aber vor der ersten Operation",
    relation === "N" &&
      isCured &&
      operations.every((operation) => precedes(operation, therapy)) &&
      "Neoadjuvant, aber nach der R0-Resektion",
  ];
}

function checkTreatment(event: EventFacts, history: History): Checks {
  if (isOfKind(event, "operation"))
    return [
      event.date && yearOf(event.date) < FIRST_GERMAN_YEAR && `oBDS kennt keinen OPS vor ${FIRST_GERMAN_YEAR}`,
      event.values.complicationKinds?.length && event.values.complications !== "J"
        ? "Komplikationen sind genannt, aber nicht bejaht"
        : null,
    ];
  if (!isTherapy(event)) return [];
  const radiation = isOfKind(event, "radiotherapy") ? event.values : {};
  return [
    ...checkRelation(event, history),
    exceeds(radiation.singleDose, radiation.totalDose) && "Einzeldosis ist größer als die Gesamtdosis",
    radiation.targetSide === "T" && PAIRED_TARGETS.includes(radiation.target ?? "") && "Das Zielgebiet hat eine Seite",
  ];
}

export function problemsOf(event: EventFacts, history: History): string[] {
  return failed([
    ...checkDates(event, history),
    ...checkValues(event),
    ...checkFinding(event, history),
    ...checkTreatment(event, history),
  ]);
}

/** Where the events of one message contradict each other. */
export function contradictionsAmong(events: EventFacts[]): string[] {
  const course = events.find((event) => isOfKind(event, "course"))?.values;
  const hasRest =
    [course?.localStatus, course?.nodeStatus, course?.distantStatus].some((status) => /[TNPR]/.test(status ?? "")) ||
    events.some(({ kind }) => kind === "metastasis");
  // A biopsy's positive node and the pN0 of a later operation are two findings.
  const hasPositiveNodes = (stage: EventFacts): boolean =>
    events.some(
      (one) =>
        isOfKind(one, "histology") &&
        !precedes(one, stage) &&
        Boolean(one.values.nodesPositive || one.values.sentinelsPositive),
    );
  const isNodeFree = (stage: EventFacts): boolean => {
    const { N } = formulaOf(stage) ?? {};
    return N?.prefix === "p" && N.value.startsWith("0");
  };
  return failed([
    course?.status === "V" && hasRest && "Vollremission trotz verbliebenem Tumor",
    events.some((stage) => isNodeFree(stage) && hasPositiveNodes(stage)) && "pN0 trotz befallener Lymphknoten",
  ]);
}

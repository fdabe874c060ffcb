// Operations and therapies as Procedures of the MII's oncology module, and tumor boards as its CarePlans.
import type { ValuesOf } from "../../fields/events/event.js";
import { isBefore } from "../period.js";
import type { EventContext } from "./events.js";
import {
  concept,
  extension,
  listOf,
  MII,
  onko,
  plain,
  profile,
  type Resource,
  referenceTo,
  snomed,
  UNKNOWN,
} from "./resource.js";

const OPS = "http://fhir.de/CodeSystem/bfarm/ops";

/** The profile takes one OPS code, so each further one is a part of the first. */
export function ofOperation(values: ValuesOf<"operation">, { date, condition, idOf }: EventContext): Resource[] {
  const [first, ...further] = new Set(values.ops);
  const shared = (code: string | undefined): object => ({
    ...{ meta: profile("operation"), status: "completed", category: snomed("387713003") },
    code: concept(OPS, code, date?.slice(0, 4)),
    ...(date ? { performedDateTime: date } : { _performedDateTime: UNKNOWN }),
    reasonReference: listOf(condition),
  });
  const elements = {
    ...shared(first),
    extension: listOf(extension("operation-intention", onko("intention", values.intention))),
    code: { ...concept(OPS, first, date?.slice(0, 4)), text: plain(values.procedure) ?? "Operation" },
    outcome: onko("residualstatus", values.residual),
    complication: listOf(...(values.complicationKinds ?? []).map((code) => onko("operation-komplikation", code))),
  };
  return [
    { type: "Procedure", id: idOf(""), elements },
    ...further.map(
      (code): Resource => ({
        type: "Procedure",
        id: idOf(code),
        elements: { ...shared(code), partOf: [referenceTo(idOf(""))] },
      }),
    ),
  ];
}

/** R4 compares the ends of a period only where they are equally precise. */
function periodOf({ date, end }: EventContext): object | undefined {
  const isOrdered = !date || !end || date === end || isBefore(date, end);
  return date || end ? { start: date ?? undefined, end: (isOrdered && end) || undefined } : undefined;
}

function therapy(name: string, values: ValuesOf<"systemic-therapy">, context: EventContext, more?: object): object {
  return {
    meta: profile(name),
    extension: listOf(
      extension(`${name}-intention`, onko("intention", values.intention)),
      extension(`${name}-stellungzurop`, onko("therapie-stellungzurop", values.relation)),
      more,
    ),
    status: statusOf(values, context),
    performedPeriod: periodOf(context),
    reasonReference: listOf(context.condition),
    outcome: onko("therapie-ende-grund", values.endReason),
  };
}

/** That no letter tells of an end does not mean that it goes on. */
function statusOf({ endReason }: ValuesOf<"systemic-therapy">, { end }: EventContext): string {
  if (/[APVTS]/.test(endReason ?? "")) return "stopped";
  return end || endReason ? "completed" : "unknown";
}

export function ofRadiotherapy(values: ValuesOf<"radiotherapy">, context: EventContext): Resource[] {
  const coded = (url: string, name: string, code: string | undefined): object | undefined =>
    code === undefined ? undefined : { url, valueCodeableConcept: onko(name, code) };
  const dose = (url: string, value: number | undefined): object | undefined =>
    value === undefined
      ? undefined
      : { url, valueQuantity: { value, unit: "Gy", system: "http://unitsofmeasure.org", code: "Gy" } };
  const parts = listOf(
    // The codes of the three kinds are their initials.
    coded("Applikationsart", "strahlentherapie-applikationsart", values.application?.charAt(0)),
    coded("Zielgebiet", "strahlentherapie-zielgebiet", values.target),
    coded("Zielgebiet_Lateralitaet", "seitenlokalisation", values.targetSide),
    dose("Gesamtdosis", values.totalDose),
    dose("Einzeldosis", values.singleDose),
    coded("Boost", "strahlentherapie-boost", values.boost),
  );
  const irradiation = parts && {
    url: `${MII}/StructureDefinition/mii-ex-onko-strahlentherapie-bestrahlung`,
    extension: parts,
  };
  const elements = { ...therapy("strahlentherapie", values, context, irradiation), code: snomed("1287742003") };
  return [{ type: "Procedure", id: context.idOf(""), elements }];
}

export function ofSystemicTherapy(values: ValuesOf<"systemic-therapy">, context: EventContext): Resource[] {
  const [id, protocol] = [context.idOf(""), plain(values.protocol)];
  const code = { ...onko("therapie-typ", values.therapyType), text: protocol ?? "Systemtherapie" };
  const substances = new Set(values.substances?.flatMap((name) => plain(name) ?? []));
  const medication = (text: string): object => ({
    ...{
      meta: profile("systemische-therapie-medikation"),
      partOf: [referenceTo(id)],
      status: statusOf(values, context),
    },
    ...{ medicationCodeableConcept: { text }, effectivePeriod: periodOf(context) },
    ...{ reasonReference: listOf(context.condition), note: protocol && [{ text: protocol }] },
  });
  return [
    { type: "Procedure", id, elements: { ...therapy("systemische-therapie", values, context), code } },
    ...[...substances].map(
      (name): Resource => ({ type: "MedicationStatement", id: context.idOf(name), elements: medication(name) }),
    ),
  ];
}

export function ofBoard(values: ValuesOf<"board">, { date, condition, idOf }: EventContext): Resource[] {
  const activities = (values.recommendations ?? []).map((code) => ({
    detail: { code: onko("therapie-typ", code), status: "unknown" },
  }));
  const elements = {
    ...{ meta: profile("tumorkonferenz"), status: "unknown", intent: "plan", created: date ?? undefined },
    category: listOf(onko("therapieplanung-typ", values.boardType)),
    addresses: listOf(condition),
    activity: listOf(...activities),
  };
  return [{ type: "CarePlan", id: idOf(""), elements }];
}

// The events that are Observations in the MII's oncology module.
import type { ValuesOf } from "../../fields/events/event.js";
import { isPathological, parseTnm } from "../../oncology/tnm-parts.js";
import { versionsOf } from "../obds/versions.js";
import type { EventContext } from "./events.js";
import {
  concept,
  extension,
  listOf,
  loinc,
  onko,
  plain,
  profile,
  type Resource,
  referenceTo,
  snomed,
} from "./resource.js";

const UICC = "https://www.uicc.org/resources/tnm";

/** None without a value. Each profile is used once in an event, so its name makes the id. */
function observation(
  { date, condition, idOf }: EventContext,
  name: string,
  code: object | undefined,
  value: object,
): Resource[] {
  if (Object.values(value).every((one) => one === undefined)) return [];
  const focus = listOf(condition);
  const elements = {
    meta: profile(name),
    status: "final",
    code,
    focus,
    effectiveDateTime: date ?? undefined,
    ...value,
  };
  return [{ type: "Observation", id: idOf(name), elements }];
}

const coded = (valueCodeableConcept: object | undefined): object => ({ valueCodeableConcept });

export function ofHistology(values: ValuesOf<"histology">, context: EventContext): Resource[] {
  const icdO = (code: string | undefined): object | undefined =>
    concept("http://terminology.hl7.org/CodeSystem/icd-o-3", code);
  const count = (name: string, code: string, value: number | undefined): Resource[] =>
    observation(context, `anzahl-${name}-lymphknoten`, loinc(code), {
      valueQuantity:
        value === undefined ? undefined : { value, unit: "#", system: "http://unitsofmeasure.org", code: "1" },
    });
  return [
    ...observation(context, "histologie-icdo3", loinc("59847-4"), {
      ...coded(icdO(values.morphology)),
      bodySite: icdO(values.topography),
    }),
    ...observation(context, "grading", loinc("33732-9"), coded(onko("grading", values.grading?.replace(/^G/, "")))),
    ...count("untersuchte", "21894-1", values.nodesExamined),
    ...count("befallene", "21893-3", values.nodesPositive),
    ...count("untersuchte-sentinel", "85347-3", values.sentinelsExamined),
    ...count("befallene-sentinel", "92832-5", values.sentinelsPositive),
  ];
}

/** The SNOMED CT concepts: the clinical one, then the pathological. */
const CATEGORIES = {
  T: ["399504009", "384625004"],
  N: ["399534004", "371494008"],
  M: ["399387003", "371497001"],
} as const;

export function ofStage(values: ValuesOf<"stage">, context: EventContext): Resource[] {
  const tnm = parseTnm(values.tnm ?? "");
  const member = (name: string, code: object | undefined, value: string | false | undefined): Resource[] =>
    observation(context, `tnm-${name}`, code, coded(concept(UICC, value || undefined)));
  const members = [
    ...(["T", "N", "M"] as const).flatMap((letter) => {
      const { prefix, value } = tnm?.[letter] ?? {};
      const code = {
        extension: listOf(extension("tnm-cp-praefix", concept(UICC, prefix))),
        ...snomed(CATEGORIES[letter][prefix === "p" ? 1 : 0]),
      };
      return member(`${letter.toLowerCase()}-kategorie`, code, value && letter + value);
    }),
    ...member("y-symbol", loinc("101658-3"), tnm?.y && "y"),
    ...member("r-symbol", loinc("21983-2"), tnm?.r && "r"),
    ...member("a-symbol", loinc("101660-9"), tnm?.a && "a"),
    ...member("m-symbol", loinc("42030-7"), tnm?.m),
    ...member("l-kategorie", snomed("395715009"), values.lymphatic),
    ...member("v-kategorie", snomed("371493002"), values.venous),
    ...member("pn-kategorie", snomed("371513001"), values.perineural),
    ...member("s-kategorie", snomed("399424006"), values.serum),
  ];
  const stage = {
    ...coded(concept(UICC, values.uicc)),
    hasMember: listOf(...members.map(({ id }) => referenceTo(id))),
  };
  const method = (stage.hasMember ?? values.uicc) && onko("tnm-version", versionsOf(context.firstDiagnosis).tnm);
  const [system, text] = [plain(values.system), plain(values.systemStage)];
  return [
    ...members,
    ...observation(context, "tnm-klassifikation", snomed(tnm && isPathological(tnm) ? "399588009" : "399537006"), {
      ...stage,
      method: method || undefined,
    }),
    ...observation(context, "weitere-klassifikationen", { text: system }, coded(system && text ? { text } : undefined)),
  ];
}

export function ofMetastasis({ site }: ValuesOf<"metastasis">, context: EventContext): Resource[] {
  return observation(
    context,
    "fernmetastasen",
    snomed("385421009"),
    coded(onko("fernmetastasen", site) ?? { text: "unbekannt" }),
  );
}

export function ofCourse(values: ValuesOf<"course">, context: EventContext): Resource[] {
  const part = (code: string, name: string, status: string | undefined): object | undefined =>
    status === undefined ? undefined : { code: snomed(code), ...coded(onko(`verlauf-${name}`, status)) };
  const ecog = "allgemeiner-leistungszustand-ecog";
  return [
    ...observation(context, "verlauf", snomed("396432002"), {
      ...coded(onko("verlauf-gesamtbeurteilung", values.status)),
      component: listOf(
        part("445200009", "primaertumor", values.localStatus),
        part("399656008", "lymphknoten", values.nodeStatus),
        part("399608002", "fernmetastasen", values.distantStatus),
      ),
    }),
    ...observation(context, ecog, snomed("423740007"), coded(onko(ecog, values.performance))),
  ];
}

export function ofDeath({ tumorRelated, causes = [] }: ValuesOf<"death">, context: EventContext): Resource[] {
  const version = context.date?.slice(0, 4);
  const coding = listOf(
    ...causes.map((code) => ({ system: "http://fhir.de/CodeSystem/bfarm/icd-10-gm", version, code })),
  );
  return observation(context, "tod", snomed("184305005"), {
    ...coded(coding ? { coding } : { text: "unbekannt" }),
    interpretation: listOf(onko("tod", tumorRelated)),
  });
}

// The message of a tumor's diagnosis.
import { min } from "d3-array";
import { lastCorrection } from "../../cases/merge-values.js";
import type { Patient, PatientTumor } from "../../cases/patient.js";
import { type EarlierTumor, messageIdOf, type RegistryMessage } from "../../cases/registry-message.js";
import { FIELDS } from "../../fields/declarations.js";
import { type EventValues, isOfKind } from "../../fields/events/event.js";
import { mayBeReported } from "../../fields/gaps.js";
import { formulasDiffer, stagesIn } from "../../fields/stages.js";
import { FIELD_KEYS, pick, type TumorValues } from "../../fields/values.js";
import { isInitial, isPathological } from "../../oncology/tnm-parts.js";
import { firstDayOf, lastDayOf } from "../../text/partial-date.js";
import { essenceOfReport } from "../changes.js";
import { conflictsOf } from "../conflicts.js";
import { oldEssenceOfReport } from "../old-hashes.js";
import { datesOfTumor, isBefore } from "../period.js";
import { unitOfTumor } from "../units.js";
import { failed, hasNoTnm, NO_TNM } from "./checks.js";
import { formulaOf } from "./placement.js";
import { assignmentOf, type Candidate, hasAddress, NO_ADDRESS, type Reporting, toReport } from "./report.js";
import { type Entry, isTnm, problemsAmong, type Timeline, withGleasonSource } from "./timeline.js";
import { icdVersionOf, versionsOf } from "./versions.js";
import type { Stated } from "./write/elements.js";
import { toGleasonScore } from "./write/modules.js";

/** A letter that is written later than this after a diagnosis does not show who has made it. */
const RECALLED_AFTER_DAYS = 183;

export function diagnosisOf(
  patient: Patient,
  tumor: PatientTumor,
  timeline: Timeline,
  reporting: Reporting,
): Candidate {
  const unit = unitOfTumor(patient, tumor);
  const date = tumor.values.firstDiagnosis;
  const base = {
    kind: "diagnosis",
    label: "Diagnose",
    eventId: null,
    date,
    tumor,
    unit,
    dates: datesOfTumor(patient, tumor),
  } as const;
  const delivered = reporting.delivered(unit.item);
  if (!mayBeReported(tumor.values)) return { ...base, leftOut: "notReportable", problems: [] };
  if (tumor.known?.values && !delivered) return { ...base, leftOut: "documented", problems: [] };

  const values = tumor.decided ? tumor.confirmed : tumor.values;
  const { hasMaster, problems, ...stated } = toReport(patient, tumor, values, FIELD_KEYS, reporting);
  const { person, tumorId, reportReason } = stated;
  const tabled = person["Eigene Leistung"] ?? reporting.sender["Eigene Leistung"];
  const isDoubted = tabled === "J" && !delivered && isOnlyRecalled(tumor, values);
  const ownService = values.ownService ?? (isDoubted ? undefined : tabled);
  // What has gone out as our own service is corrected.
  if (ownService === "N" && !delivered) return { ...base, leftOut: "notOwn", problems: [] };

  const findings = findingsOfDiagnosis(timeline, values);
  const confirmed = findings.filter(({ source }) => source);
  const earlier = earlierThan(tumor, patient);
  const histology = histologyOf(timeline)?.values;
  const message: RegistryMessage = {
    ...{ id: messageIdOf(unit.item), type: "Diagnose", tumorId, versions: versionsOf(values.firstDiagnosis) },
    tumor: {
      ...{ ...assignmentOf(values), ...pick(values, ["label", "basis", "performance"]), reportReason, ownService },
      ...{ morphology: histology?.morphology, topography: histology?.topography },
    },
    events: findings,
    earlier: earlier.map(({ confirmed }) => toEarlier(confirmed, reporting)),
  };
  const report = { ...stated, ownService };
  const written = {
    report: essenceOfReport(report, reporting.sender),
    ...(hasAddress(person) && { address: true }),
    ...(confirmed.length > 0 && {
      findings: confirmed.map(({ kind, date, values: { ownService, ...rest } }) => [kind, date, rest]),
    }),
    ...(earlier.length > 0 && { earlier: message.earlier }),
  };
  // Version 0.1.0 delivered without an address, and a correction must not wait for one.
  const needsAddress = !delivered || delivered.includes('"address"');
  return {
    ...base,
    leftOut: tumor.decided ? undefined : "unconfirmed",
    problems: failed([
      ...problems,
      !ownService &&
        `Eigene Leistung fehlt${isDoubted ? ": die Briefe nennen die Diagnose nur als Vorgeschichte" : ""}`,
      hasMaster && needsAddress && !hasAddress(person) && NO_ADDRESS,
      ...problemsAmong(patient, confirmed, timeline),
      ...checkDiagnosis(values, findings, timeline),
      ...checkCorrections(tumor, confirmed, timeline),
    ]),
    draft: {
      ...{ person, message },
      // Version 0.1.0 knew no findings, so a report that has some differs from what it delivered.
      content: { written, oldEssence: () => (confirmed.length > 0 ? written : oldEssenceOfReport(report)) },
      drawnOn: [
        ...confirmed.flatMap(({ source }) => source?.sources ?? []),
        ...earlier.flatMap(({ sources }) => sources),
      ].map((source) => source.case.id),
    },
  };
}

/** Letters without a date say nothing either way. */
function isOnlyRecalled({ sources }: PatientTumor, { firstDiagnosis }: TumorValues): boolean {
  const first = min(sources, (source) => (source.case.date ? firstDayOf(source.case.date) : undefined));
  return first !== undefined && firstDiagnosis !== null && first - lastDayOf(firstDiagnosis) > RECALLED_AFTER_DAYS;
}

/** The first that shows the tumor as it is coded: a biopsy may have found only its precursor. */
export function histologyOf({ diagnosis, code }: Timeline): (Entry & Stated<"histology">) | undefined {
  const histologies = diagnosis.filter((entry) => isOfKind(entry, "histology"));
  const behaviour = code?.startsWith("C") ? "/3" : "";
  return histologies.find(({ values }) => values.morphology?.endsWith(behaviour)) ?? histologies[0];
}

/** What the tumor's own fields say fills in where no event says it. The clinical stage comes before the pathological. */
function findingsOfDiagnosis(timeline: Timeline, { code, tnm, grading, gleason }: TumorValues): Entry[] {
  const ofTumor = (kind: Entry["kind"], values: EventValues): Entry => ({
    id: null,
    kind,
    date: null,
    end: null,
    values,
    source: null,
  });
  const grade = /^G?([1-4XLH])$/.exec(grading?.toUpperCase() ?? "")?.[1]?.replace(/[1-4X]/, "G$&");
  const examined = histologyOf(timeline);
  const histologies: Entry[] = [];
  if (examined) {
    const isOfOperation = [...timeline.hosted.values()].flat().includes(examined);
    const isUngraded = (examined.values.grading ?? "U") === "U";
    const graded = grade && isUngraded ? { ...examined, values: { ...examined.values, grading: grade } } : examined;
    histologies.push(withGleasonSource(graded, isOfOperation));
  } else if (grade) histologies.push(ofTumor("histology", { grading: grade }));
  if (code === "C61" && gleason && toGleasonScore(gleason) && !examined?.values.gleason)
    histologies.push(ofTumor("histology", { gleason }));

  const staged = timeline.diagnosis.filter(({ kind }) => kind === "stage");
  const formulas = [...staged, ...(tnm?.split(";") ?? []).map((formula) => ofTumor("stage", { tnm: formula }))];
  const first = (isSurgical: boolean): Entry | undefined =>
    formulas.find((stage) => {
      const formula = formulaOf(stage);
      return formula && isTnm(stage) && isInitial(formula) && isPathological(formula) === isSurgical;
    });
  const others = staged.filter((stage) => !formulaOf(stage));
  // A UICC stage without a formula must not pass for the second TNM, so it is named like another system's.
  const stages = [first(false), first(true)].filter((stage) => stage !== undefined);
  const apart = others.map((stage, index) =>
    stages.length + index > 0 && isTnm(stage) ? asOtherSystem(stage) : [stage],
  );
  return [
    ...histologies,
    ...stages,
    ...apart.flat(),
    ...timeline.diagnosis.filter(({ kind }) => kind === "metastasis"),
  ];
}

function asOtherSystem(stage: Entry): Entry[] {
  const { uicc, ...values } = stage.values;
  return [
    { ...stage, values },
    { ...stage, values: { system: "UICC", systemStage: uicc } },
  ];
}

function checkDiagnosis({ code, basis, firstDiagnosis }: TumorValues, findings: Entry[], timeline: Timeline): string[] {
  const formulas = findings.flatMap((finding) => formulaOf(finding) ?? []);
  const morphology = histologyOf(timeline)?.values.morphology;
  return failed([
    firstDiagnosis && timeline.death && isBefore(timeline.death, firstDiagnosis) && "Diagnosedatum liegt nach dem Tod",
    findings.some((finding) => !finding.source && formulaOf(finding)) && hasNoTnm(code ?? "") && NO_TNM,
    findings.some(({ kind }) => kind === "metastasis") &&
      formulas.length > 0 &&
      !formulas.some(({ M }) => M?.value.startsWith("1")) &&
      "Fernmetastase bei der Diagnose, aber kein M1",
    morphology && ["1", "2", "4"].includes(basis ?? "") && "Morphologie ohne mikroskopische Diagnosesicherung",
    morphology &&
      /[0-2]$/.test(morphology) &&
      code?.startsWith("C") &&
      "Die Morphologie ist nicht invasiv, der Code schon",
  ]);
}

/** An event goes before the tumor's own field, but must not silently undo a person's correction of that. */
function checkCorrections({ sources, confirmed }: PatientTumor, written: Entry[], { events }: Timeline): string[] {
  const stagesDiffer = (stage: Entry): boolean =>
    [...stagesIn(String(stage.values.tnm ?? ""))].some(([kind, formula]) =>
      formulasDiffer(formula, stagesIn(confirmed.tnm).get(kind) ?? ""),
    );
  // The tumor's value may be that of another specimen.
  const isOfNoHistology = (key: "grading" | "gleason"): boolean =>
    written.some(({ values }) => (values[key] ?? "U") !== "U" && values[key] !== confirmed[key]) &&
    !events.some(({ values }) => values[key] === confirmed[key]);
  const differs = {
    tnm: written.some(stagesDiffer),
    grading: isOfNoHistology("grading"),
    gleason: isOfNoHistology("gleason"),
  };
  return (["tnm", "grading", "gleason"] as const)
    .filter((key) => differs[key] && confirmed[key] !== null && lastCorrection(sources, key))
    .map((key) => `${FIELDS[key].label} wurde am Tumor korrigiert, aber nicht am Ereignis`);
}

function earlierThan({ confirmed: { firstDiagnosis } }: PatientTumor, { tumors }: Patient): PatientTumor[] {
  return tumors.filter(
    (other) =>
      other.decided &&
      mayBeReported(other.confirmed) &&
      conflictsOf(other).length === 0 &&
      isBefore(other.confirmed.firstDiagnosis ?? "", firstDiagnosis ?? ""),
  );
}

function toEarlier({ label, code, firstDiagnosis }: TumorValues, { isTerminal }: Reporting): EarlierTumor {
  return {
    ...{ label, year: firstDiagnosis?.slice(0, 4) },
    ...(code !== null && isTerminal(code) && { code, icdVersion: icdVersionOf(firstDiagnosis) }),
  };
}

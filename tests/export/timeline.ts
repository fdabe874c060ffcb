import { parseXml } from "../../src/files/office/xml.js";
import { act } from "../../src/store/actions.js";
import { withStore } from "../../src/store/open.js";
import { loadPatient } from "../../src/store/patient-list.js";
import { OBDS_FILES, reviewed } from "./reviewed.js";

export const event = (kind, date, values = {}, end = null) => ({ kind, date, end, values });
const own =
  (kind, defaults) =>
  (date, values = {}, end = null) =>
    event(kind, date, { ownService: "J", ...defaults, ...values }, end);
const THERAPY = { intention: "K", relation: "O", sideEffects: "U" };

/** Each has all that a report needs. */
export const operation = own("operation", { ops: ["5-604.52"], intention: "K", complications: "N" });
export const radiotherapy = own("radiotherapy", {
  ...THERAPY,
  application: "Perkutan",
  target: "5.4",
  targetSide: "T",
});
export const systemic = own("systemic-therapy", { ...THERAPY, therapyType: "HO", substances: ["Leuprorelin"] });
export const course = own("course", { status: "P", performance: "1" });
export const board = own("board", { boardType: "praeth" });
export const death = own("death", { tumorRelated: "J" });

export const PROSTATE_STORY = [
  event("histology", "2019-03-12", {
    morphology: "8140/3",
    topography: "C61.9",
    grading: "T",
    gleason: "3+4=7",
    coresTaken: 12,
    coresPositive: 4,
  }),
  event("stage", "2019-03-12", { tnm: "cT2a cN0 cM0", psa: 9.2 }),
  board("2019-03-26", { recommendations: ["OP"], patientDeviates: "N" }),
  operation("2019-04-15", { ops: ["5-604.52", "5-402.5"], residual: "R1" }),
  event("histology", "2019-04-18", {
    morphology: "8140/3",
    grading: "G3",
    gleason: "4+3=7",
    nodesExamined: 14,
    nodesPositive: 2,
  }),
  event("stage", "2019-04-15", { tnm: "pT3a N1 (2/14) M0", lymphatic: "L1", uicc: "IV" }),
  radiotherapy("2019-07-01", { relation: "Z", totalDose: 66, singleDose: 2, endReason: "E" }, "2019-08-15"),
  course("2021-02-03", { status: "Y", psa: 4.1 }),
  event("metastasis", "2021-02", { site: "OSS" }),
  event("stage", "2021-02-03", { tnm: "rcT0 cN0 cM1b" }),
  systemic("2021-03", { intention: "P" }),
  death("2022-01-20", { causes: ["C61"] }),
];

/** A database of these letters, all closed, with a reviewer's hands on its patients' events. */
export async function timelines(
  place,
  letters = [{ id: "a", patient: "00123", text: "Diagnosen:\nProstatakarzinom, ED 12.03.2019" }],
) {
  const desk = await reviewed(place, letters);
  for (const { id } of letters) desk.close(id);
  const change = (actionsOf, id = letters[0].patient) =>
    withStore(desk, (store) =>
      store.transaction(() => {
        for (const action of actionsOf(loadPatient(store, id)))
          act(store, loadPatient(store, id).cases[0], action, "Frau Prüfer");
      }),
    );
  const mentionIn = (patient) => patient.tumors[0].sources[0].tumor.id;
  const find = (patient, kind) => patient.events.find((one) => one.kind === kind);
  return {
    ...desk,
    change,
    add: (events, id?) =>
      change(
        (patient) => events.map((facts) => ({ kind: "add-event", facts, of: mentionIn(patient), isFurther: true })),
        id,
      ),
    /** The first event of that kind. */
    replace: (facts) =>
      change((patient) => [
        { kind: "correct-event", event: find(patient, facts.kind).id, facts, of: mentionIn(patient) },
      ]),
    rejectEvent: (kind) => change((patient) => [{ kind: "reject-event", event: find(patient, kind).id }]),
    report: async (options = {}) => {
      const outcome = await desk.write("a.xml", { ...OBDS_FILES, ...options });
      const problems = outcome.lacking.flatMap((notice) => notice.problems).join("; ");
      return { ...outcome, problems, messages: await messagesIn(outcome.text) };
    },
  };
}

/** Each value of an element, as `path=value`. */
export function leavesOf({ name, attributes, children, text }, above = "") {
  const path = above + name;
  return [
    ...Object.entries(attributes).map(([key, value]) => `${path}@${key}=${value}`),
    ...(children.length > 0 ? children.flatMap((child) => leavesOf(child, `${path}/`)) : [`${path}=${text}`]),
  ];
}

/** Each with its id, its type and its values, one a line. */
export async function messagesIn(xml) {
  const messages = [];
  const take = (element) =>
    messages.push({
      id: element.attributes.Meldung_ID,
      type: element.children.at(-1).name,
      values: element.children.flatMap((child) => leavesOf(child)).join("\n"),
    });
  if (xml) await parseXml([Buffer.from(xml)], new Map([["Meldung", take]]));
  return messages;
}

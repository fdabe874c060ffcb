import { Hono } from "hono";
import { pick } from "../../fields/values.js";
import { exactly } from "../../files/json-shape.js";
import { loadPath } from "../../store/paths.js";
import { loadPatient, type PatientFilter, patientIds } from "../../store/patient-list.js";
import { doubtfulSpellings, saveZeros, type Zeros, zerosAre } from "../../store/patient-numbers.js";
import type { Store } from "../../store/store.js";
import { refresh } from "../../store/summaries.js";
import { STANDING_WORDS } from "../../wording/decisions.js";
import type { PatientList, PatientRecord, PatientRow, ZerosQuestion } from "../api.js";
import { personOf, toPatientView } from "../patient-view.js";
import { COUNT, jsonBody, query, refuse, text } from "../requests.js";
import type { Workplace } from "../workplace.js";

const readList = query<PatientFilter & { offset: number; limit: number }>(
  exactly(
    {},
    {
      search: text(300),
      only: { enum: ["open", "asks", ...Object.keys(STANDING_WORDS)] },
      offset: { ...COUNT, default: 0 },
      limit: { ...COUNT, maximum: 200, default: 50 },
    },
  ),
);
const readId = query<{ id: string }>(exactly({ id: text(1000) }));
const readZeros = jsonBody<{ zeros: Zeros }>(exactly({ zeros: { enum: ["ignored", "significant"] } }));

export function patientRoutes({ store }: Workplace): Hono {
  const zeros = (): ZerosQuestion => {
    refresh(store);
    return { zeros: zerosAre(store), spellings: doubtfulSpellings(store) };
  };
  return new Hono()
    .get("/patients", (context) => {
      const { offset, limit, ...filter } = readList(context);
      const all = patientIds(store, filter);
      const rows = all.slice(offset, offset + limit).flatMap((one) => toRow(store, one));
      return context.json({ rows, total: all.length } satisfies PatientList);
    })
    .get("/patient", (context) => {
      const patient = loadPatient(store, readId(context).id);
      if (!patient) throw refuse(404, "Zu dieser Patientennummer gibt es keinen Brief.");
      const paths = Object.fromEntries(patient.tumors.map((tumor) => [tumor.tumorId, loadPath(store, patient, tumor)]));
      return context.json({ ...toPatientView(store, patient), paths } satisfies PatientRecord);
    })
    .get("/zeros", (context) => context.json(zeros()))
    .post("/zeros", async (context) => {
      saveZeros(store, (await readZeros(context)).zeros);
      return context.json(zeros());
    });
}

function toRow(store: Store, { id, open }: Pick<PatientRow, "id" | "open">): PatientRow[] {
  const patient = loadPatient(store, id);
  if (!patient) return [];
  const person = personOf(store, patient);
  const name = [person?.surname, person?.firstNames].filter(Boolean).join(", ") || null;
  const tumors = patient.tumors.map((tumor) => pick(tumor, ["values", "decided", "flags", "standing", "tumorId"]));
  return [{ id, name, open, letters: patient.cases.length, tumors }];
}

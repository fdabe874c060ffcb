// What the page and the server exchange. Routes are relative to the page's address, which holds the token.
import type { Action } from "../cases/actions.js";
import type { Case } from "../cases/case.js";
import type { CaseRow } from "../cases/case-row.js";
import type { KnownTumor, Patient, PatientTumor } from "../cases/patient.js";
import type { ExportReport } from "../export/request.js";
import type { FieldKey } from "../fields/values.js";
import type { CaseCounts } from "../store/case-list.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Line, Page } from "../text/reading.js";
import type { Span } from "../text/spans.js";

/** The body of every answer that is not 2xx. `error` is German; `detail` may add a technical cause in English. */
export interface Refusal {
  error: string;
  detail?: string;
  /** With 409: the case as it stands now. */
  current?: CaseView;
}

/** `POST api/settings` takes any of these. */
export interface Settings {
  /** Who signs the decisions until the server stops. Default: the system's user name. */
  reviewer: string;
  /** Regular expressions whose first group is the patient's number. */
  patientInPath: string;
  patientInText: string;
}

export interface ModelChoice {
  /** `rules` stands for no model. */
  id: string;
  name: string;
}

export interface Job {
  state: "idle" | "running" | "stopping";
  /** The id of the model that is or was last used. */
  model: string;
  /** Of the documents since it was last started. */
  done: number;
  failed: number;
  /** Documents still to be read. They outlast a restart. */
  waiting: number;
  secondsLeft: number | null;
  /** Why it stopped by itself. */
  problem: Refusal | null;
}

/**
 * `GET api/desk`. `POST api/job` with `{model, retry?}` starts or resumes reading, with `retry` the failed documents
 * too; `DELETE api/job` stops it, and `DELETE api/queue` discards what waits. Each answers with this.
 */
export interface Desk {
  database: string;
  settings: Settings;
  counts: CaseCounts;
  models: ModelChoice[];
  job: Job;
  maxUploadMb: number;
  warnings: string[];
}

/** `PUT api/uploads?name=Ordner/brief.pdf`, with the file as its body. A running job takes it up by itself. */
export interface Upload {
  /** Documents that now wait: a table has many, and clutter such as `Thumbs.db` none. */
  queued: number;
  forgotten: number;
  /** It is no format for letters. */
  skipped: boolean;
}

/** `GET api/runs` lists those that an export can take, the latest first. */
export interface Run {
  id: number;
  startedAt: string;
  /** The model's. */
  name: string;
}

/** `GET api/cases`, with the fields of `CaseFilter`, `offset` and `limit` as its query. */
export type { CaseList } from "../store/case-list.js";

/** `GET api/cases/ID`. `GET api/cases/ID/pages/N` gives a page of the original as PNG. */
export interface CaseView extends Case {
  /** Null where it could not be read. All evidence points into this text. */
  letter: { text: string; pages: Page[]; lines: Line[] } | null;
  /** The letter's own date first, then the others in text order. */
  dates: { value: PartialDate; isLetterDate: boolean; span: Span | null }[];
  /** By the tumor's id. */
  gaps: Record<number, FieldKey[]>;
  /** The title of each code that the case names. */
  titles: Record<string, string>;
}

/** `POST api/cases/ID/actions` answers with the `CaseView`, or with 409 if `revision` is outdated. */
export interface ActionRequest {
  revision: string;
  action: Action;
}

export const MOST_IN_BULK = 500;

/**
 * `POST api/bulk`, for at most so many cases. `close` is taken only on routine ones. The answer names the cases that it
 * changed, with their new revisions, so that it can be undone.
 */
export interface BulkRequest {
  cases: Pick<Case, "id" | "revision">[];
  action: Extract<Action, { kind: "close" | "undo" }>;
}

/**
 * `GET api/cases/ID/proposal?start=&end=` answers with the `TumorValues` that the rules read from a selection, for `add`.
 * `GET api/codes?q=` answers with `CodeEntry[]`.
 * `GET api/cases/ID/neighbours`, with a `CaseFilter` as its query, answers with `Neighbours`.
 */
export type { TumorValues } from "../fields/values.js";
export type { CodeEntry } from "../oncology/code-list.js";
export type { Neighbours } from "../store/case-list.js";

export interface PatientRow {
  id: string;
  letters: number;
  /** Letters that nobody has closed yet. */
  open: number;
  tumors: Pick<PatientTumor, "values" | "decided" | "flags" | "standing" | "tumorId">[];
}

/** `GET api/patients?search=&offset=&limit=`, by id. It searches as the work list does. `limit` is at most 200. */
export interface PatientList {
  rows: PatientRow[];
  total: number;
  /** All the tumors that have been imported as documented. */
  known: number;
}

/**
 * `GET api/patient?id=4711`, or 404. An id may hold any character, and so is no part of the path.
 * `GET api/cases/ID/patient` gives that case's patient, with a null `id` if it has none. The standing of a case's
 * tumor is that of the entry in `tumors` whose `sources` hold its id.
 */
export interface PatientView extends Pick<Patient, "id" | "tumors"> {
  cases: CaseRow[];
  /** All that the hospital has documented of this patient, whether a letter names it or not. */
  known: KnownTumor[];
  /** By `tumorId`. */
  gaps: Record<string, FieldKey[]>;
  /** The title of each code that is named. */
  titles: Record<string, string>;
}

/** `PUT api/known-tumors?name=tumoren.csv`, with the CSV or XLSX file as its body. Its messages are German. */
export type { KnownImport } from "../imports/known-tumors/import-known.js";

/**
 * `PUT api/exports` takes a `FormData`: `request`, an `ExportRequest` as JSON, and for `obds` the files `sender` and
 * `patients` (CSV or XLSX). Nothing counts as exported yet. Once the page has handed the file to the browser, or has
 * shown `withdrawn` where there is no file, it sends `POST api/exports/RECEIPT`, which answers with `{}`.
 */
export interface ExportAnswer extends ExportReport {
  /** Null where an oBDS file or annotations would be empty. */
  file: { name: string; type: string; base64: string } | null;
  receipt: string;
}

/** `GET api/exports/templates/sender` and `…/patients` give a CSV file with the header to fill in. */
export type Template = "sender" | "patients";

export type { ExportFormat, ExportReport, ExportRequest, Notice } from "../export/request.js";

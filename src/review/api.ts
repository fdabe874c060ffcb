// What the page and the server exchange. Routes are relative to the page's address, which holds the token.

import type { Action } from "../cases/actions.js";
import type { Case } from "../cases/case.js";
import type { CaseRow } from "../cases/case-row.js";
import type { PatientComorbidity } from "../cases/comorbidities.js";
import type { PathStep } from "../cases/path/path.js";
import type { KnownTumor, Patient, PatientTumor } from "../cases/patient.js";
import type { Identity } from "../cases/right-patient.js";
import type { PatientPatterns } from "../documents/patient-pattern.js";
import type { DueReport } from "../export/due.js";
import type { ExportReport } from "../export/request.js";
import type { FieldKey } from "../fields/values.js";
import type { CaseCounts } from "../store/case-list.js";
import type { Delivery } from "../store/deliveries.js";
import type { Step } from "../store/history.js";
import type { Import } from "../store/imports.js";
import type { Assignment } from "../store/letter-patients.js";
import type { Zeros } from "../store/patient-numbers.js";
import type { toldWithdrawals, Withdrawal } from "../store/withdrawals.js";
import type { PartialDate } from "../text/partial-date.js";
import type { Reading } from "../text/reading.js";
import type { Span } from "../text/spans.js";

/** The body of every answer that is not 2xx. `error` is German; `detail` may add a technical cause in English. */
export interface Refusal {
  error: string;
  detail?: string;
  /** With 409: the case as it stands now. */
  current?: CaseView;
  /** The same request is taken with `isFurther` or `evenOthers`. */
  canInsist?: true;
}

/** Each tab sends its own name, URI-encoded, in this header. `POST api/reviewer` with `{name}` sets that of new tabs. */
export const REVIEWER_HEADER = "X-Reviewer";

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
  /** Who signs where a request names nobody. */
  reviewer: string;
  counts: CaseCounts;
  models: ModelChoice[];
  job: Job;
  /** `GET api/skipped` lists these files, `POST` adds some, and `DELETE` empties the list. */
  skipped: number;
  maxUploadMb: number;
  warnings: string[];
}

/**
 * `PUT api/uploads?name=Ordner/brief.pdf`, with the file as its body. A running job takes it up by itself, and with
 * `more=true` waits for the next.
 */
export interface Upload {
  /** Documents that now wait: a table has many, and clutter such as `Thumbs.db` none. */
  queued: number;
  forgotten: number;
  /** Why it was not taken. */
  skipped: string | null;
}

export type { Skipped } from "../store/skipped.js";

/** `GET api/runs` lists those that an export can take, the latest first. */
export interface Run {
  id: number;
  startedAt: string;
  /** The model's. */
  name: string;
}

/** `GET api/cases`, with the fields of `CaseFilter`, `offset` and `limit` as its query. */
export type { CaseList } from "../store/case-list.js";

/** `GET api/cases/ID`. `…/pages/N` gives a page of the original as PNG, and `…/original` the file. */
export interface CaseView extends Case {
  /** Null where it could not be read. All evidence points into this text. */
  letter: Pick<Reading, "text" | "pages" | "lines" | "unreadPages"> | null;
  /** `pages`: a PDF or an image, even one that could not be read. Null for a row, or where nothing is stored. */
  original: "pages" | "file" | null;
  /** Its patient, with a null `id` if it has none. The history is that of this case alone. */
  among: PatientView;
  /** The letter's own date first, then the others in text order. */
  dates: { value: PartialDate; isLetterDate: boolean; span: Span | null }[];
  /** The title of each code that the case names. */
  titles: Record<string, string>;
}

/** `POST api/cases/ID/actions` answers with the `CaseView`, or with 409 if `revision` is outdated. */
export interface ActionRequest {
  revision: string;
  action: Action;
}

export const MOST_IN_BULK = 500;

/** `POST api/bulk` closes at most so many routine cases. It answers with `Undoing`, for those that it closed. */
export interface BulkRequest {
  cases: Pick<Case, "id" | "revision">[];
  restUnknown: boolean;
}

/** `POST api/undo` answers with `{undone}`: how many of the actions were still in force. */
export interface Undoing {
  actions: number[];
  evenOthers?: boolean;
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
  name: string | null;
  letters: number;
  /** Letters that nobody has closed yet, or that have a question. */
  open: number;
  tumors: Pick<PatientTumor, "values" | "decided" | "flags" | "standing" | "tumorId">[];
}

/** `GET api/patients`, with a `PatientFilter`, `offset` and `limit` (at most 200) as its query. */
export interface PatientList {
  rows: PatientRow[];
  total: number;
}

export interface PatientView extends Pick<Patient, "id" | "tumors" | "events" | "fields"> {
  cases: CaseRow[];
  comorbidities: PatientComorbidity[];
  /** By the master data, or else by the letters. */
  person: (Identity & { isFromMasterData: boolean }) | null;
  /** All that the hospital has documented of this patient, whether a letter names it or not. */
  known: KnownTumor[];
  history: Step[];
  /** By `tumorId`. */
  gaps: Record<string, FieldKey[]>;
  /** The title of each code that is named. */
  titles: Record<string, string>;
}

/** `GET api/patient?id=4711`, or 404. An id may hold any character, and so is no part of the path. */
export interface PatientRecord extends PatientView {
  /** By `tumorId`. */
  paths: Record<string, PathStep[]>;
}

/** `GET api/due` takes as long as an export. Only a report without a patient names its letters. */
export interface DueList {
  reports: DueReport[];
}

/** `GET` and `POST api/patterns`. Each pattern has one regular expression a line. */
export type Patterns = Required<PatientPatterns>;

/** `GET api/cases/ID/markings?number=4711`: each place of the number from which a rule for all letters follows. */
export interface Marking {
  where: "path" | "text";
  before: string;
  after: string;
  /** The stored ones with this rule. */
  patterns: Patterns;
}

/** `POST api/patterns/preview`, with `Patterns`. */
export interface PatternPreview {
  /** Letters whose patient would change, and those that keep theirs against the rules. At most `MOST_IN_BULK`. */
  rows: Assignment[];
  changed: number;
  kept: number;
  /** Letters that would have no patient. */
  without: number;
  /** Numbers that would join letters about different people. */
  mixed: string[];
}

/** `GET api/zeros`. `POST api/zeros` takes `{zeros}`. */
export interface ZerosQuestion {
  zeros: Zeros | null;
  /** Two numbers that make it a question. */
  spellings: [string, string] | null;
}

/**
 * `GET api/imports`. `PUT api/imports/tumors`, `…/patients` or `…/sender`, with `?name=` and a CSV or XLSX file as its
 * body (for tumors also an oBDS file), answers with a `KnownImport` in German. `DELETE api/imports/ID` takes one back. `GET api/templates/sender` and
 * `…/patients` give an XLSX file to fill in.
 */
export interface Imports extends Record<Import["kind"], number> {
  imports: Import[];
  sender: { senderId: string; reporterId: string } | null;
}

export type { KnownImport } from "../imports/known-tumors/import-known.js";

/** `POST api/exports`, with an `ExportRequest`. */
export interface ExportAnswer extends ExportReport {
  /** The number of its draft among the deliveries. Null where there is nothing to export. */
  draft: number | null;
}

/**
 * `GET api/deliveries`. `GET api/deliveries/ID/file` gives a file, `POST api/deliveries/ID/sent` makes a delivery of a
 * draft, `DELETE api/deliveries/ID` discards one, and `POST api/withdrawals/KEY/told` closes a withdrawal.
 */
export interface Deliveries {
  deliveries: Delivery[];
  withdrawals: Withdrawal[];
  told: ReturnType<typeof toldWithdrawals>;
}

export type { ExportFormat, ExportReport, ExportRequest, Notice } from "../export/request.js";

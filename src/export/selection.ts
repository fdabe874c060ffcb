import type { Case } from "../cases/case.js";
import type { Patient, PatientTumor } from "../cases/patient.js";
import type { CodeList } from "../oncology/code-list.js";
import { loadCodeList } from "../store/catalog.js";
import type { Entries } from "../store/deliveries.js";
import { type ExportedItem, exportedHash } from "../store/exported.js";
import { type NamedTumor, namedTumor } from "../store/patient-tumors.js";
import type { Store } from "../store/store.js";
import { openWithdrawals, type Withdrawal } from "../store/withdrawals.js";
import { compareWithDelivered, type Parts } from "./changes.js";
import { type Dates, fitToPeriod } from "./period.js";
import type { ExportReport, ExportRequest, Notice } from "./request.js";
import type { Scope } from "./scope.js";

/** A letter, a patient, a patient's tumor or an event: what is written as a whole when it is new or has changed. */
export interface Unit extends Pick<ExportedItem, "item" | "patient" | "code"> {
  letters: Pick<Case, "id" | "name">[];
}

export interface Content extends Parts {
  /** What it adds to the report's count. Default: 1. */
  count?: number;
}

const WITHDRAWN = "Wurde gesendet und gilt so nicht mehr (verworfen, zusammengeführt oder anders zugeordnet)";
const UNDATED = "Diagnosedatum fehlt; das kann in den Zeitraum gehören";

/** Decides what goes into one export, and keeps the account of it. */
export class Selection {
  readonly store: Store;
  readonly request: ExportRequest;
  readonly scope: Scope;
  readonly codes: CodeList;
  readonly kind: string;
  /** They count only once the file has been sent. */
  readonly entries: Entries = { items: [], tumors: [], withdrawn: [], drawnOn: [] };
  /** The confirmed ones among the tumors, whose ids even a trial keeps. */
  readonly confirmed: NamedTumor[] = [];
  /** Unchanged items that have an old hash, with their new one. */
  readonly rehashed: ExportedItem[] = [];
  readonly report: ExportReport = {
    written: 0,
    lacking: [],
    withdrawn: [],
    leftOut: {
      outsidePeriod: 0,
      withoutDate: 0,
      unchanged: 0,
      unconfirmed: 0,
      notReportable: 0,
      notOwn: 0,
      documented: 0,
    },
  };
  readonly #named = new Set<number | undefined>();

  constructor(store: Store, request: ExportRequest, scope: Scope) {
    this.store = store;
    this.request = request;
    this.scope = scope;
    this.codes = loadCodeList(store);
    this.kind = request.by === "patient" ? `${request.format} by patient` : request.format;
  }

  get hasEntries(): boolean {
    return this.entries.items.length + this.entries.withdrawn.length > 0;
  }

  /** Also counts what is left out. What has no date of diagnosis may belong to any period, and so is listed for each. */
  isInPeriod(dates: Dates, about: Omit<Unit, "item">): boolean {
    const fit = fitToPeriod(dates, this.request);
    if (fit !== "inside") this.report.leftOut[fit]++;
    if (fit === "withoutDate" && this.request.dateOf !== "decided") this.lacks(about, [UNDATED]);
    return fit === "inside";
  }

  lacks(about: Omit<Unit, "item">, problems: string[]): void {
    this.report.lacking.push(toNotice(about, problems));
  }

  /** Whether to write it. */
  takes({ item, letters, patient, code }: Unit, { count = 1, ...parts }: Content): boolean {
    const { hashes, isSame, isOld } = compareWithDelivered(parts, exportedHash(this.store, this.kind, item));
    const entry = { item, hash: JSON.stringify(hashes), documents: letters.map(({ id }) => id), patient, code };
    if (isOld && isSame) this.rehashed.push(entry);
    if (this.request.changed && isSame) {
      this.report.leftOut.unchanged += count;
      return false;
    }
    this.report.written += count;
    this.entries.items.push(entry);
    return true;
  }

  /** Notes that the file gives this tumor's id. */
  names(patient: Patient, tumor: PatientTumor): void {
    const first = tumor.sources[0]?.tumor.id;
    if (this.#named.has(first)) return;
    this.#named.add(first);
    const named = namedTumor(patient, tumor);
    this.entries.tumors.push(named);
    if (tumor.decided) this.confirmed.push(named);
  }

  /** Lists what has been delivered and no longer stands. An export of some letters does not speak of the others. */
  withdrawals(): Withdrawal[] {
    const open = this.scope.isWhole ? openWithdrawals(this.store, this.kind) : [];
    this.report.withdrawn = open.map((one) => ({
      ...toNotice(one, [one.event ? `${one.event}: ${WITHDRAWN}` : WITHDRAWN]),
      key: one.key,
    }));
    return open;
  }
}

export function toNotice({ letters, patient, code }: Omit<Unit, "item">, problems: string[]): Notice {
  return { cases: letters.map(({ id }) => id), documents: letters.map(({ name }) => name), patient, code, problems };
}

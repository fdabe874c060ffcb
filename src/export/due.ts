// What the registry is still owed.
import { addMonths } from "date-fns/addMonths";
import { parseISO } from "date-fns/parseISO";
import { UsageError } from "../errors.js";
import type { EventKind } from "../fields/events/event.js";
import { loadCodeList } from "../store/catalog.js";
import { exportedHash } from "../store/exported.js";
import { openStore, type StoreOptions, withStore } from "../store/open.js";
import { allPatients } from "../store/patient-list.js";
import type { Store } from "../store/store.js";
import type { PartialDate } from "../text/partial-date.js";
import { compareWithDelivered } from "./changes.js";
import { candidatesOf } from "./obds/candidates.js";
import type { Candidate, Reporting } from "./obds/report.js";
import { type GivenTables, masterDataOf, readTables, storedSender } from "./obds/statements.js";
import { localDay } from "./period.js";
import type { Notice } from "./request.js";
import { toNotice } from "./selection.js";

/** A message that has not been delivered as it now stands. Without `problems`, the next export writes it. */
export interface DueReport extends Notice {
  kind: "diagnosis" | EventKind;
  /** The message in German, such as `Systemtherapie (Ende)`. */
  label: string;
  tumorId: string | null;
  /** Null for a diagnosis. */
  eventId: string | null;
  date: PartialDate | null;
  /** A day. Null without a date. */
  deadline: string | null;
  isOverdue: boolean;
  /** It has been delivered, and has changed since. */
  isChanged: boolean;
}

export interface DueOptions {
  /** The months from an event to its deadline. Default: 2. */
  months?: number;
}

const UNCONFIRMED = "Noch nicht bestätigt";

/** `sender` and `patients` are the paths of the two tables, as for an export. */
export async function listDue(
  options: StoreOptions & DueOptions & { sender?: string; patients?: string } = {},
): Promise<DueReport[]> {
  const tables = await readTables(options);
  return withStore(options, (store) => dueReports(store, options, tables), openStore);
}

/** The earliest deadline comes first, and those without one last. It merges every patient, as an export does. */
export function dueReports(store: Store, { months = 2 }: DueOptions = {}, tables: GivenTables = {}): DueReport[] {
  if (!Number.isInteger(months) || months < 0 || months > 120)
    throw new UsageError("--months takes a whole number from 0 to 120.");
  const reporting: Reporting = {
    sender: tables.sender ?? storedSender(store) ?? {},
    masterOf: masterDataOf(store, tables),
    isTerminal: loadCodeList(store).isTerminal,
    delivered: (item) => exportedHash(store, "obds", item),
  };
  const today = localDay(new Date());
  const due: DueReport[] = [];
  for (const patient of allPatients(store, { masterOf: reporting.masterOf })) {
    for (const candidate of candidatesOf(patient, reporting)) {
      const { kind, label, tumor, eventId, date, unit, leftOut, problems } = candidate;
      const delivered = reporting.delivered(unit.item);
      if (!isDue(candidate, delivered)) continue;
      // A month or a year counts from its first day, so that the deadline is never too late.
      const deadline = date && localDay(addMonths(parseISO(date), months));
      due.push({
        ...{ kind, label, tumorId: tumor?.tumorId ?? null, eventId, date, deadline },
        ...{ isOverdue: deadline !== null && deadline < today, isChanged: delivered !== undefined },
        ...toNotice(unit, leftOut ? [UNCONFIRMED, ...problems] : problems),
      });
    }
  }
  const order = ({ deadline }: DueReport): string => deadline ?? "9";
  return due.sort((a, b) => order(a).localeCompare(order(b)));
}

function isDue({ leftOut, draft }: Candidate, delivered: string | undefined): boolean {
  if (leftOut && leftOut !== "unconfirmed") return false;
  return !draft || delivered === undefined || !compareWithDelivered(draft.content, delivered).isSame;
}

import { type About, type Case, type Dismissal, raisesSuspicion } from "../cases/case.js";
import { type CaseTumor, toCaseTumor } from "../cases/case-tumor.js";
import { inNewVersion } from "../cases/comorbidities.js";
import type { Signature } from "../cases/decision.js";
import { toEventMentions } from "../cases/events/mention.js";
import { changeBetween, outdatedBy } from "../cases/versions.js";
import type { Tumor } from "../fields/tumor.js";
import { pick } from "../fields/values.js";
import { comorbidityDecisionsOn } from "./comorbidity-decisions.js";
import { decisionsOn } from "./decisions.js";
import { shownName } from "./documents.js";
import { eventDecisionsOn } from "./event-decisions.js";
import { caseFields } from "./own-fields.js";
import { type ResultRow, toOutcome } from "./results.js";
import type { Store } from "./store.js";

interface CaseResult extends ResultRow, Pick<Case, "name" | "source" | "run" | "document"> {
  contentId: number | null;
  format: string | null;
  about: string | null;
}

export interface StoredVersion {
  id: number;
  contentId: number;
  formerId: number | null;
  lastAction: number;
  at: string;
  isCancelled: number;
}

export function lastVersion(store: Store, id: number): StoredVersion | undefined {
  return store.get(
    `SELECT id, content_id AS contentId, former_content_id AS formerId, last_action AS lastAction, added_at AS at,
       is_cancelled AS isCancelled
     FROM versions WHERE case_id = ? ORDER BY id DESC`,
    id,
  );
}

/**
 * The result of this run, or else of the latest run of `extract` that could read the letter, if possible of the given
 * version. The study's method is an experiment, so its result counts only where there is no other.
 */
export function resultOf(store: Store, id: number, contentId: number | null, run?: number): CaseResult | undefined {
  return store.get(
    `SELECT results.*, name, run_id AS run, document_id AS document, content_id AS contentId, format, about
     FROM results JOIN runs ON runs.id = run_id JOIN documents ON documents.id = document_id
       JOIN sources ON sources.id = source_id LEFT JOIN contents ON contents.id = content_id
     WHERE results.case_id = ? AND coalesce(run_id = ?, command = 'extract')
     ORDER BY content_id IS ? DESC, status = 'failed', provenance ->> 'method' = 'paper', run_id DESC, results.id`,
    id,
    run ?? null,
    contentId,
  );
}

type StoredAction = Signature &
  Record<"id" | "run" | "isUndone", number> & { kind: string; detail: string | null; note: Dismissal | null };

/** What the machine had read in a cancelled letter no longer counts. What people have decided does, until they answer. */
const CANCELLED: Case["outcome"] = {
  status: "done",
  error: null,
  needsReview: true,
  warnings: ["cancelled"],
  tumors: [],
  events: [],
  setAside: [],
};

const NOTHING_ABOUT: About = { person: null, date: null, cautions: [] };

/**
 * A letter by itself, without what its patient's other letters add. Undefined if it has no result. `ownOnly` leaves out
 * what was decided on other letters.
 */
export function loadCase(store: Store, id: number, run?: number, { ownOnly = false } = {}): Case | undefined {
  const own = store.get<
    Pick<Case, "addedAt" | "contentHash" | "patient" | "patientFrom"> & { contentId: number | null }
  >(
    `SELECT added_at AS addedAt, sha256 AS contentHash, content_id AS contentId, who.patient, who.origin AS patientFrom
     FROM documents JOIN document_patients who ON who.document_id = documents.id
       LEFT JOIN contents ON contents.id = content_id WHERE documents.id = ?`,
    id,
  );
  const version = lastVersion(store, id);
  const row = own && resultOf(store, id, version?.contentId ?? own.contentId, run);
  if (!own || !row) return undefined;
  const outcome = version?.isCancelled && row.contentId === version.contentId ? CANCELLED : toOutcome(store, row);
  const actions = store.all<StoredAction>(
    `SELECT id, kind, detail, note, run_id AS run, acted_by AS by, acted_at AS at, undone_at IS NOT NULL AS isUndone
     FROM actions WHERE document_id = ? ORDER BY id`,
    id,
  );
  const inForce = actions.filter(({ isUndone, kind }) => !isUndone && kind !== "part");
  const decisions = decisionsOn(store, id, own.patient, ownOnly);
  const found = findingsOf(store, row.id, outcome.tumors);
  const tumors = [...new Set([...found.keys(), ...decisions.keys()])]
    .map((mention) => toCaseTumor(mention, found.get(mention) ?? null, decisions.get(mention) ?? []))
    .filter(({ machine, decision }) => machine || decision);
  const closing = inForce.findLast(({ kind }) => kind === "close");
  const isNewVersion = version && row.contentId === version.contentId;
  const replaced = isNewVersion ? compare(store, id, version, tumors) : null;
  const versionAfter = isNewVersion ? version.lastAction : 0;
  const isChecked = closing && closing.id > versionAfter;
  const isClosed =
    isChecked && tumors.every(({ decision }) => decision) && !hasMoreToCheck(store, id, closing, row, outcome);
  const last = inForce.at(-1);
  return {
    ...{ id, outcome, tumors, contradicts: [], ...(JSON.parse(row.about ?? "null") ?? NOTHING_ABOUT) },
    ...pick(own, ["addedAt", "contentHash", "patient", "patientFrom"]),
    ...pick(row, ["name", "source", "run", "document"]),
    file: shownName(row),
    events: toEventMentions(outcome.events, [...found.keys()], eventDecisionsOn(store, id, own.patient)),
    comorbidityDecisions: comorbidityDecisionsOn(store, id, own.patient).map((one) =>
      one.action > versionAfter ? one : inNewVersion(one, outcome.comorbidities),
    ),
    fields: caseFields(store, {
      ...{ id, patient: own.patient, tumors, run, versionAfter },
      contentId: outcome === CANCELLED ? null : row.contentId,
    }),
    isVouched: inForce.some(({ kind, detail }) => kind === "vouch" && detail === own.patient),
    closed: isClosed ? pick(closing, ["by", "at"]) : null,
    dismissal: isClosed ? closing.note : null,
    replaced:
      replaced && !isChecked
        ? { ...replaced, canPart: !version?.isCancelled && (last?.id ?? 0) <= (version?.lastAction ?? 0) }
        : null,
    lastAction: last ? pick(last, ["id", "by", "at"]) : null,
    revision: [Date.parse(own.addedAt), row.id, row.status, version?.id, actions.length, inForce.length].join("."),
  } satisfies Case;
}

/** By the mention's id, in the result's order. */
function findingsOf(store: Store, result: number, tumors: Tumor[]): Map<number, Tumor | undefined> {
  const ids = store.column<number>("SELECT tumor_id FROM findings WHERE result_id = ? ORDER BY position", result);
  return new Map(ids.map((mention, position) => [mention, tumors[position]]));
}

/** Also notes on each tumor the decisions that the version has outdated. */
function compare(
  store: Store,
  id: number,
  { formerId, lastAction, at }: StoredVersion,
  tumors: CaseTumor[],
): Omit<NonNullable<Case["replaced"]>, "canPart"> {
  const former = resultOf(store, id, formerId);
  const before = former ? findingsOf(store, former.id, toOutcome(store, former).tumors) : new Map();
  const changes = [...new Set([...tumors.map((tumor) => tumor.id), ...before.keys()])].flatMap((mention) => {
    const tumor = tumors.find((one) => one.id === mention);
    const change = changeBetween(before.get(mention), tumor?.machine);
    if (tumor) tumor.outdated = outdatedBy(change, tumor, lastAction);
    return change ?? [];
  });
  return { at, changes, wasUnread: former?.status === "failed" };
}

function hasMoreToCheck(
  store: Store,
  id: number,
  closing: StoredAction,
  row: CaseResult,
  outcome: Case["outcome"],
): boolean {
  // Nobody has seen the text of a letter that was closed while it could not be read.
  if (closing.detail === "failed") return row.status !== "failed";
  const seen = closing.run === row.run ? undefined : resultOf(store, id, row.contentId, closing.run);
  return seen !== undefined && outcome !== CANCELLED && raisesSuspicion(outcome, toOutcome(store, seen));
}

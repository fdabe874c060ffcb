import { describeDefect, TumordokuError } from "../errors.js";
import { listBackups, listDamaged, removeDatabase, removeUnfinished } from "./backup-folder.js";
import { fingerprintOf, rowFingerprint } from "./documents.js";
import { isNews, latestMarks, type Marks, markForgotten, storedMarks } from "./forgotten.js";
import { withStore } from "./open.js";
import {
  eraseTraces,
  listDocuments,
  listPatients,
  patientFingerprint,
  type Reach,
  removeFromStore,
  type StoredDocument,
} from "./removal.js";
import type { Store } from "./store.js";
import { isFault } from "./store-error.js";

/** Applies to a copy of the database each `forget` and `--readmit` that it has missed. */
export function forgetAgain(copy: Store, marks: Marks): Reach {
  const reach = copy.transaction(() => {
    const own = latestMarks(storedMarks(copy));
    const missed = latestMarks([...marks.values()].filter((mark) => isNews(mark, own)));
    const forgottenAt = (fingerprint: string | null): string | undefined => {
      const mark = missed.get(fingerprint ?? "");
      return mark?.kind === "forgotten" ? mark.at : undefined;
    };
    const barsOf = (document: StoredDocument): (string | null)[] => [
      fingerprintOf(document),
      rowFingerprint(document, document.patient !== null),
    ];
    const all = listDocuments(copy);
    const documents = all.filter((one) => barsOf(one).some((bar) => one.addedAt <= (forgottenAt(bar) ?? "")));
    const patients = listPatients(copy).flatMap((id) =>
      [true, false].flatMap((isWhole) => {
        const upTo = forgottenAt(patientFingerprint(id, isWhole));
        return upTo ? [{ id, isWhole, upTo }] : [];
      }),
    );
    const isSpared = (one: StoredDocument): boolean => marks.get(fingerprintOf(one))?.kind === "readmitted";
    const removed = removeFromStore(copy, { all, documents, patients, isSpared });

    // A document that was stored after its mark has been let in again, and must not be barred.
    const gone = new Set(removed.documents);
    const kept = new Set(all.filter((one) => !gone.has(one)).flatMap(barsOf));
    for (const { fingerprint, at, kind } of missed.values()) {
      if (kind === "readmitted") copy.run("DELETE FROM forgotten WHERE fingerprint = ?", fingerprint);
      else if (!kept.has(fingerprint)) markForgotten(copy, fingerprint, at, true);
    }
    return removed;
  });
  eraseTraces(copy);
  return reach;
}

export interface CleanedBackups {
  /** How many of the backups beside the database are now free of what was forgotten. */
  backups: number;
  /** Damaged copies there, which cannot be cleaned and so were deleted. */
  deletedBackups: string[];
}

export function cleanBackups(db: string, marks: Marks): CleanedBackups {
  const cleaned: CleanedBackups = { backups: 0, deletedBackups: [] };
  const failures: string[] = [];
  const attempt = (name: string, action: () => void): void => {
    try {
      action();
    } catch (error) {
      failures.push(`${name}: ${error instanceof TumordokuError ? error.message : describeDefect(error)}`);
    }
  };
  // This comes first, since a backup that is under way may have begun before the removal.
  attempt("Today's unfinished backup", () => removeUnfinished(db));
  const damaged = listDamaged(db);
  for (const { file } of listBackups({ db })) {
    attempt(file, () => {
      try {
        withStore({ db: file }, (copy) => forgetAgain(copy, marks));
        cleaned.backups++;
      } catch (error) {
        if (!isFault(error, "damaged")) throw error;
        damaged.push(file);
      }
    });
  }
  for (const file of damaged) {
    attempt(file, () => {
      removeDatabase(file);
      cleaned.deletedBackups.push(file);
    });
  }
  if (failures.length === 0) return cleaned;
  const lead = `It is removed from ${db}, but not from these backups. Delete them, or mend the cause and forget again.`;
  throw new TumordokuError([lead, ...failures].join("\n"));
}

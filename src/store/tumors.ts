import type { Tumor } from "../fields/tumor.js";
import { fold } from "../text/spelling.js";
import type { Store } from "./store.js";

interface TumorKey {
  wording: string;
  icd10: string | null;
  side: string | null;
}

const sameCode = (a: TumorKey, b: TumorKey): boolean => a.icd10 !== null && a.icd10 === b.icd10;
const sameWording = (a: TumorKey, b: TumorKey): boolean =>
  a.wording.includes(b.wording) || b.wording.includes(a.wording);
const sidesAgree = (a: TumorKey, b: TumorKey): boolean => a.side === null || b.side === null || a.side === b.side;

type Known = TumorKey & { id: number; isRejected: number };

/** From the surest sign that two findings are one tumor to the weakest. */
const SIGNS: ((a: TumorKey, b: Known) => boolean)[] = [
  (a, b) => sameCode(a, b) && a.side === b.side && sameWording(a, b),
  (a, b) => sameCode(a, b) && a.side === b.side,
  (a, b) => a.wording === b.wording && sidesAgree(a, b),
  (a, b) => sameCode(a, b) && sidesAgree(a, b),
  // Too weak to pass on a rejection: a rejected "Karzinom" would hide a "Prostatakarzinom".
  (a, b) => sameWording(a, b) && sidesAgree(a, b) && !b.isRejected,
];

/** In a new version of a letter, the side may be just what was corrected. */
const IN_NEW_VERSION = (a: TumorKey, b: Known): boolean => sameCode(a, b) && !b.isRejected;

/** The lasting id of each of a case's tumors: that of an earlier run's finding, or else a new one. */
export function identifyTumors(store: Store, documentId: number, tumors: Tumor[], isExperiment = false): number[] {
  if (tumors.length === 0) return [];
  const known = store.all<Known>(
    `SELECT id, wording, icd10, side, 'rejected' IS (SELECT value ->> '$' FROM decisions JOIN actions ON actions.id = action_id
       WHERE tumor_id = tumors.id AND field = 'verdict' AND undone_at IS NULL ORDER BY action_id DESC) AS isRejected
     FROM tumors WHERE document_id = ? ORDER BY id`,
    documentId,
  );
  const found = tumors.map(({ evidence, label, icd10, side }): TumorKey & { id?: number } => ({
    wording: fold(evidence.diagnosis?.text ?? label),
    icd10,
    side,
  }));
  const hasVersions = known.length > 0 && store.get("SELECT 1 FROM versions WHERE case_id = ?", documentId);
  for (const sign of hasVersions ? [...SIGNS, IN_NEW_VERSION] : SIGNS) {
    for (const key of found) {
      key.id ??= known.find((other) => sign(key, other) && !found.some(({ id }) => id === other.id))?.id;
    }
  }
  return found.map(({ id, wording, icd10, side }) => {
    if (id === undefined) return saveTumor(store, documentId, { wording, icd10, side });
    const sql = "UPDATE tumors SET wording = ?, icd10 = coalesce(?, icd10), side = coalesce(?, side) WHERE id = ?";
    if (!isExperiment) store.run(sql, wording, icd10, side, id);
    return id;
  });
}

export function saveTumor(store: Store, documentId: number, { wording, icd10, side }: TumorKey): number {
  return store.insert("tumors", { document_id: documentId, wording, icd10, side });
}

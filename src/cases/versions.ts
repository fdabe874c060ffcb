// A file that is overwritten holds either a corrected version of its letter or another letter.
import { contradictions } from "../documents/person.js";
import { machineValues, type Tumor } from "../fields/tumor.js";
import { FIELD_KEYS, type FieldKey, fieldOf, type TumorValues } from "../fields/values.js";
import { areCompatible } from "../text/partial-date.js";
import { fold } from "../text/spelling.js";
import type { About } from "./case.js";
import type { CaseTumor } from "./case-tumor.js";

export interface Version extends About {
  text: string;
  patient: string | null;
  /** The ICD-10 categories of its tumors. */
  categories: (string | null)[];
}

/** The share of words that two versions of a letter have in common. */
const LEAST_SHARED = 0.7;
/** In characters. Two letters may begin with the same few by chance. */
const LEAST_BEGINNING = 20;

/** When in doubt it is another letter, since a version hides the one before it. */
export function isVersionOf(former: Version, next: Version): boolean {
  const [a, b] = [former.person, next.person];
  if (former.patient !== null && next.patient !== null && former.patient !== next.patient) return false;
  if ((a && b && contradictions(a, b).length > 0) || !areCompatible(former.date ?? "", next.date ?? "")) return false;
  // A file that was read while it was still being written. Its last character may have been cut in two.
  if (former.text.length >= LEAST_BEGINNING && next.text.startsWith(former.text.slice(0, -1))) return true;
  const isSamePerson = (former.patient !== null && next.patient !== null) || Boolean(a?.birthDate && b?.birthDate);
  if (!isSamePerson && !former.categories.every((category) => next.categories.includes(category))) return false;
  const [before, after] = [wordsOf(former.text), wordsOf(next.text)];
  const shared = [...before].filter((word) => after.has(word)).length;
  const most = Math.max(before.size, after.size);
  return shared >= LEAST_SHARED * most || (shared > 0 && most - shared === 1);
}

function wordsOf(text: string): Set<string> {
  return new Set(fold(text).match(/[\p{L}\d]+/gu));
}

/** A tumor that two versions of a letter state differently. Null where a version does not name it. */
export interface Change {
  before: TumorValues | null;
  after: TumorValues | null;
  fields: FieldKey[];
}

const COMPARED = FIELD_KEYS.filter((key) => key !== "label" && fieldOf(key).find);

export function changeBetween(former: Tumor | undefined | null, now: Tumor | undefined | null): Change | null {
  const [before, after] = [former ? machineValues(former) : null, now ? machineValues(now) : null];
  const fields = before && after ? COMPARED.filter((key) => before[key] !== after[key]) : [];
  return fields.length > 0 || !before !== !after ? { before, after, fields } : null;
}

/** A decision stands through a new version, but staff are asked. `lastAction` is the last that saw the former one. */
export function outdatedBy(change: Change | null, mention: CaseTumor, lastAction: number): CaseTumor["outdated"] {
  if (!change) return [];
  if (!change.after) return mention.decision && mention.decision.action <= lastAction ? "all" : [];
  return change.fields.filter((key) => {
    const decided = mention.decided[key];
    return decided && decided.action <= lastAction && decided.value !== change.after?.[key];
  });
}

// Whose a letter is, where no table and no person has said so.
import { aboutLetter } from "../cases/about.js";
import type { About } from "../cases/case.js";
import { type PatientFinder, type PatientPatterns, patientFinder } from "../documents/patient-pattern.js";
import type { Outcome } from "../fields/result.js";
import type { Reading } from "../text/reading.js";
import { readingOf, shownName } from "./documents.js";
import { partCopy } from "./placing.js";
import { type ResultRow, toOutcome } from "./results.js";
import { loadSetting, saveSetting } from "./settings.js";
import type { Store } from "./store.js";

export interface PatientRule {
  find: PatientFinder | undefined;
  /** It is from the command line. What it finds stays when the stored patterns are applied again. */
  isByFlag: boolean;
}

export function storedPatterns(store: Store): Required<PatientPatterns> {
  return {
    patientInPath: loadSetting(store, "patientInPath") ?? "",
    patientInText: loadSetting(store, "patientInText") ?? "",
  };
}

/** The patterns of the command line, or else those that staff have set. */
export function patientRule(store: Store, { patientInPath, patientInText }: PatientPatterns = {}): PatientRule {
  const isByFlag = Boolean(patientInPath || patientInText);
  return { find: patientFinder(isByFlag ? { patientInPath, patientInText } : storedPatterns(store)), isByFlag };
}

/** Where no pattern matches, the usual labels count. Null also where the matches name different patients. */
export function findPatient(
  { find }: PatientRule,
  path: string,
  reading: Reading | undefined,
  labelled: string[],
): string | null {
  const marked = find?.(path, reading) ?? [];
  const [only = null, ...others] = marked.length > 0 ? marked : labelled;
  return others.length === 0 ? only : null;
}

interface Letter {
  id: number;
  path: string;
  found: string | null;
  isByFlag: number;
  /** A patient was found, and then a person has worked on it or it has been delivered. */
  isSettled: number;
  about: string | null;
}

const LETTER = `documents.id, path, found_patient AS found, is_found_by_flag AS isByFlag, about,
  CASE WHEN found_patient NOT NULL THEN EXISTS (SELECT 1 FROM actions WHERE document_id = documents.case_id AND undone_at IS NULL)
    OR EXISTS (SELECT 1 FROM event_decisions WHERE document_id = documents.case_id)
    OR EXISTS (SELECT 1 FROM comorbidity_decisions WHERE document_id = documents.case_id)
    OR EXISTS (SELECT 1 FROM exported WHERE document_id = documents.case_id)
    OR EXISTS (SELECT 1 FROM tumors JOIN decisions ON tumor_id = tumors.id JOIN actions ON actions.id = action_id
               WHERE tumors.document_id = documents.case_id AND undone_at IS NULL) ELSE 0 END AS isSettled`;

function patientBy(rule: PatientRule, letter: Letter, reading: Reading | undefined, about: About): string | null {
  const stays = letter.found !== null && (letter.isSettled || (letter.isByFlag && !rule.isByFlag));
  return stays ? letter.found : findPatient(rule, letter.path, reading, about.person?.numbers ?? []);
}

/** Notes what a letter that has just been read says about its patient, and gives the number. A failure takes nothing away. */
export function identifyLetter(
  store: Store,
  id: number,
  rule: PatientRule,
  { reading, outcome, about: known }: { reading: Reading | undefined; outcome: Outcome; about?: About | undefined },
  isExperiment = false,
): string | null {
  const sql = `SELECT ${LETTER} FROM documents JOIN sources ON sources.id = source_id WHERE documents.id = ?`;
  const letter = store.get<Letter>(sql, id) as Letter;
  if (letter.found !== null && letter.about !== null && !reading) return letter.found;
  const stored: About | null = JSON.parse(letter.about ?? "null");
  const about =
    stored?.person && (isExperiment || outcome.status === "failed") ? stored : (known ?? aboutLetter(reading, outcome));
  const found = patientBy(rule, letter, reading, about);
  const json = JSON.stringify(about);
  if (letter.about !== json) store.run("UPDATE documents SET about = ? WHERE id = ?", json, id);
  if (found !== letter.found) saveFound(store, id, found, rule);
  return found;
}

function saveFound(store: Store, id: number, found: string | null, { isByFlag }: PatientRule): void {
  store.run("UPDATE documents SET found_patient = ?, is_found_by_flag = ? WHERE id = ?", found, Number(isByFlag), id);
  partCopy(store, id);
}

type ReadLetter = Letter & ResultRow & Parameters<typeof shownName>[0] & Record<"documentId" | "run", number>;

/** Each with its latest result. */
function readLetters(store: Store, where: string): ReadLetter[] {
  return store.all(
    `SELECT ${LETTER}, results.*, documents.id AS documentId, run_id AS run, name, format
     FROM documents JOIN sources ON sources.id = source_id LEFT JOIN contents ON contents.id = content_id
       JOIN results ON results.id = (SELECT id FROM results WHERE document_id = documents.id ORDER BY reading_id IS NULL, id DESC)
     WHERE documents.case_id NOT NULL AND ${where} ORDER BY documents.id`,
  );
}

/** Looks at the letters that an earlier release has read. */
export function identifyOldLetters(store: Store): void {
  if (!store.get("SELECT 1 FROM documents WHERE about IS NULL AND case_id NOT NULL")) return;
  const rule = patientRule(store);
  store.inBatches(readLetters(store, "about IS NULL"), (letter) => {
    const reading = readingOf(store, letter.documentId, letter.run);
    identifyLetter(store, letter.documentId, rule, { reading, outcome: toOutcome(store, letter) });
  });
}

/** What patterns would make of one letter that has been read. */
export interface Assignment {
  document: number;
  file: string;
  before: string | null;
  after: string | null;
  /** The patterns find another patient or none, but the letter has been worked on and keeps its own. */
  isKept: boolean;
  person: About["person"];
}

/** For every letter whose patient is not from a table or a person. */
export function previewPatterns(store: Store, patterns: PatientPatterns): Assignment[] {
  identifyOldLetters(store);
  const rule = { find: patientFinder(patterns), isByFlag: false };
  const isOpen = `documents.patient IS NULL
    AND (SELECT origin FROM document_patients WHERE document_id = documents.case_id) IS NOT 'reviewer'`;
  return readLetters(store, isOpen).map((letter) => {
    const about: About = JSON.parse(letter.about ?? "{}");
    const reading = patterns.patientInText ? readingOf(store, letter.documentId, letter.run) : undefined;
    const found = findPatient(rule, letter.path, reading, about.person?.numbers ?? []);
    const isKept =
      letter.found !== null &&
      found !== letter.found &&
      Boolean(letter.isSettled || (letter.isByFlag && found === null));
    return {
      ...{
        document: letter.documentId,
        file: shownName(letter),
        before: letter.found,
        after: isKept ? letter.found : found,
        isKept,
      },
      person: about.person ?? null,
    };
  });
}

/** Stores the patterns, for the command line too, and applies them to the letters that have been read. */
export function savePatterns(store: Store, patterns: Required<PatientPatterns>): void {
  store.transaction(() => {
    for (const [name, pattern] of Object.entries(patterns)) saveSetting(store, name, pattern);
    const rule = patientRule(store);
    for (const { document, before, after } of previewPatterns(store, patterns)) {
      if (before !== after) saveFound(store, document, after, rule);
    }
  });
}

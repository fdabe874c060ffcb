import { FORMAT_8 } from "./migration-8.js";
import { COMORBIDITIES } from "./migration-comorbidities.js";
import { OWN_FIELDS } from "./migration-own-fields.js";

/**
 * Migration n is entry n - 1, and `PRAGMA user_version` counts those applied. An entry that has been released is
 * never changed: add a new one.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL,             -- absolute
    name TEXT NOT NULL,             -- the result's id
    occurrence INTEGER NOT NULL,    -- tells apart the rows of a table that share an id
    UNIQUE (path, name, occurrence)
  ) STRICT;

  CREATE TABLE contents (
    id INTEGER PRIMARY KEY,
    sha256 TEXT NOT NULL,
    format TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (sha256, format)
  ) STRICT;

  -- What a source held at one time. A file that is overwritten becomes a second document.
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    content_id INTEGER REFERENCES contents ON DELETE CASCADE,  -- null: the source could not be opened
    patient TEXT,
    added_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX documents_by_source ON documents (source_id, content_id);
  CREATE INDEX documents_by_content ON documents (content_id);

  CREATE TABLE readings (
    id INTEGER PRIMARY KEY,
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    reader TEXT NOT NULL,
    text TEXT NOT NULL,
    layout TEXT NOT NULL,           -- JSON: pages, lines with boxes, sections, unread pages
    UNIQUE (content_id, reader)
  ) STRICT;

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,              -- equal for the same command
    recipe TEXT NOT NULL,           -- equal where the same reading gives the same result
    command TEXT NOT NULL,
    inputs TEXT NOT NULL,           -- JSON
    provenance TEXT NOT NULL,       -- JSON
    fresh INTEGER NOT NULL,
    started_at TEXT NOT NULL,
    finished_at TEXT
  ) STRICT;

  CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    reading_id INTEGER REFERENCES readings ON DELETE CASCADE,
    source TEXT NOT NULL,           -- the path as the user gave it
    status TEXT NOT NULL CHECK (status IN ('done', 'partial', 'failed')),
    error TEXT,
    needs_review INTEGER NOT NULL,
    warnings TEXT NOT NULL,         -- JSON
    set_aside TEXT NOT NULL,        -- JSON
    annotation TEXT,                -- JSON, in an evaluation
    seconds REAL NOT NULL,
    UNIQUE (run_id, document_id)
  ) STRICT;
  CREATE INDEX results_by_document ON results (document_id);
  CREATE INDEX results_by_reading ON results (reading_id);

  -- A tumor's identity, which outlives runs and readings. The other columns recognise it in a later run.
  CREATE TABLE tumors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    wording TEXT NOT NULL,
    icd10 TEXT,
    side TEXT
  ) STRICT;
  CREATE INDEX tumors_by_document ON tumors (document_id);

  -- What one run says of one tumor.
  CREATE TABLE findings (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    position INTEGER NOT NULL,
    tumor_id INTEGER NOT NULL REFERENCES tumors ON DELETE CASCADE,
    detail TEXT NOT NULL,           -- JSON: the tumor as --json prints it
    label TEXT AS (detail ->> 'label'),
    icd10 TEXT AS (detail ->> 'icd10'),
    first_diagnosis TEXT AS (detail ->> 'firstDiagnosis'),
    needs_review INTEGER AS (detail ->> 'needsReview'),
    PRIMARY KEY (result_id, position)
  ) STRICT;
  CREATE INDEX findings_by_tumor ON findings (tumor_id);

  CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    run_id INTEGER NOT NULL REFERENCES runs,   -- the run that asked
    model_hash TEXT NOT NULL,
    question TEXT NOT NULL,         -- the prompt's last message
    text TEXT NOT NULL,
    finish TEXT NOT NULL,
    probabilities TEXT,             -- JSON
    prompt_tokens INTEGER NOT NULL,
    evaluated_tokens INTEGER NOT NULL,
    generated_tokens INTEGER NOT NULL,
    seconds REAL NOT NULL
  ) STRICT;
  CREATE INDEX answers_by_key ON answers (key, run_id);
  CREATE INDEX answers_by_run ON answers (run_id);

  CREATE TABLE answer_uses (
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    answer_id INTEGER NOT NULL REFERENCES answers ON DELETE CASCADE,
    PRIMARY KEY (content_id, answer_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX answer_uses_by_answer ON answer_uses (answer_id);

  CREATE TABLE model_hashes (stamp TEXT PRIMARY KEY, sha256 TEXT NOT NULL) STRICT;
  `,
  `
  -- One data set under one set of prompts. Imported results have no prompt hash.
  CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    data_hash TEXT NOT NULL,
    prompt_hash TEXT,
    description TEXT NOT NULL,      -- JSON: where data and prompts came from
    used INTEGER NOT NULL           -- the highest is the one that a report takes by default
  ) STRICT;

  CREATE TABLE study_snippets (
    study_id INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    position INTEGER NOT NULL,      -- the study's snippet id
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    annotation TEXT NOT NULL,       -- JSON
    PRIMARY KEY (study_id, position)
  ) STRICT;
  CREATE INDEX study_snippets_by_document ON study_snippets (document_id);

  CREATE TABLE study_runs (
    id INTEGER PRIMARY KEY,
    study_id INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    name TEXT NOT NULL,             -- the authors' file stem
    earlier_id INTEGER REFERENCES study_runs ON DELETE CASCADE,
    identity TEXT NOT NULL,         -- JSON: the model's, or null
    rows_hash TEXT NOT NULL,
    UNIQUE (study_id, name)
  ) STRICT;
  CREATE INDEX study_runs_by_earlier ON study_runs (earlier_id);

  CREATE TABLE study_rows (
    study_run_id INTEGER NOT NULL REFERENCES study_runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    study_id INTEGER NOT NULL,
    snippet INTEGER NOT NULL,
    detail TEXT NOT NULL,           -- JSON: question and answer
    PRIMARY KEY (study_run_id, position),
    FOREIGN KEY (study_id, snippet) REFERENCES study_snippets ON DELETE CASCADE
  ) STRICT;
  CREATE INDEX study_rows_by_snippet ON study_rows (study_id, snippet);
  `,
  `
  CREATE TABLE catalog_files (
    format TEXT NOT NULL,
    year INTEGER NOT NULL,          -- 0: unknown
    entries TEXT NOT NULL,          -- JSON: chapter II
    PRIMARY KEY (format, year)
  ) STRICT;

  CREATE TABLE calibrations (
    model_hash TEXT NOT NULL,
    prompt_hash TEXT NOT NULL,
    run_id INTEGER NOT NULL REFERENCES runs,
    calibration TEXT NOT NULL,      -- JSON: weights, and no text
    PRIMARY KEY (model_hash, prompt_hash)
  ) STRICT;
  `,
  `
  -- Keeps a forgotten document from coming back.
  CREATE TABLE forgotten (
    fingerprint TEXT NOT NULL UNIQUE,   -- a SHA-256, and no text
    forgotten_at TEXT NOT NULL,
    erased INTEGER NOT NULL             -- whether the file has been rewritten since
  ) STRICT;
  `,
  `
  ALTER TABLE documents ADD COLUMN found_patient TEXT;   -- by a pattern on the path or the text
  ALTER TABLE tumors ADD COLUMN registry_id TEXT;        -- kept by an export, so that a correction opens no second case
  ALTER TABLE tumors ADD COLUMN registry_patient TEXT;   -- whose id that is: it does not follow a letter to another
  ALTER TABLE tumors ADD COLUMN registry_site TEXT;      -- code and side at that time
  CREATE INDEX tumors_by_registry_id ON tumors (registry_patient, registry_id) WHERE registry_patient NOT NULL;

  -- Thousands of rows of a table may have the same words.
  DROP INDEX results_by_reading;
  CREATE INDEX results_by_reading ON results (reading_id, run_id);

  -- What a person did to a document. An undone action stays on record.
  CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    run_id INTEGER NOT NULL REFERENCES runs,   -- whose result the person saw
    kind TEXT NOT NULL,
    detail TEXT,                    -- 'patient': the patient; 'close': the result's status
    acted_by TEXT NOT NULL,
    acted_at TEXT NOT NULL,
    undone_by TEXT,
    undone_at TEXT
  ) STRICT;
  CREATE INDEX actions_by_document ON actions (document_id);

  -- The latest one whose action is not undone holds.
  CREATE TABLE decisions (
    tumor_id INTEGER NOT NULL REFERENCES tumors ON DELETE CASCADE,
    action_id INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    verdict TEXT NOT NULL CHECK (verdict IN ('confirmed', 'corrected', 'rejected', 'added')),
    detail TEXT NOT NULL,           -- JSON: the values
    PRIMARY KEY (tumor_id, action_id)
  ) STRICT;
  CREATE INDEX decisions_by_action ON decisions (action_id);

  CREATE VIEW document_patients AS
    SELECT documents.id AS document_id,
      iif(actions.id IS NULL, coalesce(patient, found_patient), detail) AS patient,
      CASE WHEN actions.id IS NOT NULL THEN 'reviewer' WHEN patient IS NOT NULL THEN 'table'
           WHEN found_patient IS NOT NULL THEN 'pattern' END AS origin
    FROM documents LEFT JOIN actions ON actions.id =
      (SELECT max(id) FROM actions WHERE document_id = documents.id AND kind = 'patient' AND undone_at IS NULL);

  -- The work list's summary of a document. It holds nothing of its own: a missing row is made anew.
  CREATE TABLE cases (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    listed INTEGER NOT NULL,
    patient TEXT,
    open INTEGER, flagged INTEGER, routine INTEGER, reportable INTEGER,
    tumors INTEGER, suspicions INTEGER, none INTEGER, failed INTEGER,
    words TEXT,
    summary TEXT                    -- JSON
  ) STRICT;
  CREATE INDEX cases_in_order ON cases
    (open DESC, flagged DESC, document_id, listed, routine, reportable, tumors, suspicions, none, failed);
  CREATE INDEX cases_by_patient ON cases (patient, listed, words);
  CREATE TRIGGER result_added AFTER INSERT ON results BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
  CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN DELETE FROM cases WHERE document_id = old.document_id; END;
  CREATE TRIGGER action_added AFTER INSERT ON actions BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
  CREATE TRIGGER action_undone AFTER UPDATE ON actions BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
  CREATE TRIGGER document_changed AFTER UPDATE ON documents BEGIN DELETE FROM cases WHERE document_id = new.id; END;
  CREATE TRIGGER catalog_added AFTER INSERT ON catalog_files BEGIN DELETE FROM cases; END;

  -- Documents from the review page that wait to be read.
  CREATE TABLE queue (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    row INTEGER,
    error TEXT                      -- why it could not be opened
  ) STRICT;

  -- The review page's settings.
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  -- What the hospital has documented already.
  CREATE TABLE known_tumors (
    patient TEXT NOT NULL,
    registry_id TEXT NOT NULL,
    code TEXT NOT NULL,
    side TEXT,
    first_diagnosis TEXT,
    added_at TEXT NOT NULL,
    PRIMARY KEY (patient, registry_id)
  ) STRICT;

  -- What the last export of each kind said, so that the next can leave out what has not changed.
  CREATE TABLE exported (
    kind TEXT NOT NULL,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    item TEXT NOT NULL,             -- a letter, a patient or a patient's tumor, with a row for each of its documents
    hash TEXT NOT NULL,
    patient TEXT,
    code TEXT,
    PRIMARY KEY (kind, item, document_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX exported_by_document ON exported (document_id);
  `,
  `
  ALTER TABLE results ADD COLUMN model TEXT;      -- its name, where several took turns
  ALTER TABLE results ADD COLUMN examples TEXT;   -- JSON: the confirmed cases that the model was shown, by number

  -- What is kept of a confirmed case. A lesson that changes becomes a new row.
  CREATE TABLE memory (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    origin TEXT NOT NULL CHECK (origin IN ('review', 'import')),
    confirmed_by TEXT NOT NULL,
    confirmed_at TEXT NOT NULL,
    text_hash TEXT NOT NULL,
    excerpt TEXT NOT NULL,
    detail TEXT NOT NULL,           -- JSON: the answers, and the coded wordings
    UNIQUE (document_id, origin)
  ) STRICT;
  CREATE INDEX memory_by_text ON memory (text_hash);

  CREATE VIRTUAL TABLE memory_index USING fts5 (excerpt, content = 'memory', content_rowid = 'id', tokenize = 'trigram');
  CREATE TRIGGER memory_added AFTER INSERT ON memory BEGIN
    INSERT INTO memory_index (rowid, excerpt) VALUES (new.id, new.excerpt);
  END;
  CREATE TRIGGER memory_removed AFTER DELETE ON memory BEGIN
    INSERT INTO memory_index (memory_index, rowid, excerpt) VALUES ('delete', old.id, old.excerpt);
  END;

  CREATE TABLE memory_vectors (
    memory_id INTEGER NOT NULL REFERENCES memory ON DELETE CASCADE,
    model_hash TEXT NOT NULL,
    vector BLOB NOT NULL,           -- 32-bit floats
    PRIMARY KEY (memory_id, model_hash)
  ) STRICT;

  -- The cases that may have been closed, changed or opened again since the memory was last used.
  CREATE TABLE memory_due (document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE) STRICT;
  INSERT INTO memory_due SELECT DISTINCT document_id FROM actions;
  CREATE TRIGGER memory_action_added AFTER INSERT ON actions BEGIN
    INSERT OR IGNORE INTO memory_due VALUES (new.document_id);
  END;
  CREATE TRIGGER memory_action_undone AFTER UPDATE ON actions BEGIN
    INSERT OR IGNORE INTO memory_due VALUES (new.document_id);
  END;
  CREATE TRIGGER memory_result_added AFTER INSERT ON results BEGIN
    INSERT OR IGNORE INTO memory_due SELECT document_id FROM actions WHERE document_id = new.document_id LIMIT 1;
  END;
  `,
  `
  -- A batch or a tab may still hold the number of a removed row, so no number is given out twice.
  PRAGMA legacy_alter_table = ON;
  ALTER TABLE contents RENAME TO old_contents;
  ALTER TABLE documents RENAME TO old_documents;
  PRAGMA legacy_alter_table = OFF;
  CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    sha256 TEXT NOT NULL,
    format TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (sha256, format)
  ) STRICT;
  CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source_id INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    content_id INTEGER REFERENCES contents ON DELETE CASCADE,  -- null: the source could not be opened
    patient TEXT,                   -- by a table
    added_at TEXT NOT NULL,
    found_patient TEXT              -- by a pattern on the path or the text
  ) STRICT;
  INSERT INTO sqlite_sequence
    SELECT substr(name, 9), CAST(value AS INTEGER) FROM settings WHERE name IN ('last of contents', 'last of documents');
  DELETE FROM settings WHERE name IN ('last of contents', 'last of documents');
  INSERT INTO contents SELECT * FROM old_contents;
  INSERT INTO documents SELECT * FROM old_documents;
  DELETE FROM old_contents;         -- DROP alone would hold a copy of every stored file in memory
  DROP TABLE old_contents;
  DROP TABLE old_documents;
  CREATE INDEX documents_by_source ON documents (source_id, content_id);
  CREATE INDEX documents_by_content ON documents (content_id);
  CREATE TRIGGER document_changed AFTER UPDATE ON documents BEGIN DELETE FROM cases WHERE document_id = new.id; END;

  -- What the first formats did not store.
  UPDATE findings SET detail = json_insert(detail, '$.tnm', NULL, '$.grading', NULL, '$.gleason', NULL)
    WHERE detail -> 'tnm' IS NULL;

  ALTER TABLE results ADD COLUMN in_doubt TEXT;  -- JSON
  `,
  FORMAT_8,
  COMORBIDITIES,
  OWN_FIELDS,
];

// Gives a file, a patient's tumor, a decision and a delivery each an identity of its own.

/** A case is a letter, however many paths and versions it has had. */
const CASES = `
  ALTER TABLE documents ADD COLUMN case_id INTEGER;   -- the case's first document; null until it has been read
  ALTER TABLE documents ADD COLUMN about TEXT;        -- JSON: whom the letter names, its date, and cautions
  ALTER TABLE documents ADD COLUMN is_found_by_flag INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE results ADD COLUMN case_id INTEGER;     -- whose tumors the findings are
  ALTER TABLE sources ADD COLUMN last_read INTEGER;   -- the document that was last found there
  ALTER TABLE queue ADD COLUMN last_result INTEGER;   -- the results up to this one were known when it was uploaded
  ALTER TABLE documents ADD COLUMN header TEXT;       -- JSON: what the message around it says about it
  ALTER TABLE documents ADD COLUMN revision TEXT;     -- JSON: which version of which letter that message holds
  CREATE INDEX documents_by_letter ON documents (revision ->> 'id') WHERE revision NOT NULL;
  CREATE INDEX documents_by_replaced ON documents (revision ->> 'replaces') WHERE revision NOT NULL;
  CREATE INDEX sources_by_name ON sources (name);
  CREATE INDEX documents_by_case ON documents (case_id);
  CREATE INDEX documents_to_identify ON documents (case_id) WHERE about IS NULL;
  CREATE INDEX results_by_case ON results (case_id, run_id);

  -- A case's file was overwritten with another version.
  CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    case_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    former_content_id INTEGER REFERENCES contents ON DELETE SET NULL,
    last_action INTEGER NOT NULL,   -- actions up to this one saw an earlier version
    added_at TEXT NOT NULL,
    is_cancelled INTEGER NOT NULL DEFAULT 0   -- its sender has withdrawn the letter
  ) STRICT;
  CREATE INDEX versions_by_case ON versions (case_id);
  CREATE INDEX versions_by_content ON versions (content_id);
  CREATE INDEX versions_by_former_content ON versions (former_content_id);

  DELETE FROM cases;
  UPDATE results SET case_id = document_id;
  UPDATE documents SET case_id = id
    WHERE id IN (SELECT document_id FROM results JOIN runs ON runs.id = run_id WHERE command = 'extract');
  UPDATE documents SET is_found_by_flag = 1 WHERE found_patient NOT NULL
    AND NOT EXISTS (SELECT 1 FROM settings WHERE name IN ('patientInPath', 'patientInText') AND value != '');
  UPDATE sources SET last_read = (SELECT max(id) FROM documents WHERE source_id = sources.id AND case_id NOT NULL);

  -- A copy that nobody has touched joins its original. One with decisions of its own stays a case.
  UPDATE documents SET case_id = original FROM (
    SELECT id AS copy, is_touched, first_value(id) OVER (PARTITION BY content_id, who, row_id ORDER BY is_touched DESC, id) AS original
    FROM (
      SELECT documents.id, content_id, coalesce(patient, found_patient) AS who,
        iif(format = 'snippet' AND patient IS NULL, name, NULL) AS row_id,
        documents.id IN (SELECT document_id FROM actions UNION SELECT document_id FROM exported) AS is_touched
      FROM documents JOIN contents ON contents.id = content_id JOIN sources ON sources.id = source_id
      WHERE case_id NOT NULL))
  WHERE id = copy AND NOT is_touched AND copy != original;

  -- The cells of a table's row that are read beside its text.
  CREATE TABLE row_cells (
    content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
    text_sha256 TEXT NOT NULL,      -- of the text alone, by which the row is known whichever columns are read
    columns TEXT NOT NULL,          -- JSON: their headers
    cells TEXT NOT NULL             -- JSON; null for a row past a limit
  ) STRICT;

  -- The files that --watch has taken. Both are hashes, so that no name outlives \`forget\`.
  CREATE TABLE watched_files (path TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT, WITHOUT ROWID;

  -- Files that the review page did not take.
  CREATE TABLE skipped (path TEXT PRIMARY KEY, cause TEXT NOT NULL, added_at TEXT NOT NULL) STRICT;
`;

const PATIENTS = `
  -- Filled once staff have said that leading zeros do not count: the spelling that stands for all others.
  CREATE TABLE patient_numbers (bare TEXT PRIMARY KEY, number TEXT NOT NULL) STRICT, WITHOUT ROWID;

  DROP VIEW document_patients;
  CREATE VIEW document_patients AS
    SELECT document_id, coalesce((SELECT number FROM patient_numbers WHERE bare = ltrim(stated, '0')), stated) AS patient,
      stated, iif(origin = 'pattern' AND stated IS NULL, NULL, origin) AS origin
    FROM (
      SELECT own.id AS document_id,
        iif(actions.id NOT NULL, detail, coalesce(own.patient, own.found_patient,
          (SELECT coalesce(patient, found_patient) AS named FROM documents WHERE case_id = own.id AND named NOT NULL))) AS stated,
        CASE WHEN actions.id NOT NULL THEN 'reviewer' WHEN own.patient NOT NULL THEN 'table' ELSE 'pattern' END AS origin
      FROM documents own LEFT JOIN actions ON actions.id =
        (SELECT max(id) FROM actions WHERE document_id = own.id AND kind = 'patient' AND undone_at IS NULL));

  -- An import keeps its own rows, so that it can be taken back. Of each tumor or patient, the latest row counts.
  CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('tumors', 'patients')),
    name TEXT NOT NULL,
    added_at TEXT NOT NULL
  ) STRICT;
  CREATE TABLE master_data (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    patient TEXT NOT NULL,
    detail TEXT NOT NULL,           -- JSON: the row's values and problems
    added_at TEXT NOT NULL,
    PRIMARY KEY (import_id, patient)
  ) STRICT;
  CREATE INDEX master_data_by_number ON master_data (ltrim(patient, '0'));

  ALTER TABLE known_tumors RENAME TO old_known_tumors;
  CREATE TABLE known_tumors (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    patient TEXT NOT NULL,
    registry_id TEXT NOT NULL,
    code TEXT NOT NULL,
    side TEXT,
    first_diagnosis TEXT,
    added_at TEXT NOT NULL,
    PRIMARY KEY (import_id, patient, registry_id)
  ) STRICT;
  CREATE INDEX known_tumors_by_number ON known_tumors (ltrim(patient, '0'));
  INSERT INTO imports SELECT 1, 'tumors', '', min(added_at) FROM old_known_tumors HAVING count(*) > 0;
  INSERT INTO known_tumors SELECT 1, * FROM old_known_tumors;
  DROP TABLE old_known_tumors;
`;

const TUMORS = `
  -- A patient's tumor, from the first file that names its id. The other columns recognise it when no mention is left.
  CREATE TABLE patient_tumors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    patient TEXT,
    registry_id TEXT NOT NULL,
    is_delivered INTEGER NOT NULL,
    code TEXT,
    side TEXT,
    first_diagnosis TEXT
  ) STRICT;
  CREATE INDEX patient_tumors_by_patient ON patient_tumors (patient, registry_id);
  CREATE TABLE tumor_mentions (
    tumor_id INTEGER NOT NULL REFERENCES tumors ON DELETE CASCADE,
    patient_tumor_id INTEGER NOT NULL REFERENCES patient_tumors ON DELETE CASCADE,
    PRIMARY KEY (tumor_id, patient_tumor_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX tumor_mentions_by_patient_tumor ON tumor_mentions (patient_tumor_id);

  -- registry_site was 'CATEGORY SIDE CODE', with 'null' for a missing part.
  INSERT INTO patient_tumors (id, patient, registry_id, is_delivered, code, side)
    SELECT min(id), registry_patient, registry_id, 1, nullif(site ->> 2, 'null'), nullif(site ->> 1, 'null')
    FROM (SELECT *, '["' || replace(registry_site, ' ', '","') || '"]' AS site FROM tumors WHERE registry_id NOT NULL)
    GROUP BY registry_patient, registry_id;
  INSERT INTO tumor_mentions SELECT tumors.id, kept.id
    FROM tumors JOIN patient_tumors kept ON kept.patient IS registry_patient AND kept.registry_id = tumors.registry_id;
  DROP INDEX tumors_by_registry_id;
  ALTER TABLE tumors DROP COLUMN registry_id;
  ALTER TABLE tumors DROP COLUMN registry_patient;
  ALTER TABLE tumors DROP COLUMN registry_site;
`;

const DECISIONS = `
  ALTER TABLE actions ADD COLUMN patient TEXT;   -- whose letter it was at that time
  ALTER TABLE actions ADD COLUMN note TEXT;      -- why an unread document was put aside

  ALTER TABLE decisions RENAME TO old_decisions;
  -- Of each mention and field, the latest one whose action is not undone holds.
  CREATE TABLE decisions (
    tumor_id INTEGER NOT NULL REFERENCES tumors ON DELETE CASCADE,
    action_id INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    field TEXT NOT NULL,
    value TEXT NOT NULL,            -- JSON
    is_correction INTEGER NOT NULL, -- else the value was confirmed as it was read
    is_inherited INTEGER NOT NULL,  -- it was decided for the whole tumor, and not on this letter
    PRIMARY KEY (tumor_id, action_id, field)
  ) STRICT, WITHOUT ROWID;

  INSERT INTO decisions SELECT tumor_id, action_id, 'verdict', json_quote(verdict), 0, 0 FROM old_decisions;
  -- A snapshot becomes a decision on each field that has a value, or whose value the person removed.
  INSERT INTO decisions
    SELECT tumor_id, action_id, key, detail -> key,
      CASE WHEN key IN ('basis', 'performance', 'reportReason', 'ownService') THEN coalesce(value NOT IN ('9', 'U'), 1)
           WHEN key = 'evidence' OR machine IS NULL OR verdict = 'confirmed' THEN 0
           WHEN key IN ('firstDiagnosis', 'dateNote') THEN detail ->> 'firstDiagnosis' IS NOT machine ->> 'firstDiagnosis'
           WHEN key = 'side' AND value IN ('U', 'T') THEN as_read NOT NULL
           ELSE value IS NOT as_read END,
      0
    FROM (
      SELECT snapshot.*, key, value,
        iif(key = 'code', coalesce(machine ->> 'icd10Full', machine ->> 'icd10'), machine ->> key) AS as_read
      FROM (
        SELECT old.*, (SELECT findings.detail FROM findings JOIN results ON results.id = result_id
                       WHERE findings.tumor_id = old.tumor_id AND results.run_id = actions.run_id) AS machine
        FROM old_decisions old JOIN actions ON actions.id = action_id) snapshot, json_each(snapshot.detail)) field
    WHERE value NOT NULL OR as_read NOT NULL
      OR key IN ('firstDiagnosis', 'dateNote') AND coalesce(detail ->> 'firstDiagnosis', detail ->> 'dateNote') NOT NULL
      OR EXISTS (SELECT 1 FROM old_decisions earlier
                 WHERE earlier.tumor_id = field.tumor_id AND earlier.action_id < field.action_id AND earlier.detail ->> key NOT NULL);
  DROP TABLE old_decisions;
  CREATE INDEX decisions_by_action ON decisions (action_id);

  -- What was decided for a whole tumor outlives the letter on which it was entered.
  CREATE TRIGGER document_leaves BEFORE DELETE ON documents BEGIN
    UPDATE actions SET document_id = coalesce(
      (SELECT tumors.document_id FROM decisions JOIN tumors ON tumors.id = tumor_id
       WHERE action_id = actions.id AND tumors.document_id != old.id),
      (SELECT other.document_id FROM event_decisions other WHERE action_id = actions.id AND other.document_id != old.id),
      document_id)
    WHERE document_id = old.id AND kind NOT IN ('close', 'patient', 'vouch');
  END;
`;

const DELIVERIES = `
  -- A file from the review page or from --changed. It is a delivery once it has been sent.
  CREATE TABLE deliveries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    report TEXT NOT NULL,           -- JSON: counts
    entries TEXT,                   -- JSON: what it makes known to its recipient; null once that is in \`exported\`
    made_by TEXT NOT NULL,
    made_at TEXT NOT NULL,
    sent_by TEXT,
    sent_at TEXT,
    sha256 TEXT NOT NULL,
    bytes BLOB                      -- null once one of its documents has been forgotten
  ) STRICT;
  CREATE TABLE delivered_documents (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    delivery_id INTEGER NOT NULL REFERENCES deliveries ON DELETE CASCADE,
    PRIMARY KEY (document_id, delivery_id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX delivered_documents_by_delivery ON delivered_documents (delivery_id);
  CREATE TRIGGER delivered_document_removed AFTER DELETE ON delivered_documents BEGIN
    DELETE FROM deliveries WHERE id = old.delivery_id AND sent_at IS NULL;
    UPDATE deliveries SET bytes = NULL WHERE id = old.delivery_id AND bytes NOT NULL;
  END;

  -- A recipient has been told that an entry no longer stands.
  CREATE TABLE withdrawals (
    kind TEXT NOT NULL,
    item TEXT NOT NULL,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    patient TEXT,
    code TEXT,
    told_by TEXT NOT NULL,
    told_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX withdrawals_by_document ON withdrawals (document_id);

  -- Annotations that --out may replace, since nothing in such a file tells it from a user's own.
  CREATE TABLE trial_files (sha256 TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
`;

const EVENTS = `
  ALTER TABLE results ADD COLUMN events TEXT;   -- JSON; null where there are none
  ALTER TABLE results ADD COLUMN type TEXT;     -- the kind of document

  -- What one action says about an event as one letter names it. The key recognises that mention in a later run.
  CREATE TABLE event_decisions (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    action_id INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    key TEXT NOT NULL,
    detail TEXT NOT NULL,           -- JSON: the event's id, the verdict, and the fields that were confirmed or corrected
    PRIMARY KEY (document_id, action_id, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX event_decisions_by_action ON event_decisions (action_id);

  -- What an imported oBDS file says beside a tumor's code, side and date.
  ALTER TABLE known_tumors ADD COLUMN detail TEXT;   -- JSON: its other values, and its messages
`;

/** A case's summary now depends on the patient's other letters, so they are outdated together. */
const SUMMARIES = `
  ALTER TABLE cases ADD COLUMN asks INTEGER;        -- it has a question for staff
  ALTER TABLE cases ADD COLUMN standings TEXT;      -- of its tumors, beside the documented ones
  ALTER TABLE cases ADD COLUMN tumor_ids TEXT;      -- JSON: whether each tumor and event may be reportable, by its id
  DROP INDEX cases_in_order;
  CREATE INDEX cases_in_order ON cases
    (open DESC, flagged DESC, document_id, listed, routine, reportable, tumors, suspicions, none, failed, asks, patient);
  CREATE TRIGGER case_outdated AFTER DELETE ON cases BEGIN DELETE FROM cases WHERE patient = old.patient; END;
  DROP TRIGGER result_added;
  DROP TRIGGER result_removed;
  DROP TRIGGER document_changed;
  CREATE TRIGGER result_added AFTER INSERT ON results BEGIN DELETE FROM cases WHERE document_id = new.case_id; END;
  CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN DELETE FROM cases WHERE document_id = old.case_id; END;
  CREATE TRIGGER document_changed AFTER UPDATE ON documents BEGIN
    DELETE FROM cases WHERE document_id IN (new.id, new.case_id, old.case_id);
  END;
  CREATE TRIGGER version_added AFTER INSERT ON versions BEGIN DELETE FROM cases WHERE document_id = new.case_id; END;
  CREATE TRIGGER decision_undone AFTER UPDATE OF undone_at ON actions BEGIN
    DELETE FROM cases WHERE document_id IN
      (SELECT tumors.document_id FROM decisions JOIN tumors ON tumors.id = tumor_id WHERE action_id = new.id
       UNION SELECT document_id FROM event_decisions WHERE action_id = new.id);
  END;
  DROP TRIGGER memory_result_added;
  CREATE TRIGGER memory_result_added AFTER INSERT ON results BEGIN
    INSERT OR IGNORE INTO memory_due SELECT document_id FROM actions WHERE document_id = new.case_id LIMIT 1;
  END;
`;

export const FORMAT_8 = [CASES, PATIENTS, TUMORS, DECISIONS, DELIVERIES, EVENTS, SUMMARIES].join("");

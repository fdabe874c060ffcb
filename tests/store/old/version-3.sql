PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1416971375;
PRAGMA user_version = 3;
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
CREATE TABLE tumors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    wording TEXT NOT NULL,
    icd10 TEXT,
    side TEXT
  ) STRICT;
CREATE INDEX tumors_by_document ON tumors (document_id);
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
INSERT INTO sources VALUES (1, '/letters/brief.txt', 'brief', 0);
INSERT INTO sources VALUES (2, '/letters/zeilen.jsonl', '1', 0);
INSERT INTO sources VALUES (3, '/letters/fehlt.pdf', 'fehlt', 0);
INSERT INTO contents VALUES (1, '238f2d2fba451dbf0f26eeda9b8985ecadceadcb07c18e3953bfcf4e6299ba7c', 'text', X'50726F73746174616B61727A696E6F6D20454420323031390A');
INSERT INTO contents VALUES (2, '6d96a59442d8fb30d4308aa52b01ec7cf3c7748a351d7e4904109522ab36be4d', 'snippet', X'53656D696E6F6D206C696E6B732045442030332F32303136');
INSERT INTO documents VALUES (1, 1, 1, NULL, '2026-12-25T08:39:25.947Z');
INSERT INTO documents VALUES (2, 2, 2, '4', '2026-12-25T08:39:26.980Z');
INSERT INTO documents VALUES (3, 3, NULL, NULL, '2026-12-25T08:39:27.220Z');
INSERT INTO readings VALUES (1, 1, '2b481e29de24792712b2b8876ec231d1f994debbc9eb5113517baf96e0edd98d', 'Prostatakarzinom ED 2019
', '{"pages":[],"lines":[],"sections":[{"start":0,"end":24,"kind":"other","heading":null}],"unreadPages":[]}');
INSERT INTO readings VALUES (2, 2, '2b481e29de24792712b2b8876ec231d1f994debbc9eb5113517baf96e0edd98d', 'Seminom links ED 03/2016', '{"pages":[],"lines":[],"sections":[{"start":0,"end":24,"kind":"other","heading":null}],"unreadPages":[]}');
INSERT INTO runs VALUES (1, 'dae42448b7261cc2e344c3e3c83ed0360589e95cde868fa779abc10e25b35ac1', 'c2f57ed44367e6c2e290ccc70bef8ef40b3f3fd0e810cb2ff1928ffb2b30c9ea', 'extract', '["/letters/brief.txt"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":null},"versions":{"tumordoku":"0.1.0","reader":"2b481e29de24792712b2b8876ec231d1f994debbc9eb5113517baf96e0edd98d","logic":"b4282fbf954a801cab8006eb8833e23bdc61ac154f6667889492425ee65833b2","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-25T08:39:25.928Z', '2026-12-25T08:39:26.219Z');
INSERT INTO runs VALUES (2, '7b8b22b70c603552e2735d5b934fdb193ee676d502e46177cfeb50e491229174', 'c2f57ed44367e6c2e290ccc70bef8ef40b3f3fd0e810cb2ff1928ffb2b30c9ea', 'extract', '["/letters/zeilen.jsonl","/letters/fehlt.pdf"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":null},"versions":{"tumordoku":"0.1.0","reader":"2b481e29de24792712b2b8876ec231d1f994debbc9eb5113517baf96e0edd98d","logic":"b4282fbf954a801cab8006eb8833e23bdc61ac154f6667889492425ee65833b2","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-25T08:39:26.968Z', '2026-12-25T08:39:27.220Z');
INSERT INTO results VALUES (1, 1, 1, 1, 'brief.txt', 'done', NULL, 0, '[]', '[]', NULL, 0.28220651999999996);
INSERT INTO results VALUES (2, 2, 2, 2, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.23276275999999996);
INSERT INTO results VALUES (3, 2, 3, NULL, 'fehlt.pdf', 'failed', 'fehlt.pdf does not exist. Check the path, then run the same command again.', 1, '[]', '[]', NULL, 0.00055548199999998357);
INSERT INTO tumors VALUES (1, 1, 'prostatacarcinom', 'C61', NULL);
INSERT INTO tumors VALUES (2, 2, 'seminom lincs', 'C62', 'L');
INSERT INTO findings VALUES (1, 0, 1, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":"C61","firstDiagnosis":"2019","side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C61","firstDiagnosis":"2019"},"model":null},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":0,"end":16,"page":1},"date":{"text":"2019","start":20,"end":24,"page":1},"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (2, 0, 2, '{"label":"Seminom links","icd10":"C62","icd10Full":"C62.9","firstDiagnosis":"2016-03","side":"L","tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C62","firstDiagnosis":"2016-03"},"model":null},"evidence":{"diagnosis":{"text":"Seminom links","start":0,"end":13,"page":1},"date":{"text":"03/2016","start":17,"end":24,"page":1},"side":{"text":"links","start":8,"end":13,"page":1},"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');

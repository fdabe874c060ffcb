PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1416971375;
PRAGMA user_version = 2;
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
INSERT INTO sources VALUES (1, '/letters/brief.txt', 'brief', 0);
INSERT INTO contents VALUES (1, '238f2d2fba451dbf0f26eeda9b8985ecadceadcb07c18e3953bfcf4e6299ba7c', 'text', X'50726F73746174616B61727A696E6F6D20454420323031390A');
INSERT INTO documents VALUES (1, 1, 1, NULL, '2026-12-25T06:43:08.126Z');
INSERT INTO readings VALUES (1, 1, 'a974aefaad946df68036ea32f619905633658d41733d2e6641e017e6e4684d72', 'Prostatakarzinom ED 2019
', '{"pages":[],"lines":[],"sections":[{"start":0,"end":24,"kind":"other","heading":null}],"unreadPages":[]}');
INSERT INTO runs VALUES (1, '678c1fe0f40d5220f3a655e1188cf7da5dbf6f7b098eb3a8c08d93bc708460d3', '60503f5b08470236bb6a24609bc0ebb492161f8340194a3229bcb79e0529f98a', 'extract', '["/letters/brief.txt"]', '{"method":"paper","model":{"name":"scripted","hash":"0","backend":"script","engine":"script","settings":{}},"promptHash":"f6833c1bb4bcc4d96197ccb819f1829fa16c27c3f189446edf995ddf7ff9095f","settings":{"variants":["6-uro","0-uro-ctx","3"]},"versions":{"tumordoku":"0.1.0","reader":"a974aefaad946df68036ea32f619905633658d41733d2e6641e017e6e4684d72","logic":"4af9a1c7c090eb437a8143b58098469ef5506f3934ae6f4902f8f49901236fc6"},"repeatable":true,"notes":[]}', 0, '2026-12-25T06:43:08.120Z', '2026-12-25T06:43:08.146Z');
INSERT INTO results VALUES (1, 1, 1, 1, 'brief.txt', 'done', NULL, 0, '[]', '[]', NULL, 1.90555370000000737218e-02);
INSERT INTO tumors VALUES (1, 1, 'prostatacarcinom', 'C61', NULL);
INSERT INTO findings VALUES (1, 0, 1, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":null,"firstDiagnosis":"2019","side":null,"confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":null,"model":{"icd10":"C61","firstDiagnosis":"2019"}},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":0,"end":16,"page":1},"date":{"text":"2019","start":20,"end":24,"page":1}},"dateBaseline":{"sameLine":"2019","oneLine":"2019","twoLines":"2019"}}');
INSERT INTO answers VALUES (1, 'c5f504b4fae1f33ccd60671f3f7140242d26e552c2baabb258f604967a19c215', 1, '0', 'Welche Tumordiagnosen stehen in diesem Auszug?
Auszug: Prostatakarzinom ED 2019
', '["Prostatakarzinom"]', 'complete', NULL, 1, 1, 1, 1.46137000000067017544e-04);
INSERT INTO answers VALUES (2, '1461cfa3d1c51f7e367dcdcc22f4908c7a8b429649b8b7b6d7314c81197c5ccc', 1, '0', '[Auszug]
Prostatakarzinom ED 2019

[Ende des Auszugs]
In diesem Auszug haben Sie "Prostatakarzinom" gefunden. Wie wird das nach ICD-10 kodiert? Nennen Sie allein den dreistelligen Code. Bezeichnet "Prostatakarzinom" etwa ein Prostatakarzinom, lautet er "C61", für ein Harnblasenkarzinom lautet er "C67". Metastasen bleiben beim Kodieren außer Betracht. Verwenden Sie daher nie "C77", "C78" oder "C79", die für sekundäre Neubildungen stehen.', 'C61', 'complete', NULL, 1, 1, 1, 5.5021000000010646079e-05);
INSERT INTO answers VALUES (3, 'aaa1c919421a9351d4ceedbb774b57a0680bc7e3bbba0f8574d44bcf2d946638', 1, '0', 'Nennt dieser Auszug, wann "Prostatakarzinom" erstmals diagnostiziert wurde?
Auszug:
Prostatakarzinom ED 2019
', '2019', 'complete', NULL, 1, 1, 1, 2.63893000000052762449e-04);
INSERT INTO answer_uses VALUES (1, 1);
INSERT INTO answer_uses VALUES (1, 2);
INSERT INTO answer_uses VALUES (1, 3);

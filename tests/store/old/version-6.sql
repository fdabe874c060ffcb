PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1416971375;
PRAGMA user_version = 6;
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
  , found_patient TEXT) STRICT;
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
    seconds REAL NOT NULL, model TEXT, examples TEXT,
    UNIQUE (run_id, document_id)
  ) STRICT;
CREATE TABLE tumors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    wording TEXT NOT NULL,
    icd10 TEXT,
    side TEXT
  , registry_id TEXT, registry_patient TEXT, registry_site TEXT) STRICT;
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
CREATE TABLE answer_uses (
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    answer_id INTEGER NOT NULL REFERENCES answers ON DELETE CASCADE,
    PRIMARY KEY (content_id, answer_id)
  ) STRICT, WITHOUT ROWID;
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
CREATE TABLE study_runs (
    id INTEGER PRIMARY KEY,
    study_id INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
    name TEXT NOT NULL,             -- the authors' file stem
    earlier_id INTEGER REFERENCES study_runs ON DELETE CASCADE,
    identity TEXT NOT NULL,         -- JSON: the model's, or null
    rows_hash TEXT NOT NULL,
    UNIQUE (study_id, name)
  ) STRICT;
CREATE TABLE study_rows (
    study_run_id INTEGER NOT NULL REFERENCES study_runs ON DELETE CASCADE,
    position INTEGER NOT NULL,
    study_id INTEGER NOT NULL,
    snippet INTEGER NOT NULL,
    detail TEXT NOT NULL,           -- JSON: question and answer
    PRIMARY KEY (study_run_id, position),
    FOREIGN KEY (study_id, snippet) REFERENCES study_snippets ON DELETE CASCADE
  ) STRICT;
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
CREATE TABLE forgotten (
    fingerprint TEXT NOT NULL UNIQUE,   -- a SHA-256, and no text
    forgotten_at TEXT NOT NULL,
    erased INTEGER NOT NULL             -- whether the file has been rewritten since
  ) STRICT;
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
CREATE TABLE decisions (
    tumor_id INTEGER NOT NULL REFERENCES tumors ON DELETE CASCADE,
    action_id INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    verdict TEXT NOT NULL CHECK (verdict IN ('confirmed', 'corrected', 'rejected', 'added')),
    detail TEXT NOT NULL,           -- JSON: the values
    PRIMARY KEY (tumor_id, action_id)
  ) STRICT;
CREATE TABLE cases (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    listed INTEGER NOT NULL,
    patient TEXT,
    open INTEGER, flagged INTEGER, routine INTEGER, reportable INTEGER,
    tumors INTEGER, suspicions INTEGER, none INTEGER, failed INTEGER,
    words TEXT,
    summary TEXT                    -- JSON
  ) STRICT;
CREATE TABLE queue (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    row INTEGER,
    error TEXT                      -- why it could not be opened
  ) STRICT;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
CREATE TABLE known_tumors (
    patient TEXT NOT NULL,
    registry_id TEXT NOT NULL,
    code TEXT NOT NULL,
    side TEXT,
    first_diagnosis TEXT,
    added_at TEXT NOT NULL,
    PRIMARY KEY (patient, registry_id)
  ) STRICT;
CREATE TABLE exported (
    kind TEXT NOT NULL,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    item TEXT NOT NULL,             -- a letter, a patient or a patient's tumor, with a row for each of its documents
    hash TEXT NOT NULL,
    patient TEXT,
    code TEXT,
    PRIMARY KEY (kind, item, document_id)
  ) STRICT, WITHOUT ROWID;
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
CREATE TABLE memory_vectors (
    memory_id INTEGER NOT NULL REFERENCES memory ON DELETE CASCADE,
    model_hash TEXT NOT NULL,
    vector BLOB NOT NULL,           -- 32-bit floats
    PRIMARY KEY (memory_id, model_hash)
  ) STRICT;
CREATE TABLE memory_due (document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE) STRICT;
CREATE INDEX documents_by_source ON documents (source_id, content_id);
CREATE INDEX documents_by_content ON documents (content_id);
CREATE INDEX results_by_document ON results (document_id);
CREATE INDEX tumors_by_document ON tumors (document_id);
CREATE INDEX findings_by_tumor ON findings (tumor_id);
CREATE INDEX answers_by_key ON answers (key, run_id);
CREATE INDEX answers_by_run ON answers (run_id);
CREATE INDEX answer_uses_by_answer ON answer_uses (answer_id);
CREATE INDEX study_snippets_by_document ON study_snippets (document_id);
CREATE INDEX study_runs_by_earlier ON study_runs (earlier_id);
CREATE INDEX study_rows_by_snippet ON study_rows (study_id, snippet);
CREATE INDEX tumors_by_registry_id ON tumors (registry_patient, registry_id) WHERE registry_patient NOT NULL;
CREATE INDEX results_by_reading ON results (reading_id, run_id);
CREATE INDEX actions_by_document ON actions (document_id);
CREATE INDEX decisions_by_action ON decisions (action_id);
CREATE INDEX cases_in_order ON cases
    (open DESC, flagged DESC, document_id, listed, routine, reportable, tumors, suspicions, none, failed);
CREATE INDEX cases_by_patient ON cases (patient, listed, words);
CREATE INDEX exported_by_document ON exported (document_id);
CREATE INDEX memory_by_text ON memory (text_hash);
CREATE VIEW document_patients AS
    SELECT documents.id AS document_id,
      iif(actions.id IS NULL, coalesce(patient, found_patient), detail) AS patient,
      CASE WHEN actions.id IS NOT NULL THEN 'reviewer' WHEN patient IS NOT NULL THEN 'table'
           WHEN found_patient IS NOT NULL THEN 'pattern' END AS origin
    FROM documents LEFT JOIN actions ON actions.id =
      (SELECT max(id) FROM actions WHERE document_id = documents.id AND kind = 'patient' AND undone_at IS NULL);
CREATE VIRTUAL TABLE memory_index USING fts5 (excerpt, content = 'memory', content_rowid = 'id', tokenize = 'trigram');
INSERT INTO sources VALUES (1, '/briefe/brief.txt', 'brief', 0);
INSERT INTO sources VALUES (2, '/briefe/zeilen.jsonl', 'prostata', 0);
INSERT INTO sources VALUES (3, '/briefe/zeilen.jsonl', 'mamma-alt', 0);
INSERT INTO sources VALUES (4, '/briefe/zeilen.jsonl', 'mamma', 0);
INSERT INTO sources VALUES (5, '/briefe/zeilen.jsonl', 'niere', 0);
INSERT INTO sources VALUES (6, '/briefe/zeilen.jsonl', 'qzk', 0);
INSERT INTO sources VALUES (7, '/briefe/zeilen.jsonl', 'blase', 0);
INSERT INTO sources VALUES (8, '/briefe/zeilen.jsonl', 'ohne', 0);
INSERT INTO sources VALUES (9, '/briefe/zeilen.jsonl', 'rektum', 0);
INSERT INTO sources VALUES (10, '/briefe/fehlt.pdf', 'fehlt', 0);
INSERT INTO sources VALUES (11, '/briefe/kalibrierung.jsonl', 'k0', 0);
INSERT INTO sources VALUES (12, '/briefe/kalibrierung.jsonl', 'k1', 0);
INSERT INTO sources VALUES (13, '/briefe/kalibrierung.jsonl', 'k2', 0);
INSERT INTO sources VALUES (14, '/briefe/kalibrierung.jsonl', 'k3', 0);
INSERT INTO sources VALUES (15, '/briefe/kalibrierung.jsonl', 'k4', 0);
INSERT INTO sources VALUES (16, '/briefe/kalibrierung.jsonl', 'k5', 0);
INSERT INTO sources VALUES (17, '/briefe/kalibrierung.jsonl', 'k6', 0);
INSERT INTO sources VALUES (18, '/briefe/kalibrierung.jsonl', 'k7', 0);
INSERT INTO sources VALUES (19, '/briefe/kalibrierung.jsonl', 'k8', 0);
INSERT INTO sources VALUES (20, '/briefe/kalibrierung.jsonl', 'k9', 0);
INSERT INTO sources VALUES (21, '/briefe/kalibrierung.jsonl', 'k10', 0);
INSERT INTO sources VALUES (22, '/briefe/kalibrierung.jsonl', 'k11', 0);
INSERT INTO sources VALUES (23, '/briefe/kalibrierung.jsonl', 'k12', 0);
INSERT INTO sources VALUES (24, '/briefe/kalibrierung.jsonl', 'k13', 0);
INSERT INTO sources VALUES (25, '/briefe/kalibrierung.jsonl', 'k14', 0);
INSERT INTO sources VALUES (26, '/briefe/kalibrierung.jsonl', 'k15', 0);
INSERT INTO sources VALUES (27, '/briefe/kalibrierung.jsonl', 'k16', 0);
INSERT INTO sources VALUES (28, '/briefe/kalibrierung.jsonl', 'k17', 0);
INSERT INTO sources VALUES (29, '/briefe/kalibrierung.jsonl', 'k18', 0);
INSERT INTO sources VALUES (30, '/briefe/kalibrierung.jsonl', 'k19', 0);
INSERT INTO sources VALUES (31, '/briefe/hoden.txt', 'hoden', 0);
INSERT INTO sources VALUES (32, 'upload:/wartet.txt', 'wartet', 0);
INSERT INTO sources VALUES (33, '/briefe/annotiert.jsonl', 'xyt', 0);
INSERT INTO sources VALUES (34, '/briefe/gelernt.txt', 'gelernt', 0);
INSERT INTO contents VALUES (1, '238f2d2fba451dbf0f26eeda9b8985ecadceadcb07c18e3953bfcf4e6299ba7c', 'text', X'50726F73746174616B61727A696E6F6D20454420323031390A');
INSERT INTO contents VALUES (2, 'e36219f05e525d9804c907b59ecc8c69694fcd3f696e9edf81eca8ce79e4d6f0', 'snippet', X'446961676E6F73656E3A0A50726F73746174616B61727A696E6F6D2C2045442030332F323031392C207054326120704E3020634D302C20476C6561736F6E20332B343D37');
INSERT INTO contents VALUES (3, 'e0fd513fcee7f5ee74aed3a8e675affdc1926fc5ea6557846f5d6424f7a8e90d', 'snippet', X'446961676E6F73656E3A0A4D616D6D616B61727A696E6F6D206C696E6B732C2045442030352F32303231');
INSERT INTO contents VALUES (4, 'c359469b4538cc700b65a1219b07ddd33409591644a9927efc41cc34e18d8f1d', 'snippet', X'446961676E6F73656E3A0A4D616D6D616B61727A696E6F6D206C696E6B732C2045442031322E30352E323032312C204732');
INSERT INTO contents VALUES (5, 'a770db67f7b243f9716fbf5f0888026c0e8d09fb576453c2819917d8af29bb9e', 'snippet', X'446961676E6F73656E3A0A4E696572656E7A656C6C6B61727A696E6F6D');
INSERT INTO contents VALUES (6, '2ec7ce22b40d45bf5cf42ad50a9857052d9e010e7ea1bf86494d2f70f00bfa7f', 'snippet', X'446961676E6F73656E3A0A515A4B2C2045442032303230');
INSERT INTO contents VALUES (7, '1edca881da49f81673a38e18dd18fd3d33f21f38c84bf9b23bdcdbd8a5a3db56', 'snippet', X'446961676E6F73656E3A0A4861726E626C6173656E6B61727A696E6F6D');
INSERT INTO contents VALUES (8, '4c2ee47c305ab906fd802f7fcb6d472581b5af9fbd4904f63407a708c201880c', 'snippet', X'446961676E6F73656E3A0A4C65697374656E6865726E696520726563687473');
INSERT INTO contents VALUES (9, 'e8769e39d83877a5ea7219bc17bf3dd9eaaaa244fcc8c34016567c69b10f368c', 'snippet', X'446961676E6F73656E3A0A52656B74756D6B61727A696E6F6D2C2045442032303137');
INSERT INTO contents VALUES (10, 'ac1b43de058b79f744126b365fa19024391f8630377719620fe62e598cc1c1df', 'snippet', X'446961676E6F73656E3A0A53656D696E6F6D2C2045442030332F32303136');
INSERT INTO contents VALUES (11, 'cbfd89e46804c9577c3a8b6831d81d65dd507ff01f81c1f4e2c98c96490f3ad2', 'text', X'446961676E6F73656E3A0A53656D696E6F6D206C696E6B732C2045442030342F323031370A5665726461636874206175662050616E6B726561736B61727A696E6F6D');
INSERT INTO contents VALUES (12, '37f8860b3695f182c5c26c2c8da3f9aa33a46bd62cd7c19e7672c73406ab031d', 'text', X'5061742D4E722E205031300A446961676E6F73656E3A0A4D6167656E6B61727A696E6F6D2C2045442030362F32303232');
INSERT INTO contents VALUES (13, '9e9655ab8c20fc8d8027febaae7e66e022aa50b990dfe21b72c18fadb88ba812', 'snippet', X'446961676E6F73656E3A0A5859542C2045442032303138');
INSERT INTO contents VALUES (14, '7ec85a8199817910ec80dbe7bcb2a44f040d7feacb1da0addd3958a2d561f694', 'text', X'446961676E6F73656E3A0A515A4B2C2045442032303233');
INSERT INTO documents VALUES (1, 1, 1, NULL, '2026-12-29T23:11:22.662Z', NULL);
INSERT INTO documents VALUES (2, 2, 2, 'P1', '2026-12-29T23:11:24.899Z', NULL);
INSERT INTO documents VALUES (3, 3, 3, 'P2', '2026-12-29T23:11:24.900Z', NULL);
INSERT INTO documents VALUES (4, 4, 4, 'P2', '2026-12-29T23:11:24.900Z', NULL);
INSERT INTO documents VALUES (5, 5, 5, 'P3', '2026-12-29T23:11:24.900Z', NULL);
INSERT INTO documents VALUES (6, 6, 6, 'P4', '2026-12-29T23:11:24.900Z', NULL);
INSERT INTO documents VALUES (7, 7, 7, 'P5', '2026-12-29T23:11:24.900Z', NULL);
INSERT INTO documents VALUES (8, 8, 8, 'P6', '2026-12-29T23:11:24.900Z', NULL);
INSERT INTO documents VALUES (9, 9, 9, 'P7', '2026-12-29T23:11:24.901Z', NULL);
INSERT INTO documents VALUES (10, 10, NULL, NULL, '2026-12-29T23:11:24.901Z', NULL);
INSERT INTO documents VALUES (11, 11, 10, NULL, '2026-12-29T23:11:25.371Z', NULL);
INSERT INTO documents VALUES (12, 12, 10, NULL, '2026-12-29T23:11:25.410Z', NULL);
INSERT INTO documents VALUES (13, 13, 10, NULL, '2026-12-29T23:11:25.423Z', NULL);
INSERT INTO documents VALUES (14, 14, 10, NULL, '2026-12-29T23:11:25.437Z', NULL);
INSERT INTO documents VALUES (15, 15, 10, NULL, '2026-12-29T23:11:25.445Z', NULL);
INSERT INTO documents VALUES (16, 16, 10, NULL, '2026-12-29T23:11:25.459Z', NULL);
INSERT INTO documents VALUES (17, 17, 10, NULL, '2026-12-29T23:11:25.472Z', NULL);
INSERT INTO documents VALUES (18, 18, 10, NULL, '2026-12-29T23:11:25.479Z', NULL);
INSERT INTO documents VALUES (19, 19, 10, NULL, '2026-12-29T23:11:25.495Z', NULL);
INSERT INTO documents VALUES (20, 20, 10, NULL, '2026-12-29T23:11:25.498Z', NULL);
INSERT INTO documents VALUES (21, 21, 10, NULL, '2026-12-29T23:11:25.515Z', NULL);
INSERT INTO documents VALUES (22, 22, 10, NULL, '2026-12-29T23:11:25.530Z', NULL);
INSERT INTO documents VALUES (23, 23, 10, NULL, '2026-12-29T23:11:25.542Z', NULL);
INSERT INTO documents VALUES (24, 24, 10, NULL, '2026-12-29T23:11:25.546Z', NULL);
INSERT INTO documents VALUES (25, 25, 10, NULL, '2026-12-29T23:11:25.553Z', NULL);
INSERT INTO documents VALUES (26, 26, 10, NULL, '2026-12-29T23:11:25.568Z', NULL);
INSERT INTO documents VALUES (27, 27, 10, NULL, '2026-12-29T23:11:25.576Z', NULL);
INSERT INTO documents VALUES (28, 28, 10, NULL, '2026-12-29T23:11:25.587Z', NULL);
INSERT INTO documents VALUES (29, 29, 10, NULL, '2026-12-29T23:11:25.589Z', NULL);
INSERT INTO documents VALUES (30, 30, 10, NULL, '2026-12-29T23:11:25.599Z', NULL);
INSERT INTO documents VALUES (31, 31, 11, NULL, '2026-12-29T23:11:26.211Z', NULL);
INSERT INTO documents VALUES (32, 32, 12, NULL, '2026-12-29T23:11:28.168Z', NULL);
INSERT INTO documents VALUES (33, 33, 13, 'P8', '2026-12-29T23:11:28.222Z', NULL);
INSERT INTO documents VALUES (34, 34, 14, NULL, '2026-12-29T23:11:28.436Z', NULL);
INSERT INTO readings VALUES (1, 1, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Prostatakarzinom ED 2019
', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":24,"kind":"other","heading":null}]}');
INSERT INTO readings VALUES (2, 2, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Prostatakarzinom, ED 03/2019, pT2a pN0 cM0, Gleason 3+4=7', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":68,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (3, 3, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Mammakarzinom links, ED 05/2021', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":42,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (4, 4, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Mammakarzinom links, ED 12.05.2021, G2', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":49,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (5, 5, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Nierenzellkarzinom', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":29,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (6, 6, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
QZK, ED 2020', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":23,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (7, 7, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Harnblasenkarzinom', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":29,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (8, 8, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Leistenhernie rechts', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":31,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (9, 9, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Rektumkarzinom, ED 2017', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":34,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (10, 11, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":66,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (11, 14, '1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120', 'Diagnosen:
QZK, ED 2023', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":23,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO runs VALUES (1, '9eaefb82e8f9456ba885bd9101e4bc326589002e0c8e944226c9c8c0195eb8f5', '395b6fe0dcb5d80c4b1be58d4fe979f1caefd2123fd81c175c793015847a5648', 'extract', '["/briefe/brief.txt"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":null},"versions":{"tumordoku":"0.1.0","reader":"1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120","logic":"cb3f16f929b17f730a2ed94ab51d06d85eb8159e58489bb3ca03a455899deebc","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:22.602Z', '2026-12-29T23:11:23.692Z');
INSERT INTO runs VALUES (2, '986317c2d248442b7c7cc336f8bebb7d8855f558ca2f569d49a47e3b596f25a8', '9927d38e3ffe32924f619af3b55bf20cd9215adddc4c939a08283c9daee675b6', 'extract', '["/briefe/zeilen.jsonl","/briefe/fehlt.pdf"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120","logic":"cb3f16f929b17f730a2ed94ab51d06d85eb8159e58489bb3ca03a455899deebc","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:24.808Z', '2026-12-29T23:11:25.122Z');
INSERT INTO runs VALUES (3, '0ffc717901f2599de3b376615dca6275671d0a5c38362873b2eb3e7e22734baf', '79ededc4001ccf97d479860e22e8f321d8d1d99efea2f33d8437c7bad72f861a', 'calibrate', '["/briefe/kalibrierung.jsonl"]', '{"method":"guided","model":{"name":"scripted","hash":"scripted","backend":"script","engine":"script","settings":{"contextSize":100000}},"promptHash":"58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf","settings":{"datePrompt":"direct","calibration":null},"versions":{"tumordoku":"0.1.0","reader":"1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120","logic":"cb3f16f929b17f730a2ed94ab51d06d85eb8159e58489bb3ca03a455899deebc","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:25.347Z', '2026-12-29T23:11:26.021Z');
INSERT INTO runs VALUES (4, '004ff98e69d219892c5415b71cf3f03045d08a01e94e76f71f5c63e5fdc1e5b6', '5e838197d9cb15400235dc1ffbc489effb25dffe77002b2b455b30e9ce186fbd', 'extract', '["/briefe/hoden.txt"]', '{"method":"guided","model":{"name":"scripted","hash":"scripted","backend":"script","engine":"script","settings":{"contextSize":100000}},"promptHash":"58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf","settings":{"datePrompt":"direct","calibration":"4513d7f775c8d18b7d19b304e22fe5b13377db0da389c4bddfe0e27b50cdda04","catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120","logic":"cb3f16f929b17f730a2ed94ab51d06d85eb8159e58489bb3ca03a455899deebc","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:26.179Z', '2026-12-29T23:11:26.244Z');
INSERT INTO runs VALUES (5, '01dc6ceb1df8952bebaaee1b6f12493286c60a9b1761136a986607125a433c8a', 'ff40b39a97fdf9b068222fda82cd031de4f6c3103c33955ea2c9ba9498db662e', 'extract', '["/briefe/gelernt.txt"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1","memory":{"version":"596ce0a459d3351698e776763d1c49911937c742e4706a13e187c4d088479d61","entries":6,"stream":false,"examples":0,"retrieval":null,"prompt":null,"withoutOwnPatient":false,"logic":"07054549e9afb16d9903d4f32c27cb475ec30b875a3c653d8b892e6eea8ea332"}},"versions":{"tumordoku":"0.1.0","reader":"1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120","logic":"cb3f16f929b17f730a2ed94ab51d06d85eb8159e58489bb3ca03a455899deebc","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:28.414Z', '2026-12-29T23:11:28.449Z');
INSERT INTO runs VALUES (6, 'f1ebac0993ef88625244669ac945dc9cb3996301176a885b08aaa001c723b051', '9927d38e3ffe32924f619af3b55bf20cd9215adddc4c939a08283c9daee675b6', 'extract', '[]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"1d8ae5713760ea009047a7e41635806be86c64cd304b0f25a74d75558a1ef120","logic":"cb3f16f929b17f730a2ed94ab51d06d85eb8159e58489bb3ca03a455899deebc","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:28.535Z', '2026-12-29T23:11:28.587Z');
INSERT INTO results VALUES (1, 1, 1, 1, 'brief.txt', 'done', NULL, 0, '[]', '[]', NULL, 1.0347762430000003, NULL, NULL);
INSERT INTO results VALUES (2, 2, 2, 2, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (3, 2, 3, 3, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (4, 2, 4, 4, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (5, 2, 5, 5, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (6, 2, 6, 6, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (7, 2, 7, 7, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (8, 2, 8, 8, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (9, 2, 9, 9, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (10, 2, 10, NULL, 'fehlt.pdf', 'failed', 'fehlt.pdf does not exist. Check the path, then run the same command again.', 1, '[]', '[]', NULL, 0.028765171888888899, NULL, NULL);
INSERT INTO results VALUES (11, 4, 31, 10, 'hoden.txt', 'done', NULL, 1, '["suspicion-unresolved"]', '[{"label":"Pankreaskarzinom","reason":"suspected","evidence":{"text":"Pankreaskarzinom","start":50,"end":66,"page":1}}]', NULL, 0.032710575999999492, NULL, NULL);
INSERT INTO results VALUES (12, 5, 34, 11, 'gelernt.txt', 'done', NULL, 0, '[]', '[]', NULL, 0.022522225999999136, NULL, NULL);
INSERT INTO tumors VALUES (1, 1, 'prostatacarcinom', 'C61', NULL, 'H-1', 'P1', 'C61 null C61');
INSERT INTO tumors VALUES (2, 2, 'prostatacarcinom', 'C61', NULL, 'H-1', 'P1', 'C61 null C61');
INSERT INTO tumors VALUES (3, 3, 'mammacarcinom lincs', 'C50', 'L', NULL, NULL, NULL);
INSERT INTO tumors VALUES (4, 4, 'mammacarcinom lincs', 'C50', 'L', 'TDB3C2FFC7D0CF', 'P2', 'C50 L C50.4');
INSERT INTO tumors VALUES (5, 5, 'nierencellcarcinom', 'C64', NULL, 'TDC2B9A7661BBF', 'P3', 'C64 null C64');
INSERT INTO tumors VALUES (6, 7, 'harnblasencarcinom', 'C67', NULL, 'TDD2D21655778A', 'P5', 'C67 null C67.9');
INSERT INTO tumors VALUES (7, 9, 'rectumcarcinom', 'C20', NULL, 'TD5E53383255C8', 'P7', 'C20 null C20');
INSERT INTO tumors VALUES (8, 31, 'seminom lincs', 'C62', 'L', NULL, NULL, NULL);
INSERT INTO tumors VALUES (9, 6, 'qcc', 'C49', NULL, 'TD92A1D7A33F6D', 'P4', 'C49 null C49.9');
INSERT INTO tumors VALUES (10, 34, 'qcc', 'C49', NULL, NULL, NULL, NULL);
INSERT INTO findings VALUES (1, 0, 1, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":"C61","firstDiagnosis":"2019","side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C61","firstDiagnosis":"2019"},"model":null},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":0,"end":16,"page":1},"date":{"text":"2019","start":20,"end":24,"page":1},"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (2, 0, 2, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":"C61","firstDiagnosis":"2019-03","side":null,"tnm":"pT2a pN0 cM0","grading":null,"gleason":"3+4=7","reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C61","firstDiagnosis":"2019-03"},"model":null},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":11,"end":27,"page":1},"date":{"text":"03/2019","start":32,"end":39,"page":1},"side":null,"tnm":{"text":"pT2a pN0 cM0","start":41,"end":53,"page":1},"grading":null,"gleason":{"text":"Gleason 3+4=7","start":55,"end":68,"page":1}},"dateBaseline":null}');
INSERT INTO findings VALUES (3, 0, 3, '{"label":"Mammakarzinom links","icd10":"C50","icd10Full":"C50.9","firstDiagnosis":"2021-05","side":"L","tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C50","firstDiagnosis":"2021-05"},"model":null},"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"05/2021","start":35,"end":42,"page":1},"side":{"text":"links","start":25,"end":30,"page":1},"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (4, 0, 4, '{"label":"Mammakarzinom links","icd10":"C50","icd10Full":"C50.9","firstDiagnosis":"2021-05-12","side":"L","tnm":null,"grading":"G2","gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C50","firstDiagnosis":"2021-05-12"},"model":null},"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"12.05.2021","start":35,"end":45,"page":1},"side":{"text":"links","start":25,"end":30,"page":1},"tnm":null,"grading":{"text":"G2","start":47,"end":49,"page":1},"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (5, 0, 5, '{"label":"Nierenzellkarzinom","icd10":"C64","icd10Full":"C64","firstDiagnosis":null,"side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C64","firstDiagnosis":null},"model":null},"evidence":{"diagnosis":{"text":"Nierenzellkarzinom","start":11,"end":29,"page":1},"date":null,"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (7, 0, 6, '{"label":"Harnblasenkarzinom","icd10":"C67","icd10Full":"C67.9","firstDiagnosis":null,"side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C67","firstDiagnosis":null},"model":null},"evidence":{"diagnosis":{"text":"Harnblasenkarzinom","start":11,"end":29,"page":1},"date":null,"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (9, 0, 7, '{"label":"Rektumkarzinom","icd10":"C20","icd10Full":"C20","firstDiagnosis":"2017","side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C20","firstDiagnosis":"2017"},"model":null},"evidence":{"diagnosis":{"text":"Rektumkarzinom","start":11,"end":25,"page":1},"date":{"text":"2017","start":30,"end":34,"page":1},"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (11, 0, 8, '{"label":"Seminom links","icd10":"C62","icd10Full":"C62.9","firstDiagnosis":"2017-04","side":"L","tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":0.907,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C62","firstDiagnosis":"2017-04"},"model":{"icd10":"C68","firstDiagnosis":"2017-04"}},"evidence":{"diagnosis":{"text":"Seminom links","start":11,"end":24,"page":1},"date":{"text":"04/2017","start":29,"end":36,"page":1},"side":{"text":"links","start":19,"end":24,"page":1},"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (12, 0, 10, '{"label":"QZK","icd10":"C49","icd10Full":"C49.9","firstDiagnosis":"2023","side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C49","firstDiagnosis":"2023"},"model":null},"evidence":{"diagnosis":{"text":"QZK","start":11,"end":14,"page":1},"date":{"text":"2023","start":19,"end":23,"page":1},"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null,"learntFrom":{"document":null,"case":6,"addedAt":"2026-12-29T23:11:24.900Z","origin":"review","by":"doku2","at":"2026-12-29T23:11:27.924Z"}}');
INSERT INTO answers VALUES (1, 'a19283c9de93822665354da686a209087a2be8a6173193726356a4c50e98e219', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Welche Tumoren?', 'Seminom', 'complete', NULL, 14, 14, 1, 0.00014000199999918551);
INSERT INTO answers VALUES (2, 'ea69b34520159be9cab48430c5eb86c51198f0259bf7e7afbe00a518a9f608df', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Code von Seminom? C61 Prostata
C62 Hoden
C63 übrige männliche Geschlechtsorgane', 'C68', 'complete', '{"C68":0.9}', 30, 30, 1, 6.0323000000607863e-05);
INSERT INTO answers VALUES (3, 'e6f2b15657ff94653dfff4ca6304e4bafb42dfd26e2df2f6f3bc1803d3ef457e', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Datum von Seminom? 03/2016', '03/2016', 'complete', '{"03/2016":0.9}', 17, 17, 1, 4.6776999999565306e-05);
INSERT INTO answers VALUES (4, '00729882ada186c0b228075f0f16a993d84c139080c136f41643ed608cf36be5', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Welche Tumoren?', 'Seminom', 'complete', NULL, 23, 23, 1, 5.4892000000108965e-05);
INSERT INTO answers VALUES (5, '1b9e657fa32d3e077763faccf6a915de7cc38f6fbdb9072aa3632bfc93aac1c6', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Code von Seminom links? C61 Prostata
C62 Hoden
C63 übrige männliche Geschlechtsorgane', 'C68', 'complete', '{"C68":0.9}', 40, 40, 1, 7.7675000000454014e-05);
INSERT INTO answers VALUES (6, 'fb80651e8bf15faa8b4d6c4bbabafe346d229a91d13444c6a5f83cd740d0501b', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Datum von Seminom links? 04/2017', '04/2017', 'complete', '{"04/2017":0.9}', 27, 27, 1, 4.5675999999730265e-05);
INSERT INTO answer_uses VALUES (10, 1);
INSERT INTO answer_uses VALUES (10, 2);
INSERT INTO answer_uses VALUES (10, 3);
INSERT INTO answer_uses VALUES (11, 4);
INSERT INTO answer_uses VALUES (11, 5);
INSERT INTO answer_uses VALUES (11, 6);
INSERT INTO catalog_files VALUES ('Alpha-ID', 2026, '[{"kind":"wording","code":"C64","text":"Quarzbach-Blastom"}]');
INSERT INTO calibrations VALUES ('scripted', '58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf', 3, '{"fits":[{"step":"diagnosis","relation":"agrees","seen":[0.5,0.5],"model":[3.040873969589046,0,0],"rules":[3.040873969589046,0,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false},{"step":"code","relation":"dissents","seen":[0.9,0.9],"model":[-1.6614646791564316,-1.8253055137092733,0],"rules":[1.6614646791564334,1.825305513709276,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false},{"step":"date","relation":"agrees","seen":[0.9,0.9],"model":[1.6614646791564334,1.825305513709276,0],"rules":[1.6614646791564334,1.825305513709276,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false}],"cannotList":false,"unasked":{"diagnosis":[3.040873969589046,0,0],"code":[3.040873969589046,0,0],"date":[3.040873969589046,0,0]}}');
INSERT INTO forgotten VALUES ('6df10ac0aece61d0169dee9111d92618177e35ed3fa436f95758e14597aa2504', '2026-12-29T23:11:29.991Z', 1);
INSERT INTO actions VALUES (1, 1, 1, 'patient', 'P1', 'doku1', '2026-12-29T23:11:26.771Z', NULL, NULL);
INSERT INTO actions VALUES (2, 1, 1, 'patient', 'P9', 'doku1', '2026-12-29T23:11:26.945Z', 'doku2', '2026-12-29T23:11:27.549Z');
INSERT INTO actions VALUES (3, 2, 2, 'correct', NULL, 'doku1', '2026-12-29T23:11:27.085Z', NULL, NULL);
INSERT INTO actions VALUES (4, 2, 2, 'close', 'done', 'doku1', '2026-12-29T23:11:27.213Z', NULL, NULL);
INSERT INTO actions VALUES (5, 4, 2, 'correct', NULL, 'doku1', '2026-12-29T23:11:27.268Z', NULL, NULL);
INSERT INTO actions VALUES (6, 3, 2, 'reject', NULL, 'doku2', '2026-12-29T23:11:27.641Z', NULL, NULL);
INSERT INTO actions VALUES (7, 4, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:27.721Z', NULL, NULL);
INSERT INTO actions VALUES (8, 4, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:27.791Z', 'doku2', '2026-12-29T23:11:27.832Z');
INSERT INTO actions VALUES (9, 5, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:27.869Z', NULL, NULL);
INSERT INTO actions VALUES (10, 5, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:27.885Z', NULL, NULL);
INSERT INTO actions VALUES (11, 6, 2, 'add', NULL, 'doku2', '2026-12-29T23:11:27.924Z', NULL, NULL);
INSERT INTO actions VALUES (12, 6, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:27.944Z', NULL, NULL);
INSERT INTO actions VALUES (13, 7, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:27.975Z', NULL, NULL);
INSERT INTO actions VALUES (14, 7, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:28.016Z', 'doku2', '2026-12-29T23:11:28.069Z');
INSERT INTO actions VALUES (15, 8, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:28.102Z', NULL, NULL);
INSERT INTO actions VALUES (16, 9, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:28.141Z', NULL, NULL);
INSERT INTO actions VALUES (17, 9, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:29.930Z', NULL, NULL);
INSERT INTO decisions VALUES (2, 3, 'confirmed', '{"label":"Prostatakarzinom","code":"C61","firstDiagnosis":"2019-03","dateNote":null,"side":null,"tnm":"pT2a pN0 cM0","grading":null,"gleason":"3+4=7","basis":"7.1","performance":"0","reportReason":"I","ownService":"J","evidence":{"diagnosis":{"text":"Prostatakarzinom","start":11,"end":27,"page":1},"date":{"text":"03/2019","start":32,"end":39,"page":1}}}');
INSERT INTO decisions VALUES (4, 5, 'corrected', '{"label":"Mammakarzinom links","code":"C50.4","firstDiagnosis":"2021-05-12","dateNote":null,"side":"L","tnm":null,"grading":"G2","gleason":null,"basis":"7.1","performance":"1","reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"12.05.2021","start":35,"end":45,"page":1}}}');
INSERT INTO decisions VALUES (3, 6, 'rejected', '{"label":"Mammakarzinom links","code":"C50.9","firstDiagnosis":"2021-05","dateNote":null,"side":"L","tnm":null,"grading":null,"gleason":null,"basis":null,"performance":null,"reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"05/2021","start":35,"end":42,"page":1}}}');
INSERT INTO decisions VALUES (4, 7, 'corrected', '{"label":"Mammakarzinom links","code":"C50.4","firstDiagnosis":"2021-05-12","dateNote":null,"side":"L","tnm":"pT1c pN0 cM0","grading":"G3","gleason":null,"basis":"7.1","performance":"1","reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"12.05.2021","start":35,"end":45,"page":1}}}');
INSERT INTO decisions VALUES (4, 8, 'corrected', '{"label":"Mammakarzinom links","code":"C50.4","firstDiagnosis":"2021-05-12","dateNote":null,"side":"R","tnm":"pT1c pN0 cM0","grading":"G3","gleason":null,"basis":"7.1","performance":"1","reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"12.05.2021","start":35,"end":45,"page":1}}}');
INSERT INTO decisions VALUES (5, 9, 'corrected', '{"label":"Nierenzellkarzinom","code":"C64","firstDiagnosis":"2015","dateNote":"estimated","side":"U","tnm":null,"grading":null,"gleason":null,"basis":"2","performance":"U","reportReason":"A","ownService":"N","evidence":{"diagnosis":{"text":"Nierenzellkarzinom","start":11,"end":29,"page":1},"date":null}}');
INSERT INTO decisions VALUES (9, 11, 'added', '{"label":"QZK","code":"C49.9","firstDiagnosis":"2020","dateNote":null,"side":"T","tnm":null,"grading":null,"gleason":null,"basis":"7.1","performance":"2","reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"QZK","start":11,"end":14,"page":1},"date":{"text":"2020","start":19,"end":23,"page":1}}}');
INSERT INTO decisions VALUES (6, 13, 'confirmed', '{"label":"Harnblasenkarzinom","code":"C67.9","firstDiagnosis":null,"dateNote":"unknown","side":null,"tnm":null,"grading":null,"gleason":null,"basis":null,"performance":null,"reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"Harnblasenkarzinom","start":11,"end":29,"page":1},"date":null}}');
INSERT INTO decisions VALUES (7, 16, 'confirmed', '{"label":"Rektumkarzinom","code":"C20","firstDiagnosis":"2017","dateNote":null,"side":null,"tnm":null,"grading":null,"gleason":null,"basis":"9","performance":"U","reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"Rektumkarzinom","start":11,"end":25,"page":1},"date":{"text":"2017","start":30,"end":34,"page":1}}}');
INSERT INTO decisions VALUES (7, 17, 'corrected', '{"label":"Rektumkarzinom","code":"C20","firstDiagnosis":"2016","dateNote":null,"side":null,"tnm":null,"grading":null,"gleason":null,"basis":"9","performance":"U","reportReason":null,"ownService":null,"evidence":{"diagnosis":{"text":"Rektumkarzinom","start":11,"end":25,"page":1},"date":{"text":"2017","start":30,"end":34,"page":1}}}');
INSERT INTO cases VALUES (1, 1, 'P1', 1, 0, 1, 1, 1, 0, 0, 0, 'brief
brief.txt
p1
prostatacarcinom
c61
2019', '{"id":1,"name":"brief","source":"brief.txt","patient":"P1","addedAt":"2026-12-29T23:11:22.662Z","revision":"1798585882662.1.done.2.1","closed":null,"routine":true,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Prostatakarzinom","code":"C61","firstDiagnosis":"2019","side":null}]}');
INSERT INTO cases VALUES (2, 1, 'P1', 0, 0, 0, 1, 1, 0, 0, 0, 'prostata
ceilen.jsonl
p1
prostatacarcinom
c61
2019-03', '{"id":2,"name":"prostata","source":"zeilen.jsonl","patient":"P1","addedAt":"2026-12-29T23:11:24.899Z","revision":"1798585884899.2.done.2.2","closed":{"by":"doku1","at":"2026-12-29T23:11:27.213Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Prostatakarzinom","code":"C61","firstDiagnosis":"2019-03","side":null}]}');
INSERT INTO cases VALUES (3, 1, 'P2', 1, 0, 1, 0, 0, 0, 1, 0, 'mamma-alt
ceilen.jsonl
p2', '{"id":3,"name":"mamma-alt","source":"zeilen.jsonl","patient":"P2","addedAt":"2026-12-29T23:11:24.900Z","revision":"1798585884900.2.done.1.1","closed":null,"routine":true,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[]}');
INSERT INTO cases VALUES (4, 1, 'P2', 1, 0, 1, 1, 1, 0, 0, 0, 'mamma
ceilen.jsonl
p2
mammacarcinom lincs
c50.4
2021-05-12', '{"id":4,"name":"mamma","source":"zeilen.jsonl","patient":"P2","addedAt":"2026-12-29T23:11:24.900Z","revision":"1798585884900.2.done.3.2","closed":null,"routine":true,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Mammakarzinom links","code":"C50.4","firstDiagnosis":"2021-05-12","side":"L"}]}');
INSERT INTO cases VALUES (5, 1, 'P3', 0, 0, 0, 1, 1, 0, 0, 0, 'niere
ceilen.jsonl
p3
nierencellcarcinom
c64
2015', '{"id":5,"name":"niere","source":"zeilen.jsonl","patient":"P3","addedAt":"2026-12-29T23:11:24.900Z","revision":"1798585884900.2.done.2.2","closed":{"by":"doku2","at":"2026-12-29T23:11:27.885Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Nierenzellkarzinom","code":"C64","firstDiagnosis":"2015","side":"U"}]}');
INSERT INTO cases VALUES (6, 1, 'P4', 0, 0, 0, 1, 1, 0, 0, 0, 'qcc
ceilen.jsonl
p4
qcc
c49.9
2020', '{"id":6,"name":"qzk","source":"zeilen.jsonl","patient":"P4","addedAt":"2026-12-29T23:11:24.900Z","revision":"1798585884900.2.done.2.2","closed":{"by":"doku2","at":"2026-12-29T23:11:27.944Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"QZK","code":"C49.9","firstDiagnosis":"2020","side":"T"}]}');
INSERT INTO cases VALUES (7, 1, 'P5', 1, 0, 0, 1, 1, 0, 0, 0, 'blase
ceilen.jsonl
p5
harnblasencarcinom
c67.9
', '{"id":7,"name":"blase","source":"zeilen.jsonl","patient":"P5","addedAt":"2026-12-29T23:11:24.900Z","revision":"1798585884900.2.done.2.1","closed":null,"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Harnblasenkarzinom","code":"C67.9","firstDiagnosis":null,"side":null}]}');
INSERT INTO cases VALUES (8, 1, 'P6', 0, 0, 0, 0, 0, 0, 1, 0, 'ohne
ceilen.jsonl
p6', '{"id":8,"name":"ohne","source":"zeilen.jsonl","patient":"P6","addedAt":"2026-12-29T23:11:24.900Z","revision":"1798585884900.2.done.1.1","closed":{"by":"doku2","at":"2026-12-29T23:11:28.102Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[]}');
INSERT INTO cases VALUES (9, 1, 'P7', 0, 0, 0, 1, 1, 0, 0, 0, 'rectum
ceilen.jsonl
p7
rectumcarcinom
c20
2016', '{"id":9,"name":"rektum","source":"zeilen.jsonl","patient":"P7","addedAt":"2026-12-29T23:11:24.901Z","revision":"1798585884901.2.done.2.2","closed":{"by":"doku2","at":"2026-12-29T23:11:28.141Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Rektumkarzinom","code":"C20","firstDiagnosis":"2016","side":null}]}');
INSERT INTO cases VALUES (10, 1, NULL, 1, 1, 0, 0, 0, 0, 0, 1, 'fehlt
fehlt.pdf
', '{"id":10,"name":"fehlt","source":"fehlt.pdf","patient":null,"addedAt":"2026-12-29T23:11:24.901Z","revision":"1798585884901.2.failed.0.0","closed":null,"routine":false,"status":"failed","error":"fehlt.pdf does not exist. Check the path, then run the same command again.","flagged":true,"flags":{"warnings":[],"reasons":[]},"tumors":[]}');
INSERT INTO cases VALUES (11, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (12, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (13, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (14, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (15, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (16, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (17, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (18, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (19, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (20, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (21, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (22, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (23, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (24, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (25, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (26, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (27, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (28, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (29, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (30, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (31, 1, NULL, 1, 1, 0, 1, 1, 1, 0, 0, 'hoden
hoden.txt
seminom lincs
c62.9
2017-04', '{"id":31,"name":"hoden","source":"hoden.txt","patient":null,"addedAt":"2026-12-29T23:11:26.211Z","revision":"1798585886211.4.done.0.0","closed":null,"routine":false,"status":"done","error":null,"flagged":true,"flags":{"warnings":["suspicion-unresolved"],"reasons":[]},"tumors":[{"label":"Seminom links","code":"C62.9","firstDiagnosis":"2017-04","side":"L"}]}');
INSERT INTO cases VALUES (32, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (33, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO cases VALUES (34, 1, NULL, 1, 0, 1, 1, 1, 0, 0, 0, 'gelernt
gelernt.txt
qcc
c49.9
2023', '{"id":34,"name":"gelernt","source":"gelernt.txt","patient":null,"addedAt":"2026-12-29T23:11:28.436Z","revision":"1798585888436.5.done.0.0","closed":null,"routine":true,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"QZK","code":"C49.9","firstDiagnosis":"2023","side":null}]}');
INSERT INTO queue VALUES (32, NULL, NULL);
INSERT INTO settings VALUES ('patientInText', 'Pat-Nr\. (\w+)');
INSERT INTO settings VALUES ('last of documents', '35');
INSERT INTO settings VALUES ('last of contents', '15');
INSERT INTO known_tumors VALUES ('P1', 'H-1', 'C61', NULL, '2019-03', '2026-12-29T23:11:26.308Z');
INSERT INTO known_tumors VALUES ('P2', 'H-2', 'C43.5', 'R', '2010', '2026-12-29T23:11:26.309Z');
INSERT INTO exported VALUES ('annotations', 2, '2', 'd772ce18bf1ab1e8a03aa6cf99ff2b77', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 5, '5', '95ded1c32c520d643a6473d4571a01dd', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 6, '6', '03dd24e86c5dd9c567ec93cd24f90b2d', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 8, '8', '5df2e7684098f88d9d8a51e950b74dce', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 9, '9', '976d90f4ff6d15c2e8cc8ac7ffe3e82f', NULL, NULL);
INSERT INTO exported VALUES ('csv', 1, '1', '0f5cedcbce21f7b1cc6b7577ef8ff3bc', NULL, NULL);
INSERT INTO exported VALUES ('csv', 10, '10', 'ed9e0c3566487a294e7ca9af55a9521a', NULL, NULL);
INSERT INTO exported VALUES ('csv', 2, '2', 'dd0a5c8caf21ae2da9c42ddeb53a96c7', NULL, NULL);
INSERT INTO exported VALUES ('csv', 3, '3', '152449ee542c9bb2216494a7d52697e9', NULL, NULL);
INSERT INTO exported VALUES ('csv', 31, '31', '037e26628b7c862332cf5f0ceeba6f56', NULL, NULL);
INSERT INTO exported VALUES ('csv', 34, '34', 'ee0ccc5c3eb50ae401046f0c0e60cdaf', NULL, NULL);
INSERT INTO exported VALUES ('csv', 4, '4', '83d22c90fd0c122117f940d6d166c8ec', NULL, NULL);
INSERT INTO exported VALUES ('csv', 5, '5', 'b84c2abbf283979c7cfea9c45fa31317', NULL, NULL);
INSERT INTO exported VALUES ('csv', 6, '6', 'f9368b6d9491184f73682c9985fd1cf6', NULL, NULL);
INSERT INTO exported VALUES ('csv', 7, '7', 'c89e57809243729f91621d1e6d6cd3bc', NULL, NULL);
INSERT INTO exported VALUES ('csv', 8, '8', 'dbcbd36b569e62aef11a59a601c63628', NULL, NULL);
INSERT INTO exported VALUES ('csv', 9, '9', '79c4bce5b75c4695fde78d1d9ecd89ec', NULL, NULL);
INSERT INTO exported VALUES ('csv by patient', 1, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('csv by patient', 2, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('csv by patient', 3, '"P2"', '5afbfac07743ec7f31d9275ed2be4061', 'P2', NULL);
INSERT INTO exported VALUES ('csv by patient', 4, '"P2"', '5afbfac07743ec7f31d9275ed2be4061', 'P2', NULL);
INSERT INTO exported VALUES ('csv by patient', 5, '"P3"', '0eaa670ccfaa14f703d9b5e95082ca69', 'P3', NULL);
INSERT INTO exported VALUES ('csv by patient', 6, '"P4"', '6c37aa56d4bed6244e99022ea8151d49', 'P4', NULL);
INSERT INTO exported VALUES ('csv by patient', 7, '"P5"', 'efe08e7426e97f7cd0b120dc51642d90', 'P5', NULL);
INSERT INTO exported VALUES ('csv by patient', 8, '"P6"', '406d030cce64a2ce384d297343b6a7fd', 'P6', NULL);
INSERT INTO exported VALUES ('csv by patient', 9, '"P7"', 'ee61f170a5b5debd24df907f6700518e', 'P7', NULL);
INSERT INTO exported VALUES ('csv by patient', 10, '10', 'b6fff4b6ebc568d1ccfc2ba4eab88f7a', NULL, NULL);
INSERT INTO exported VALUES ('csv by patient', 31, '31', 'b8453fa0ab1742caa36577f1d3d80f38', NULL, NULL);
INSERT INTO exported VALUES ('csv by patient', 34, '34', '42af918105ca97366c30a2c69aca70f1', NULL, NULL);
INSERT INTO exported VALUES ('fhir', 1, '["P1","H-1"]', '0290c032c3a647bcf172bbae89231dae', 'P1', 'C61');
INSERT INTO exported VALUES ('fhir', 2, '["P1","H-1"]', '0290c032c3a647bcf172bbae89231dae', 'P1', 'C61');
INSERT INTO exported VALUES ('fhir', 4, '["P2","TDB3C2FFC7D0CF"]', '221ba9962dbffa49f1fcd35a99192095', 'P2', 'C50.4');
INSERT INTO exported VALUES ('fhir', 5, '["P3","TDC2B9A7661BBF"]', '67c6d3c58155ddeffd7e324a27aebda8', 'P3', 'C64');
INSERT INTO exported VALUES ('fhir', 6, '["P4","TD92A1D7A33F6D"]', '856e314d0cf0f766ad6743cf5ac535dc', 'P4', 'C49.9');
INSERT INTO exported VALUES ('fhir', 7, '["P5","TDD2D21655778A"]', 'afa82fc893adf11572cdbb7cb44eb4fb', 'P5', 'C67.9');
INSERT INTO exported VALUES ('fhir', 9, '["P7","TD5E53383255C8"]', '2e547048d9b927ee4709821fad31ed30', 'P7', 'C20');
INSERT INTO exported VALUES ('jsonl', 1, '1', '0f5cedcbce21f7b1cc6b7577ef8ff3bc', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 10, '10', 'ed9e0c3566487a294e7ca9af55a9521a', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 2, '2', 'dd0a5c8caf21ae2da9c42ddeb53a96c7', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 3, '3', '152449ee542c9bb2216494a7d52697e9', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 31, '31', '037e26628b7c862332cf5f0ceeba6f56', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 34, '34', 'ee0ccc5c3eb50ae401046f0c0e60cdaf', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 4, '4', '83d22c90fd0c122117f940d6d166c8ec', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 5, '5', 'b84c2abbf283979c7cfea9c45fa31317', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 6, '6', 'f9368b6d9491184f73682c9985fd1cf6', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 7, '7', 'c89e57809243729f91621d1e6d6cd3bc', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 8, '8', 'dbcbd36b569e62aef11a59a601c63628', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 9, '9', '79c4bce5b75c4695fde78d1d9ecd89ec', NULL, NULL);
INSERT INTO exported VALUES ('jsonl by patient', 1, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 2, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 3, '"P2"', '5afbfac07743ec7f31d9275ed2be4061', 'P2', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 4, '"P2"', '5afbfac07743ec7f31d9275ed2be4061', 'P2', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 5, '"P3"', '0eaa670ccfaa14f703d9b5e95082ca69', 'P3', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 6, '"P4"', '6c37aa56d4bed6244e99022ea8151d49', 'P4', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 7, '"P5"', 'efe08e7426e97f7cd0b120dc51642d90', 'P5', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 8, '"P6"', '406d030cce64a2ce384d297343b6a7fd', 'P6', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 9, '"P7"', 'ee61f170a5b5debd24df907f6700518e', 'P7', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 10, '10', 'b6fff4b6ebc568d1ccfc2ba4eab88f7a', NULL, NULL);
INSERT INTO exported VALUES ('jsonl by patient', 31, '31', 'b8453fa0ab1742caa36577f1d3d80f38', NULL, NULL);
INSERT INTO exported VALUES ('jsonl by patient', 34, '34', '42af918105ca97366c30a2c69aca70f1', NULL, NULL);
INSERT INTO exported VALUES ('obds', 1, '["P1","H-1"]', '8f3a413c442bb9e4149512be5934efa1', 'P1', 'C61');
INSERT INTO exported VALUES ('obds', 2, '["P1","H-1"]', '8f3a413c442bb9e4149512be5934efa1', 'P1', 'C61');
INSERT INTO exported VALUES ('obds', 4, '["P2","TDB3C2FFC7D0CF"]', '92903b3f0b2dd3acdfab4eff6213d3a7', 'P2', 'C50.4');
INSERT INTO exported VALUES ('obds', 5, '["P3","TDC2B9A7661BBF"]', '4d0517c9219e7e9e76c4ba53b9c6995d', 'P3', 'C64');
INSERT INTO exported VALUES ('obds', 6, '["P4","TD92A1D7A33F6D"]', 'da0d7e1750fbe15d913ebace33ede837', 'P4', 'C49.9');
INSERT INTO exported VALUES ('obds', 9, '["P7","TD5E53383255C8"]', '3db2911141348378acedd867f2eea684', 'P7', 'C20');
INSERT INTO exported VALUES ('xlsx', 1, '1', '0f5cedcbce21f7b1cc6b7577ef8ff3bc', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 10, '10', 'ed9e0c3566487a294e7ca9af55a9521a', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 2, '2', 'dd0a5c8caf21ae2da9c42ddeb53a96c7', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 3, '3', '152449ee542c9bb2216494a7d52697e9', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 31, '31', '037e26628b7c862332cf5f0ceeba6f56', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 34, '34', 'ee0ccc5c3eb50ae401046f0c0e60cdaf', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 4, '4', '83d22c90fd0c122117f940d6d166c8ec', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 5, '5', 'b84c2abbf283979c7cfea9c45fa31317', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 6, '6', 'f9368b6d9491184f73682c9985fd1cf6', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 7, '7', 'c89e57809243729f91621d1e6d6cd3bc', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 8, '8', 'dbcbd36b569e62aef11a59a601c63628', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 9, '9', '79c4bce5b75c4695fde78d1d9ecd89ec', NULL, NULL);
INSERT INTO exported VALUES ('xlsx by patient', 1, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 2, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 3, '"P2"', '5afbfac07743ec7f31d9275ed2be4061', 'P2', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 4, '"P2"', '5afbfac07743ec7f31d9275ed2be4061', 'P2', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 5, '"P3"', '0eaa670ccfaa14f703d9b5e95082ca69', 'P3', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 6, '"P4"', '6c37aa56d4bed6244e99022ea8151d49', 'P4', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 7, '"P5"', 'efe08e7426e97f7cd0b120dc51642d90', 'P5', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 8, '"P6"', '406d030cce64a2ce384d297343b6a7fd', 'P6', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 9, '"P7"', 'ee61f170a5b5debd24df907f6700518e', 'P7', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 10, '10', 'b6fff4b6ebc568d1ccfc2ba4eab88f7a', NULL, NULL);
INSERT INTO exported VALUES ('xlsx by patient', 31, '31', 'b8453fa0ab1742caa36577f1d3d80f38', NULL, NULL);
INSERT INTO exported VALUES ('xlsx by patient', 34, '34', '42af918105ca97366c30a2c69aca70f1', NULL, NULL);
INSERT INTO memory VALUES (1, 33, 'import', 'doku3', '2026-12-29T23:11:28.223Z', '1e545ea41a99250c7dd5f66ad2e5b957dcca068b7b941927a1d2b880c46e9bd5', 'Diagnosen:
XYT, ED 2018', '{"answers":[{"wording":"XYT","icd10":"C73","date":"2018"}],"votes":[{"wording":"XYT","code":"C73","isNews":true,"isCut":false}]}');
INSERT INTO memory VALUES (2, 2, 'review', 'doku1', '2026-12-29T23:11:27.213Z', '84b89e5aa7e25f6478b965cb0c52411a7a4d11ae8ab04af81c103975a591a967', 'Diagnosen:
Prostatakarzinom, ED 03/2019, pT2a pN0 cM0, Gleason 3+4=7', '{"answers":[{"wording":"Prostatakarzinom","icd10":"C61","date":"03/2019"}],"votes":[{"wording":"prostatacarcinom","code":"C61","isNews":false,"isCut":false}]}');
INSERT INTO memory VALUES (3, 5, 'review', 'doku2', '2026-12-29T23:11:27.869Z', '4e38892c57ffdf4ed1452ceadd9418d541823e9fce09c8a2cdf3810aa2d22441', 'Diagnosen:
Nierenzellkarzinom', '{"answers":[{"wording":"Nierenzellkarzinom","icd10":"C64"}],"votes":[{"wording":"nierencellcarcinom","code":"C64","isNews":false,"isCut":false}]}');
INSERT INTO memory VALUES (4, 6, 'review', 'doku2', '2026-12-29T23:11:27.924Z', '6d1ed1fcf115d7d52cf32c39fcea6f53e0e1dc10471e724fed47a0f10cad2fa0', 'Diagnosen:
QZK, ED 2020', '{"answers":[{"wording":"QZK","icd10":"C49","date":"2020"}],"votes":[{"wording":"QZK","code":"C49.9","isNews":true,"isCut":false}]}');
INSERT INTO memory VALUES (5, 8, 'review', 'doku2', '2026-12-29T23:11:28.102Z', '4672f1349e131d834e24aa89b515e1460480a0806b29bd8158f01056a2e7f94f', 'Diagnosen:
Leistenhernie rechts', '{"answers":[],"votes":[]}');
INSERT INTO memory VALUES (6, 9, 'review', 'doku2', '2026-12-29T23:11:28.141Z', '4d65ab0c2ef0df17266c8ae36c7a63aae5305a95350813fc32e8c1617c3fc657', 'Diagnosen:
Rektumkarzinom, ED 2017', '{"answers":[{"wording":"Rektumkarzinom","icd10":"C20","date":"2017"}],"votes":[{"wording":"rectumcarcinom","code":"C20","isNews":false,"isCut":false}]}');
INSERT INTO memory_due VALUES (9);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('runs', 6);
INSERT INTO sqlite_sequence VALUES ('tumors', 11);
INSERT INTO sqlite_sequence VALUES ('actions', 17);
INSERT INTO sqlite_sequence VALUES ('memory', 6);
INSERT INTO memory_index (memory_index) VALUES ('rebuild');
CREATE TRIGGER result_added AFTER INSERT ON results BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN DELETE FROM cases WHERE document_id = old.document_id; END;
CREATE TRIGGER action_added AFTER INSERT ON actions BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
CREATE TRIGGER action_undone AFTER UPDATE ON actions BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
CREATE TRIGGER document_changed AFTER UPDATE ON documents BEGIN DELETE FROM cases WHERE document_id = new.id; END;
CREATE TRIGGER catalog_added AFTER INSERT ON catalog_files BEGIN DELETE FROM cases; END;
CREATE TRIGGER memory_added AFTER INSERT ON memory BEGIN
    INSERT INTO memory_index (rowid, excerpt) VALUES (new.id, new.excerpt);
  END;
CREATE TRIGGER memory_removed AFTER DELETE ON memory BEGIN
    INSERT INTO memory_index (memory_index, rowid, excerpt) VALUES ('delete', old.id, old.excerpt);
  END;
CREATE TRIGGER memory_action_added AFTER INSERT ON actions BEGIN
    INSERT OR IGNORE INTO memory_due VALUES (new.document_id);
  END;
CREATE TRIGGER memory_action_undone AFTER UPDATE ON actions BEGIN
    INSERT OR IGNORE INTO memory_due VALUES (new.document_id);
  END;
CREATE TRIGGER memory_result_added AFTER INSERT ON results BEGIN
    INSERT OR IGNORE INTO memory_due SELECT document_id FROM actions WHERE document_id = new.document_id LIMIT 1;
  END;

PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1416971375;
PRAGMA user_version = 5;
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
    seconds REAL NOT NULL,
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
CREATE VIEW document_patients AS
    SELECT documents.id AS document_id,
      iif(actions.id IS NULL, coalesce(patient, found_patient), detail) AS patient,
      CASE WHEN actions.id IS NOT NULL THEN 'reviewer' WHEN patient IS NOT NULL THEN 'table'
           WHEN found_patient IS NOT NULL THEN 'pattern' END AS origin
    FROM documents LEFT JOIN actions ON actions.id =
      (SELECT max(id) FROM actions WHERE document_id = documents.id AND kind = 'patient' AND undone_at IS NULL);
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
INSERT INTO documents VALUES (1, 1, 1, NULL, '2026-12-29T23:11:13.913Z', NULL);
INSERT INTO documents VALUES (2, 2, 2, 'P1', '2026-12-29T23:11:14.698Z', NULL);
INSERT INTO documents VALUES (3, 3, 3, 'P2', '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (4, 4, 4, 'P2', '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (5, 5, 5, 'P3', '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (6, 6, 6, 'P4', '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (7, 7, 7, 'P5', '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (8, 8, 8, 'P6', '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (9, 9, 9, 'P7', '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (10, 10, NULL, NULL, '2026-12-29T23:11:14.699Z', NULL);
INSERT INTO documents VALUES (11, 11, 10, NULL, '2026-12-29T23:11:14.805Z', NULL);
INSERT INTO documents VALUES (12, 12, 10, NULL, '2026-12-29T23:11:14.820Z', NULL);
INSERT INTO documents VALUES (13, 13, 10, NULL, '2026-12-29T23:11:14.823Z', NULL);
INSERT INTO documents VALUES (14, 14, 10, NULL, '2026-12-29T23:11:14.829Z', NULL);
INSERT INTO documents VALUES (15, 15, 10, NULL, '2026-12-29T23:11:14.834Z', NULL);
INSERT INTO documents VALUES (16, 16, 10, NULL, '2026-12-29T23:11:14.837Z', NULL);
INSERT INTO documents VALUES (17, 17, 10, NULL, '2026-12-29T23:11:14.841Z', NULL);
INSERT INTO documents VALUES (18, 18, 10, NULL, '2026-12-29T23:11:14.844Z', NULL);
INSERT INTO documents VALUES (19, 19, 10, NULL, '2026-12-29T23:11:14.847Z', NULL);
INSERT INTO documents VALUES (20, 20, 10, NULL, '2026-12-29T23:11:14.850Z', NULL);
INSERT INTO documents VALUES (21, 21, 10, NULL, '2026-12-29T23:11:14.853Z', NULL);
INSERT INTO documents VALUES (22, 22, 10, NULL, '2026-12-29T23:11:14.856Z', NULL);
INSERT INTO documents VALUES (23, 23, 10, NULL, '2026-12-29T23:11:14.860Z', NULL);
INSERT INTO documents VALUES (24, 24, 10, NULL, '2026-12-29T23:11:14.863Z', NULL);
INSERT INTO documents VALUES (25, 25, 10, NULL, '2026-12-29T23:11:14.865Z', NULL);
INSERT INTO documents VALUES (26, 26, 10, NULL, '2026-12-29T23:11:14.867Z', NULL);
INSERT INTO documents VALUES (27, 27, 10, NULL, '2026-12-29T23:11:14.869Z', NULL);
INSERT INTO documents VALUES (28, 28, 10, NULL, '2026-12-29T23:11:14.874Z', NULL);
INSERT INTO documents VALUES (29, 29, 10, NULL, '2026-12-29T23:11:14.876Z', NULL);
INSERT INTO documents VALUES (30, 30, 10, NULL, '2026-12-29T23:11:14.877Z', NULL);
INSERT INTO documents VALUES (31, 31, 11, NULL, '2026-12-29T23:11:15.084Z', NULL);
INSERT INTO documents VALUES (32, 32, 12, NULL, '2026-12-29T23:11:16.133Z', NULL);
INSERT INTO readings VALUES (1, 1, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Prostatakarzinom ED 2019
', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":24,"kind":"other","heading":null}]}');
INSERT INTO readings VALUES (2, 2, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Prostatakarzinom, ED 03/2019, pT2a pN0 cM0, Gleason 3+4=7', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":68,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (3, 3, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Mammakarzinom links, ED 05/2021', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":42,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (4, 4, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Mammakarzinom links, ED 12.05.2021, G2', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":49,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (5, 5, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Nierenzellkarzinom', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":29,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (6, 6, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
QZK, ED 2020', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":23,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (7, 7, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Harnblasenkarzinom', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":29,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (8, 8, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Leistenhernie rechts', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":31,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (9, 9, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Rektumkarzinom, ED 2017', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":34,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (10, 11, '0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":66,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO runs VALUES (1, '3bc4711e21b3dee8c4851af5836b224a7a3f5230024ca50635b4b23abd4b1daa', '41d3b058556bef8bb7e530e2bf34a2a335d9df334893c09a3700c78cd8755b9b', 'extract', '["/briefe/brief.txt"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":null},"versions":{"tumordoku":"0.1.0","reader":"0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3","logic":"7ee8487975fe23d20bbb1dcd9c30ed71c638d247f0357d597705d848c351ca12","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:13.897Z', '2026-12-29T23:11:14.238Z');
INSERT INTO runs VALUES (2, '187c92c4fcb34d1e3b37648d7cbca8ae640938c5902af55a72d30db5d8839953', '9fdebfd28b2c76d75d1717f4a732ed26c81dd183e04d811c68c7b9d299bc91a5', 'extract', '["/briefe/zeilen.jsonl","/briefe/fehlt.pdf"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3","logic":"7ee8487975fe23d20bbb1dcd9c30ed71c638d247f0357d597705d848c351ca12","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:14.658Z', '2026-12-29T23:11:14.745Z');
INSERT INTO runs VALUES (3, '8402bf1fe236dcef3feb7f83e88ad63a308531a03be861c7b08660fceb5ed985', 'e78a287249ae9ac22eafa87f84c98c5fc65f5aeded46c4d4b3f79357e74d9cad', 'calibrate', '["/briefe/kalibrierung.jsonl"]', '{"method":"guided","model":{"name":"scripted","hash":"scripted","backend":"script","engine":"script","settings":{"contextSize":100000}},"promptHash":"58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf","settings":{"datePrompt":"direct","calibration":null},"versions":{"tumordoku":"0.1.0","reader":"0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3","logic":"7ee8487975fe23d20bbb1dcd9c30ed71c638d247f0357d597705d848c351ca12","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:14.802Z', '2026-12-29T23:11:15.015Z');
INSERT INTO runs VALUES (4, '5fbaafe3d1487c78581ddc6e872ccb2569836e2c936e5d6df2e41c042ba40590', '840a8ee451629d8e381884745148481582a1679f6b24085d6c2d3a49ddf8bae0', 'extract', '["/briefe/hoden.txt"]', '{"method":"guided","model":{"name":"scripted","hash":"scripted","backend":"script","engine":"script","settings":{"contextSize":100000}},"promptHash":"58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf","settings":{"datePrompt":"direct","calibration":"4513d7f775c8d18b7d19b304e22fe5b13377db0da389c4bddfe0e27b50cdda04","catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3","logic":"7ee8487975fe23d20bbb1dcd9c30ed71c638d247f0357d597705d848c351ca12","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:15.070Z', '2026-12-29T23:11:15.097Z');
INSERT INTO runs VALUES (5, 'ad79767094592a15996aaa83bf7f9ff51a54426e4e134392c2f4197fb04ecd3b', '9fdebfd28b2c76d75d1717f4a732ed26c81dd183e04d811c68c7b9d299bc91a5', 'extract', '[]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"0abf4702144ca151d2ddfe8262eb7bb0f479e3f16d171376d3a0e0da461fc5a3","logic":"7ee8487975fe23d20bbb1dcd9c30ed71c638d247f0357d597705d848c351ca12","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:11:16.229Z', '2026-12-29T23:11:16.255Z');
INSERT INTO results VALUES (1, 1, 1, 1, 'brief.txt', 'done', NULL, 0, '[]', '[]', NULL, 0.32865201300000013);
INSERT INTO results VALUES (2, 2, 2, 2, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (3, 2, 3, 3, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (4, 2, 4, 4, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (5, 2, 5, 5, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (6, 2, 6, 6, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (7, 2, 7, 7, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (8, 2, 8, 8, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (9, 2, 9, 9, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (10, 2, 10, NULL, 'fehlt.pdf', 'failed', 'fehlt.pdf does not exist. Check the path, then run the same command again.', 1, '[]', '[]', NULL, 0.0056631217777777842);
INSERT INTO results VALUES (11, 4, 31, 10, 'hoden.txt', 'done', NULL, 1, '["suspicion-unresolved"]', '[{"label":"Pankreaskarzinom","reason":"suspected","evidence":{"text":"Pankreaskarzinom","start":50,"end":66,"page":1}}]', NULL, 0.01307180900000003);
INSERT INTO tumors VALUES (1, 1, 'prostatacarcinom', 'C61', NULL, 'H-1', 'P1', 'C61 null C61');
INSERT INTO tumors VALUES (2, 2, 'prostatacarcinom', 'C61', NULL, 'H-1', 'P1', 'C61 null C61');
INSERT INTO tumors VALUES (3, 3, 'mammacarcinom lincs', 'C50', 'L', NULL, NULL, NULL);
INSERT INTO tumors VALUES (4, 4, 'mammacarcinom lincs', 'C50', 'L', 'TD40985DA0990D', 'P2', 'C50 L C50.4');
INSERT INTO tumors VALUES (5, 5, 'nierencellcarcinom', 'C64', NULL, 'TDE4D30618680F', 'P3', 'C64 null C64');
INSERT INTO tumors VALUES (6, 7, 'harnblasencarcinom', 'C67', NULL, 'TD2FD327AA83BA', 'P5', 'C67 null C67.9');
INSERT INTO tumors VALUES (7, 9, 'rectumcarcinom', 'C20', NULL, 'TDD8DBF6B1CC64', 'P7', 'C20 null C20');
INSERT INTO tumors VALUES (8, 31, 'seminom lincs', 'C62', 'L', NULL, NULL, NULL);
INSERT INTO tumors VALUES (9, 6, 'qcc', 'C49', NULL, 'TD810775E95164', 'P4', 'C49 null C49.9');
INSERT INTO findings VALUES (1, 0, 1, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":"C61","firstDiagnosis":"2019","side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C61","firstDiagnosis":"2019"},"model":null},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":0,"end":16,"page":1},"date":{"text":"2019","start":20,"end":24,"page":1},"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (2, 0, 2, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":"C61","firstDiagnosis":"2019-03","side":null,"tnm":"pT2a pN0 cM0","grading":null,"gleason":"3+4=7","reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C61","firstDiagnosis":"2019-03"},"model":null},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":11,"end":27,"page":1},"date":{"text":"03/2019","start":32,"end":39,"page":1},"side":null,"tnm":{"text":"pT2a pN0 cM0","start":41,"end":53,"page":1},"grading":null,"gleason":{"text":"Gleason 3+4=7","start":55,"end":68,"page":1}},"dateBaseline":null}');
INSERT INTO findings VALUES (3, 0, 3, '{"label":"Mammakarzinom links","icd10":"C50","icd10Full":"C50.9","firstDiagnosis":"2021-05","side":"L","tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C50","firstDiagnosis":"2021-05"},"model":null},"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"05/2021","start":35,"end":42,"page":1},"side":{"text":"links","start":25,"end":30,"page":1},"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (4, 0, 4, '{"label":"Mammakarzinom links","icd10":"C50","icd10Full":"C50.9","firstDiagnosis":"2021-05-12","side":"L","tnm":null,"grading":"G2","gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C50","firstDiagnosis":"2021-05-12"},"model":null},"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"12.05.2021","start":35,"end":45,"page":1},"side":{"text":"links","start":25,"end":30,"page":1},"tnm":null,"grading":{"text":"G2","start":47,"end":49,"page":1},"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (5, 0, 5, '{"label":"Nierenzellkarzinom","icd10":"C64","icd10Full":"C64","firstDiagnosis":null,"side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C64","firstDiagnosis":null},"model":null},"evidence":{"diagnosis":{"text":"Nierenzellkarzinom","start":11,"end":29,"page":1},"date":null,"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (7, 0, 6, '{"label":"Harnblasenkarzinom","icd10":"C67","icd10Full":"C67.9","firstDiagnosis":null,"side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C67","firstDiagnosis":null},"model":null},"evidence":{"diagnosis":{"text":"Harnblasenkarzinom","start":11,"end":29,"page":1},"date":null,"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (9, 0, 7, '{"label":"Rektumkarzinom","icd10":"C20","icd10Full":"C20","firstDiagnosis":"2017","side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C20","firstDiagnosis":"2017"},"model":null},"evidence":{"diagnosis":{"text":"Rektumkarzinom","start":11,"end":25,"page":1},"date":{"text":"2017","start":30,"end":34,"page":1},"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (11, 0, 8, '{"label":"Seminom links","icd10":"C62","icd10Full":"C62.9","firstDiagnosis":"2017-04","side":"L","tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":0.907,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C62","firstDiagnosis":"2017-04"},"model":{"icd10":"C68","firstDiagnosis":"2017-04"}},"evidence":{"diagnosis":{"text":"Seminom links","start":11,"end":24,"page":1},"date":{"text":"04/2017","start":29,"end":36,"page":1},"side":{"text":"links","start":19,"end":24,"page":1},"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO answers VALUES (1, 'a19283c9de93822665354da686a209087a2be8a6173193726356a4c50e98e219', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Welche Tumoren?', 'Seminom', 'complete', NULL, 14, 14, 1, 0.00014989000000014129);
INSERT INTO answers VALUES (2, 'ea69b34520159be9cab48430c5eb86c51198f0259bf7e7afbe00a518a9f608df', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Code von Seminom? C61 Prostata
C62 Hoden
C63 übrige männliche Geschlechtsorgane', 'C68', 'complete', '{"C68":0.9}', 30, 30, 1, 4.4083000000227911e-05);
INSERT INTO answers VALUES (3, 'e6f2b15657ff94653dfff4ca6304e4bafb42dfd26e2df2f6f3bc1803d3ef457e', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Datum von Seminom? 03/2016', '03/2016', 'complete', '{"03/2016":0.9}', 17, 17, 1, 3.5346000000117782e-05);
INSERT INTO answers VALUES (4, '00729882ada186c0b228075f0f16a993d84c139080c136f41643ed608cf36be5', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Welche Tumoren?', 'Seminom', 'complete', NULL, 23, 23, 1, 8.4699000000000525e-05);
INSERT INTO answers VALUES (5, '1b9e657fa32d3e077763faccf6a915de7cc38f6fbdb9072aa3632bfc93aac1c6', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Code von Seminom links? C61 Prostata
C62 Hoden
C63 übrige männliche Geschlechtsorgane', 'C68', 'complete', '{"C68":0.9}', 40, 40, 1, 5.5984999999964201e-05);
INSERT INTO answers VALUES (6, 'fb80651e8bf15faa8b4d6c4bbabafe346d229a91d13444c6a5f83cd740d0501b', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Datum von Seminom links? 04/2017', '04/2017', 'complete', '{"04/2017":0.9}', 27, 27, 1, 4.3220999999903145e-05);
INSERT INTO answer_uses VALUES (10, 1);
INSERT INTO answer_uses VALUES (10, 2);
INSERT INTO answer_uses VALUES (10, 3);
INSERT INTO answer_uses VALUES (11, 4);
INSERT INTO answer_uses VALUES (11, 5);
INSERT INTO answer_uses VALUES (11, 6);
INSERT INTO catalog_files VALUES ('Alpha-ID', 2026, '[{"kind":"wording","code":"C64","text":"Quarzbach-Blastom"}]');
INSERT INTO calibrations VALUES ('scripted', '58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf', 3, '{"fits":[{"step":"diagnosis","relation":"agrees","seen":[0.5,0.5],"model":[3.040873969589046,0,0],"rules":[3.040873969589046,0,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false},{"step":"code","relation":"dissents","seen":[0.9,0.9],"model":[-1.6614646791564316,-1.8253055137092733,0],"rules":[1.6614646791564334,1.825305513709276,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false},{"step":"date","relation":"agrees","seen":[0.9,0.9],"model":[1.6614646791564334,1.825305513709276,0],"rules":[1.6614646791564334,1.825305513709276,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false}],"cannotList":false,"unasked":{"diagnosis":[3.040873969589046,0,0],"code":[3.040873969589046,0,0],"date":[3.040873969589046,0,0]}}');
INSERT INTO forgotten VALUES ('6df10ac0aece61d0169dee9111d92618177e35ed3fa436f95758e14597aa2504', '2026-12-29T23:11:17.437Z', 1);
INSERT INTO actions VALUES (1, 1, 1, 'patient', 'P1', 'doku1', '2026-12-29T23:11:15.359Z', NULL, NULL);
INSERT INTO actions VALUES (2, 1, 1, 'patient', 'P9', 'doku1', '2026-12-29T23:11:15.413Z', 'doku2', '2026-12-29T23:11:15.793Z');
INSERT INTO actions VALUES (3, 2, 2, 'correct', NULL, 'doku1', '2026-12-29T23:11:15.461Z', NULL, NULL);
INSERT INTO actions VALUES (4, 2, 2, 'close', 'done', 'doku1', '2026-12-29T23:11:15.521Z', NULL, NULL);
INSERT INTO actions VALUES (5, 4, 2, 'correct', NULL, 'doku1', '2026-12-29T23:11:15.569Z', NULL, NULL);
INSERT INTO actions VALUES (6, 3, 2, 'reject', NULL, 'doku2', '2026-12-29T23:11:15.849Z', NULL, NULL);
INSERT INTO actions VALUES (7, 4, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:15.897Z', NULL, NULL);
INSERT INTO actions VALUES (8, 4, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:15.930Z', 'doku2', '2026-12-29T23:11:15.953Z');
INSERT INTO actions VALUES (9, 5, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:15.966Z', NULL, NULL);
INSERT INTO actions VALUES (10, 5, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:15.979Z', NULL, NULL);
INSERT INTO actions VALUES (11, 6, 2, 'add', NULL, 'doku2', '2026-12-29T23:11:15.997Z', NULL, NULL);
INSERT INTO actions VALUES (12, 6, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:16.013Z', NULL, NULL);
INSERT INTO actions VALUES (13, 7, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:16.026Z', NULL, NULL);
INSERT INTO actions VALUES (14, 7, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:16.048Z', 'doku2', '2026-12-29T23:11:16.070Z');
INSERT INTO actions VALUES (15, 8, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:16.093Z', NULL, NULL);
INSERT INTO actions VALUES (16, 9, 2, 'close', 'done', 'doku2', '2026-12-29T23:11:16.112Z', NULL, NULL);
INSERT INTO actions VALUES (17, 9, 2, 'correct', NULL, 'doku2', '2026-12-29T23:11:17.345Z', NULL, NULL);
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
2019', '{"id":1,"name":"brief","source":"brief.txt","patient":"P1","addedAt":"2026-12-29T23:11:13.913Z","revision":"1798585873913.1.done.2.1","closed":null,"routine":true,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Prostatakarzinom","code":"C61","firstDiagnosis":"2019","side":null}]}');
INSERT INTO cases VALUES (2, 1, 'P1', 0, 0, 0, 1, 1, 0, 0, 0, 'prostata
ceilen.jsonl
p1
prostatacarcinom
c61
2019-03', '{"id":2,"name":"prostata","source":"zeilen.jsonl","patient":"P1","addedAt":"2026-12-29T23:11:14.698Z","revision":"1798585874698.2.done.2.2","closed":{"by":"doku1","at":"2026-12-29T23:11:15.521Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Prostatakarzinom","code":"C61","firstDiagnosis":"2019-03","side":null}]}');
INSERT INTO cases VALUES (3, 1, 'P2', 1, 0, 1, 0, 0, 0, 1, 0, 'mamma-alt
ceilen.jsonl
p2', '{"id":3,"name":"mamma-alt","source":"zeilen.jsonl","patient":"P2","addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.done.1.1","closed":null,"routine":true,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[]}');
INSERT INTO cases VALUES (4, 1, 'P2', 1, 0, 1, 1, 1, 0, 0, 0, 'mamma
ceilen.jsonl
p2
mammacarcinom lincs
c50.4
2021-05-12', '{"id":4,"name":"mamma","source":"zeilen.jsonl","patient":"P2","addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.done.3.2","closed":null,"routine":true,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Mammakarzinom links","code":"C50.4","firstDiagnosis":"2021-05-12","side":"L"}]}');
INSERT INTO cases VALUES (5, 1, 'P3', 0, 0, 0, 1, 1, 0, 0, 0, 'niere
ceilen.jsonl
p3
nierencellcarcinom
c64
2015', '{"id":5,"name":"niere","source":"zeilen.jsonl","patient":"P3","addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.done.2.2","closed":{"by":"doku2","at":"2026-12-29T23:11:15.979Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Nierenzellkarzinom","code":"C64","firstDiagnosis":"2015","side":"U"}]}');
INSERT INTO cases VALUES (6, 1, 'P4', 0, 0, 0, 1, 1, 0, 0, 0, 'qcc
ceilen.jsonl
p4
qcc
c49.9
2020', '{"id":6,"name":"qzk","source":"zeilen.jsonl","patient":"P4","addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.done.2.2","closed":{"by":"doku2","at":"2026-12-29T23:11:16.013Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"QZK","code":"C49.9","firstDiagnosis":"2020","side":"T"}]}');
INSERT INTO cases VALUES (7, 1, 'P5', 1, 0, 0, 1, 1, 0, 0, 0, 'blase
ceilen.jsonl
p5
harnblasencarcinom
c67.9
', '{"id":7,"name":"blase","source":"zeilen.jsonl","patient":"P5","addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.done.2.1","closed":null,"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Harnblasenkarzinom","code":"C67.9","firstDiagnosis":null,"side":null}]}');
INSERT INTO cases VALUES (8, 1, 'P6', 0, 0, 0, 0, 0, 0, 1, 0, 'ohne
ceilen.jsonl
p6', '{"id":8,"name":"ohne","source":"zeilen.jsonl","patient":"P6","addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.done.1.1","closed":{"by":"doku2","at":"2026-12-29T23:11:16.093Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[]}');
INSERT INTO cases VALUES (9, 1, 'P7', 0, 0, 0, 1, 1, 0, 0, 0, 'rectum
ceilen.jsonl
p7
rectumcarcinom
c20
2016', '{"id":9,"name":"rektum","source":"zeilen.jsonl","patient":"P7","addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.done.2.2","closed":{"by":"doku2","at":"2026-12-29T23:11:16.112Z"},"routine":false,"status":"done","error":null,"flagged":false,"flags":{"warnings":[],"reasons":[]},"tumors":[{"label":"Rektumkarzinom","code":"C20","firstDiagnosis":"2016","side":null}]}');
INSERT INTO cases VALUES (10, 1, NULL, 1, 1, 0, 0, 0, 0, 0, 1, 'fehlt
fehlt.pdf
', '{"id":10,"name":"fehlt","source":"fehlt.pdf","patient":null,"addedAt":"2026-12-29T23:11:14.699Z","revision":"1798585874699.2.failed.0.0","closed":null,"routine":false,"status":"failed","error":"fehlt.pdf does not exist. Check the path, then run the same command again.","flagged":true,"flags":{"warnings":[],"reasons":[]},"tumors":[]}');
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
2017-04', '{"id":31,"name":"hoden","source":"hoden.txt","patient":null,"addedAt":"2026-12-29T23:11:15.084Z","revision":"1798585875084.4.done.0.0","closed":null,"routine":false,"status":"done","error":null,"flagged":true,"flags":{"warnings":["suspicion-unresolved"],"reasons":[]},"tumors":[{"label":"Seminom links","code":"C62.9","firstDiagnosis":"2017-04","side":"L"}]}');
INSERT INTO cases VALUES (32, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO queue VALUES (32, NULL, NULL);
INSERT INTO settings VALUES ('patientInText', 'Pat-Nr\. (\w+)');
INSERT INTO settings VALUES ('last of documents', '33');
INSERT INTO settings VALUES ('last of contents', '13');
INSERT INTO known_tumors VALUES ('P1', 'H-1', 'C61', NULL, '2019-03', '2026-12-29T23:11:15.141Z');
INSERT INTO known_tumors VALUES ('P2', 'H-2', 'C43.5', 'R', '2010', '2026-12-29T23:11:15.141Z');
INSERT INTO exported VALUES ('annotations', 2, '2', 'd772ce18bf1ab1e8a03aa6cf99ff2b77', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 5, '5', '95ded1c32c520d643a6473d4571a01dd', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 6, '6', '03dd24e86c5dd9c567ec93cd24f90b2d', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 8, '8', '5df2e7684098f88d9d8a51e950b74dce', NULL, NULL);
INSERT INTO exported VALUES ('annotations', 9, '9', '976d90f4ff6d15c2e8cc8ac7ffe3e82f', NULL, NULL);
INSERT INTO exported VALUES ('csv', 1, '1', '0f5cedcbce21f7b1cc6b7577ef8ff3bc', NULL, NULL);
INSERT INTO exported VALUES ('csv', 10, '10', 'ed9e0c3566487a294e7ca9af55a9521a', NULL, NULL);
INSERT INTO exported VALUES ('csv', 2, '2', 'dd0a5c8caf21ae2da9c42ddeb53a96c7', NULL, NULL);
INSERT INTO exported VALUES ('csv', 3, '3', '152449ee542c9bb2216494a7d52697e9', NULL, NULL);
INSERT INTO exported VALUES ('csv', 31, '31', '03ac1018f239c632fca6d92bff995eae', NULL, NULL);
INSERT INTO exported VALUES ('csv', 4, '4', '6feac09453b654c188efccfb4c2aab63', NULL, NULL);
INSERT INTO exported VALUES ('csv', 5, '5', 'edfb1a50946f17597322d0d984add667', NULL, NULL);
INSERT INTO exported VALUES ('csv', 6, '6', 'd4e44bcb2b2927034c1fb63a48bc18cb', NULL, NULL);
INSERT INTO exported VALUES ('csv', 7, '7', '306a86e08cc12c907cf7f832491e5ce4', NULL, NULL);
INSERT INTO exported VALUES ('csv', 8, '8', 'dbcbd36b569e62aef11a59a601c63628', NULL, NULL);
INSERT INTO exported VALUES ('csv', 9, '9', '24a1afc4bdf03861753eb77854cb68ef', NULL, NULL);
INSERT INTO exported VALUES ('csv by patient', 1, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('csv by patient', 2, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('csv by patient', 3, '"P2"', '60d2a010de917a0ae38bbbbb90a59dfe', 'P2', NULL);
INSERT INTO exported VALUES ('csv by patient', 4, '"P2"', '60d2a010de917a0ae38bbbbb90a59dfe', 'P2', NULL);
INSERT INTO exported VALUES ('csv by patient', 5, '"P3"', '082f671d2a19d3a7f318396ce476f30a', 'P3', NULL);
INSERT INTO exported VALUES ('csv by patient', 6, '"P4"', '641b68c161279321c4c6ef1608b8c8dc', 'P4', NULL);
INSERT INTO exported VALUES ('csv by patient', 7, '"P5"', 'ee68bb1a8c4d91e2165dd753251d68ef', 'P5', NULL);
INSERT INTO exported VALUES ('csv by patient', 8, '"P6"', '406d030cce64a2ce384d297343b6a7fd', 'P6', NULL);
INSERT INTO exported VALUES ('csv by patient', 9, '"P7"', '6bc385251a5ea6aba1890912a7998c94', 'P7', NULL);
INSERT INTO exported VALUES ('csv by patient', 10, '10', 'b6fff4b6ebc568d1ccfc2ba4eab88f7a', NULL, NULL);
INSERT INTO exported VALUES ('csv by patient', 31, '31', '53b4cfde1ed6d7122be31277577958ef', NULL, NULL);
INSERT INTO exported VALUES ('fhir', 1, '["P1","H-1"]', '0290c032c3a647bcf172bbae89231dae', 'P1', 'C61');
INSERT INTO exported VALUES ('fhir', 2, '["P1","H-1"]', '0290c032c3a647bcf172bbae89231dae', 'P1', 'C61');
INSERT INTO exported VALUES ('fhir', 4, '["P2","TD40985DA0990D"]', '221ba9962dbffa49f1fcd35a99192095', 'P2', 'C50.4');
INSERT INTO exported VALUES ('fhir', 5, '["P3","TDE4D30618680F"]', '67c6d3c58155ddeffd7e324a27aebda8', 'P3', 'C64');
INSERT INTO exported VALUES ('fhir', 6, '["P4","TD810775E95164"]', '856e314d0cf0f766ad6743cf5ac535dc', 'P4', 'C49.9');
INSERT INTO exported VALUES ('fhir', 7, '["P5","TD2FD327AA83BA"]', 'afa82fc893adf11572cdbb7cb44eb4fb', 'P5', 'C67.9');
INSERT INTO exported VALUES ('fhir', 9, '["P7","TDD8DBF6B1CC64"]', '2e547048d9b927ee4709821fad31ed30', 'P7', 'C20');
INSERT INTO exported VALUES ('jsonl', 1, '1', '0f5cedcbce21f7b1cc6b7577ef8ff3bc', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 10, '10', 'ed9e0c3566487a294e7ca9af55a9521a', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 2, '2', 'dd0a5c8caf21ae2da9c42ddeb53a96c7', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 3, '3', '152449ee542c9bb2216494a7d52697e9', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 31, '31', '03ac1018f239c632fca6d92bff995eae', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 4, '4', '6feac09453b654c188efccfb4c2aab63', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 5, '5', 'edfb1a50946f17597322d0d984add667', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 6, '6', 'd4e44bcb2b2927034c1fb63a48bc18cb', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 7, '7', '306a86e08cc12c907cf7f832491e5ce4', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 8, '8', 'dbcbd36b569e62aef11a59a601c63628', NULL, NULL);
INSERT INTO exported VALUES ('jsonl', 9, '9', '24a1afc4bdf03861753eb77854cb68ef', NULL, NULL);
INSERT INTO exported VALUES ('jsonl by patient', 1, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 2, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 3, '"P2"', '60d2a010de917a0ae38bbbbb90a59dfe', 'P2', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 4, '"P2"', '60d2a010de917a0ae38bbbbb90a59dfe', 'P2', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 5, '"P3"', '082f671d2a19d3a7f318396ce476f30a', 'P3', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 6, '"P4"', '641b68c161279321c4c6ef1608b8c8dc', 'P4', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 7, '"P5"', 'ee68bb1a8c4d91e2165dd753251d68ef', 'P5', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 8, '"P6"', '406d030cce64a2ce384d297343b6a7fd', 'P6', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 9, '"P7"', '6bc385251a5ea6aba1890912a7998c94', 'P7', NULL);
INSERT INTO exported VALUES ('jsonl by patient', 10, '10', 'b6fff4b6ebc568d1ccfc2ba4eab88f7a', NULL, NULL);
INSERT INTO exported VALUES ('jsonl by patient', 31, '31', '53b4cfde1ed6d7122be31277577958ef', NULL, NULL);
INSERT INTO exported VALUES ('obds', 1, '["P1","H-1"]', '8f3a413c442bb9e4149512be5934efa1', 'P1', 'C61');
INSERT INTO exported VALUES ('obds', 2, '["P1","H-1"]', '8f3a413c442bb9e4149512be5934efa1', 'P1', 'C61');
INSERT INTO exported VALUES ('obds', 4, '["P2","TD40985DA0990D"]', 'e69995c514e6f78bf480ade84ff307ae', 'P2', 'C50.4');
INSERT INTO exported VALUES ('obds', 5, '["P3","TDE4D30618680F"]', 'eb07f9d58b0b78584b8001ad07153969', 'P3', 'C64');
INSERT INTO exported VALUES ('obds', 6, '["P4","TD810775E95164"]', '3bb69559f63619c7e827e369fe45e871', 'P4', 'C49.9');
INSERT INTO exported VALUES ('obds', 9, '["P7","TDD8DBF6B1CC64"]', '8a238c5c9e268efa0fbeca3665dfb262', 'P7', 'C20');
INSERT INTO exported VALUES ('xlsx', 1, '1', '0f5cedcbce21f7b1cc6b7577ef8ff3bc', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 10, '10', 'ed9e0c3566487a294e7ca9af55a9521a', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 2, '2', 'dd0a5c8caf21ae2da9c42ddeb53a96c7', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 3, '3', '152449ee542c9bb2216494a7d52697e9', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 31, '31', '03ac1018f239c632fca6d92bff995eae', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 4, '4', '6feac09453b654c188efccfb4c2aab63', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 5, '5', 'edfb1a50946f17597322d0d984add667', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 6, '6', 'd4e44bcb2b2927034c1fb63a48bc18cb', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 7, '7', '306a86e08cc12c907cf7f832491e5ce4', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 8, '8', 'dbcbd36b569e62aef11a59a601c63628', NULL, NULL);
INSERT INTO exported VALUES ('xlsx', 9, '9', '24a1afc4bdf03861753eb77854cb68ef', NULL, NULL);
INSERT INTO exported VALUES ('xlsx by patient', 1, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 2, '"P1"', '42b5b3f81b2aa39bfe9c9b511f633851', 'P1', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 3, '"P2"', '60d2a010de917a0ae38bbbbb90a59dfe', 'P2', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 4, '"P2"', '60d2a010de917a0ae38bbbbb90a59dfe', 'P2', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 5, '"P3"', '082f671d2a19d3a7f318396ce476f30a', 'P3', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 6, '"P4"', '641b68c161279321c4c6ef1608b8c8dc', 'P4', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 7, '"P5"', 'ee68bb1a8c4d91e2165dd753251d68ef', 'P5', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 8, '"P6"', '406d030cce64a2ce384d297343b6a7fd', 'P6', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 9, '"P7"', '6bc385251a5ea6aba1890912a7998c94', 'P7', NULL);
INSERT INTO exported VALUES ('xlsx by patient', 10, '10', 'b6fff4b6ebc568d1ccfc2ba4eab88f7a', NULL, NULL);
INSERT INTO exported VALUES ('xlsx by patient', 31, '31', '53b4cfde1ed6d7122be31277577958ef', NULL, NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('runs', 5);
INSERT INTO sqlite_sequence VALUES ('tumors', 10);
INSERT INTO sqlite_sequence VALUES ('actions', 17);
CREATE TRIGGER result_added AFTER INSERT ON results BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN DELETE FROM cases WHERE document_id = old.document_id; END;
CREATE TRIGGER action_added AFTER INSERT ON actions BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
CREATE TRIGGER action_undone AFTER UPDATE ON actions BEGIN DELETE FROM cases WHERE document_id = new.document_id; END;
CREATE TRIGGER document_changed AFTER UPDATE ON documents BEGIN DELETE FROM cases WHERE document_id = new.id; END;
CREATE TRIGGER catalog_added AFTER INSERT ON catalog_files BEGIN DELETE FROM cases; END;

PRAGMA foreign_keys = OFF;
PRAGMA application_id = 1416971375;
PRAGMA user_version = 4;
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
  ) STRICT;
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
CREATE INDEX documents_by_source ON documents (source_id, content_id);
CREATE INDEX documents_by_content ON documents (content_id);
CREATE INDEX results_by_document ON results (document_id);
CREATE INDEX results_by_reading ON results (reading_id);
CREATE INDEX tumors_by_document ON tumors (document_id);
CREATE INDEX findings_by_tumor ON findings (tumor_id);
CREATE INDEX answers_by_key ON answers (key, run_id);
CREATE INDEX answers_by_run ON answers (run_id);
CREATE INDEX answer_uses_by_answer ON answer_uses (answer_id);
CREATE INDEX study_snippets_by_document ON study_snippets (document_id);
CREATE INDEX study_runs_by_earlier ON study_runs (earlier_id);
CREATE INDEX study_rows_by_snippet ON study_rows (study_id, snippet);
INSERT INTO sources VALUES (1, '/briefe/brief.txt', 'brief', 0);
INSERT INTO sources VALUES (2, '/briefe/zeilen.jsonl', 'prostata', 0);
INSERT INTO sources VALUES (3, '/briefe/zeilen.jsonl', 'mamma', 0);
INSERT INTO sources VALUES (4, '/briefe/zeilen.jsonl', 'ohne', 0);
INSERT INTO sources VALUES (5, '/briefe/fehlt.pdf', 'fehlt', 0);
INSERT INTO sources VALUES (6, '/briefe/kalibrierung.jsonl', 'k0', 0);
INSERT INTO sources VALUES (7, '/briefe/kalibrierung.jsonl', 'k1', 0);
INSERT INTO sources VALUES (8, '/briefe/kalibrierung.jsonl', 'k2', 0);
INSERT INTO sources VALUES (9, '/briefe/kalibrierung.jsonl', 'k3', 0);
INSERT INTO sources VALUES (10, '/briefe/kalibrierung.jsonl', 'k4', 0);
INSERT INTO sources VALUES (11, '/briefe/kalibrierung.jsonl', 'k5', 0);
INSERT INTO sources VALUES (12, '/briefe/kalibrierung.jsonl', 'k6', 0);
INSERT INTO sources VALUES (13, '/briefe/kalibrierung.jsonl', 'k7', 0);
INSERT INTO sources VALUES (14, '/briefe/kalibrierung.jsonl', 'k8', 0);
INSERT INTO sources VALUES (15, '/briefe/kalibrierung.jsonl', 'k9', 0);
INSERT INTO sources VALUES (16, '/briefe/kalibrierung.jsonl', 'k10', 0);
INSERT INTO sources VALUES (17, '/briefe/kalibrierung.jsonl', 'k11', 0);
INSERT INTO sources VALUES (18, '/briefe/kalibrierung.jsonl', 'k12', 0);
INSERT INTO sources VALUES (19, '/briefe/kalibrierung.jsonl', 'k13', 0);
INSERT INTO sources VALUES (20, '/briefe/kalibrierung.jsonl', 'k14', 0);
INSERT INTO sources VALUES (21, '/briefe/kalibrierung.jsonl', 'k15', 0);
INSERT INTO sources VALUES (22, '/briefe/kalibrierung.jsonl', 'k16', 0);
INSERT INTO sources VALUES (23, '/briefe/kalibrierung.jsonl', 'k17', 0);
INSERT INTO sources VALUES (24, '/briefe/kalibrierung.jsonl', 'k18', 0);
INSERT INTO sources VALUES (25, '/briefe/kalibrierung.jsonl', 'k19', 0);
INSERT INTO sources VALUES (26, '/briefe/hoden.txt', 'hoden', 0);
INSERT INTO contents VALUES (1, '238f2d2fba451dbf0f26eeda9b8985ecadceadcb07c18e3953bfcf4e6299ba7c', 'text', X'50726F73746174616B61727A696E6F6D20454420323031390A');
INSERT INTO contents VALUES (2, 'e36219f05e525d9804c907b59ecc8c69694fcd3f696e9edf81eca8ce79e4d6f0', 'snippet', X'446961676E6F73656E3A0A50726F73746174616B61727A696E6F6D2C2045442030332F323031392C207054326120704E3020634D302C20476C6561736F6E20332B343D37');
INSERT INTO contents VALUES (3, 'c359469b4538cc700b65a1219b07ddd33409591644a9927efc41cc34e18d8f1d', 'snippet', X'446961676E6F73656E3A0A4D616D6D616B61727A696E6F6D206C696E6B732C2045442031322E30352E323032312C204732');
INSERT INTO contents VALUES (4, '4c2ee47c305ab906fd802f7fcb6d472581b5af9fbd4904f63407a708c201880c', 'snippet', X'446961676E6F73656E3A0A4C65697374656E6865726E696520726563687473');
INSERT INTO contents VALUES (5, 'ac1b43de058b79f744126b365fa19024391f8630377719620fe62e598cc1c1df', 'snippet', X'446961676E6F73656E3A0A53656D696E6F6D2C2045442030332F32303136');
INSERT INTO contents VALUES (6, 'cbfd89e46804c9577c3a8b6831d81d65dd507ff01f81c1f4e2c98c96490f3ad2', 'text', X'446961676E6F73656E3A0A53656D696E6F6D206C696E6B732C2045442030342F323031370A5665726461636874206175662050616E6B726561736B61727A696E6F6D');
INSERT INTO documents VALUES (1, 1, 1, NULL, '2026-12-29T23:09:25.248Z');
INSERT INTO documents VALUES (2, 2, 2, 'P1', '2026-12-29T23:09:26.085Z');
INSERT INTO documents VALUES (3, 3, 3, 'P2', '2026-12-29T23:09:26.111Z');
INSERT INTO documents VALUES (4, 4, 4, 'P6', '2026-12-29T23:09:26.121Z');
INSERT INTO documents VALUES (5, 5, NULL, NULL, '2026-12-29T23:09:26.126Z');
INSERT INTO documents VALUES (6, 6, 5, NULL, '2026-12-29T23:09:26.183Z');
INSERT INTO documents VALUES (7, 7, 5, NULL, '2026-12-29T23:09:26.197Z');
INSERT INTO documents VALUES (8, 8, 5, NULL, '2026-12-29T23:09:26.201Z');
INSERT INTO documents VALUES (9, 9, 5, NULL, '2026-12-29T23:09:26.203Z');
INSERT INTO documents VALUES (10, 10, 5, NULL, '2026-12-29T23:09:26.205Z');
INSERT INTO documents VALUES (11, 11, 5, NULL, '2026-12-29T23:09:26.207Z');
INSERT INTO documents VALUES (12, 12, 5, NULL, '2026-12-29T23:09:26.209Z');
INSERT INTO documents VALUES (13, 13, 5, NULL, '2026-12-29T23:09:26.211Z');
INSERT INTO documents VALUES (14, 14, 5, NULL, '2026-12-29T23:09:26.213Z');
INSERT INTO documents VALUES (15, 15, 5, NULL, '2026-12-29T23:09:26.216Z');
INSERT INTO documents VALUES (16, 16, 5, NULL, '2026-12-29T23:09:26.218Z');
INSERT INTO documents VALUES (17, 17, 5, NULL, '2026-12-29T23:09:26.219Z');
INSERT INTO documents VALUES (18, 18, 5, NULL, '2026-12-29T23:09:26.221Z');
INSERT INTO documents VALUES (19, 19, 5, NULL, '2026-12-29T23:09:26.223Z');
INSERT INTO documents VALUES (20, 20, 5, NULL, '2026-12-29T23:09:26.224Z');
INSERT INTO documents VALUES (21, 21, 5, NULL, '2026-12-29T23:09:26.232Z');
INSERT INTO documents VALUES (22, 22, 5, NULL, '2026-12-29T23:09:26.238Z');
INSERT INTO documents VALUES (23, 23, 5, NULL, '2026-12-29T23:09:26.239Z');
INSERT INTO documents VALUES (24, 24, 5, NULL, '2026-12-29T23:09:26.240Z');
INSERT INTO documents VALUES (25, 25, 5, NULL, '2026-12-29T23:09:26.242Z');
INSERT INTO documents VALUES (26, 26, 6, NULL, '2026-12-29T23:09:26.407Z');
INSERT INTO readings VALUES (1, 1, 'e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441', 'Prostatakarzinom ED 2019
', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":24,"kind":"other","heading":null}]}');
INSERT INTO readings VALUES (2, 2, 'e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441', 'Diagnosen:
Prostatakarzinom, ED 03/2019, pT2a pN0 cM0, Gleason 3+4=7', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":68,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (3, 3, 'e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441', 'Diagnosen:
Mammakarzinom links, ED 12.05.2021, G2', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":49,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (4, 4, 'e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441', 'Diagnosen:
Leistenhernie rechts', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":31,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO readings VALUES (5, 6, 'e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom', '{"pages":[],"lines":[],"unreadPages":[],"sections":[{"start":0,"end":66,"kind":"diagnosis","heading":{"start":0,"end":10}}]}');
INSERT INTO runs VALUES (1, '0e94eb16769d485eaccbff296f10732ec74da8881d75fd9d474614c9ceacaf3e', '83eb7a8b8b3657bd309a5b2580dedcae1ef0f1386bfeb6b9a575db53a5da1a44', 'extract', '["/briefe/brief.txt"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":null},"versions":{"tumordoku":"0.1.0","reader":"e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441","logic":"ef1b753a45c05450e0829dcb4fe78e49ad5c46ffe835bd7c6d13c23e8bf52fff","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:09:25.225Z', '2026-12-29T23:09:25.623Z');
INSERT INTO runs VALUES (2, '947e80f8f6aa993cb6b89b4992772f6683a8beb3a9f3b0818ec43c7146da0186', 'aacd5f781d24e96aa1f7850d28ffc1b550188edb70b4df61bdacddb12aaf0ca4', 'extract', '["/briefe/zeilen.jsonl","/briefe/fehlt.pdf"]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441","logic":"ef1b753a45c05450e0829dcb4fe78e49ad5c46ffe835bd7c6d13c23e8bf52fff","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:09:26.075Z', '2026-12-29T23:09:26.127Z');
INSERT INTO runs VALUES (3, 'db659784fe31f700949703cf0cfaa22d342656d1b8110e8d2df0b786ae0a900d', '5c389b2f8fff7322ade735ff515d331b72eb8a32892b69e82b323a50fffab83e', 'calibrate', '["/briefe/kalibrierung.jsonl"]', '{"method":"guided","model":{"name":"scripted","hash":"scripted","backend":"script","engine":"script","settings":{"contextSize":100000}},"promptHash":"58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf","settings":{"datePrompt":"direct","calibration":null},"versions":{"tumordoku":"0.1.0","reader":"e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441","logic":"ef1b753a45c05450e0829dcb4fe78e49ad5c46ffe835bd7c6d13c23e8bf52fff","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:09:26.181Z', '2026-12-29T23:09:26.343Z');
INSERT INTO runs VALUES (4, '94e17575ae32ebf5509b6f7633f19fb06e27ef721685fa55844b8e576535b82b', '0de707295b1d3a5c1de3dea49a4f1abaae1c24b63c3b4eb85d73cc812817c89b', 'extract', '["/briefe/hoden.txt"]', '{"method":"guided","model":{"name":"scripted","hash":"scripted","backend":"script","engine":"script","settings":{"contextSize":100000}},"promptHash":"58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf","settings":{"datePrompt":"direct","calibration":"5f47f6c3ab633eec127bf15902af12e102bd08022b998e9085f620bb06f609a3","catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441","logic":"ef1b753a45c05450e0829dcb4fe78e49ad5c46ffe835bd7c6d13c23e8bf52fff","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:09:26.391Z', '2026-12-29T23:09:26.414Z');
INSERT INTO runs VALUES (5, '9ecd92ad98be641852c3aea884be0c9a7721172bab6cb534ce252e7c490e7aff', 'aacd5f781d24e96aa1f7850d28ffc1b550188edb70b4df61bdacddb12aaf0ca4', 'extract', '[]', '{"method":"rules","model":null,"promptHash":null,"settings":{"catalog":"4826e59c6d8f64d08d6bce4b909a28cbb73e46298b31328c2a454d702e8971f1"},"versions":{"tumordoku":"0.1.0","reader":"e24eff6c9fc48e9839925230cd4e98fc5d0542f703d190c20e6b0774ccb7d441","logic":"ef1b753a45c05450e0829dcb4fe78e49ad5c46ffe835bd7c6d13c23e8bf52fff","lexicon":"333f43d88867202afc507ac1df9e8258b0a165e04be988317d33010752cb0153"},"repeatable":true,"notes":[]}', 0, '2026-12-29T23:09:26.448Z', '2026-12-29T23:09:26.477Z');
INSERT INTO results VALUES (1, 1, 1, 1, 'brief.txt', 'done', NULL, 0, '[]', '[]', NULL, 0.37474924700000006);
INSERT INTO results VALUES (2, 2, 2, 2, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.025556908999999906);
INSERT INTO results VALUES (3, 2, 3, 3, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0090858050000001637);
INSERT INTO results VALUES (4, 2, 4, 4, 'zeilen.jsonl', 'done', NULL, 0, '[]', '[]', NULL, 0.0013134500000001026);
INSERT INTO results VALUES (5, 2, 5, NULL, 'fehlt.pdf', 'failed', 'fehlt.pdf does not exist. Check the path, then run the same command again.', 1, '[]', '[]', NULL, 0.00038404900000000452);
INSERT INTO results VALUES (6, 4, 26, 5, 'hoden.txt', 'done', NULL, 1, '["suspicion-unresolved"]', '[{"label":"Pankreaskarzinom","reason":"suspected","evidence":{"text":"Pankreaskarzinom","start":50,"end":66,"page":1}}]', NULL, 0.0076482520000004115);
INSERT INTO tumors VALUES (1, 1, 'prostatacarcinom', 'C61', NULL);
INSERT INTO tumors VALUES (2, 2, 'prostatacarcinom', 'C61', NULL);
INSERT INTO tumors VALUES (3, 3, 'mammacarcinom lincs', 'C50', 'L');
INSERT INTO tumors VALUES (4, 26, 'seminom lincs', 'C62', 'L');
INSERT INTO findings VALUES (1, 0, 1, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":"C61","firstDiagnosis":"2019","side":null,"tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C61","firstDiagnosis":"2019"},"model":null},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":0,"end":16,"page":1},"date":{"text":"2019","start":20,"end":24,"page":1},"side":null,"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (2, 0, 2, '{"label":"Prostatakarzinom","icd10":"C61","icd10Full":"C61","firstDiagnosis":"2019-03","side":null,"tnm":"pT2a pN0 cM0","grading":null,"gleason":"3+4=7","reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C61","firstDiagnosis":"2019-03"},"model":null},"evidence":{"diagnosis":{"text":"Prostatakarzinom","start":11,"end":27,"page":1},"date":{"text":"03/2019","start":32,"end":39,"page":1},"side":null,"tnm":{"text":"pT2a pN0 cM0","start":41,"end":53,"page":1},"grading":null,"gleason":{"text":"Gleason 3+4=7","start":55,"end":68,"page":1}},"dateBaseline":null}');
INSERT INTO findings VALUES (3, 0, 3, '{"label":"Mammakarzinom links","icd10":"C50","icd10Full":"C50.9","firstDiagnosis":"2021-05-12","side":"L","tnm":null,"grading":"G2","gleason":null,"reportable":"yes","confidence":null,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C50","firstDiagnosis":"2021-05-12"},"model":null},"evidence":{"diagnosis":{"text":"Mammakarzinom links","start":11,"end":30,"page":1},"date":{"text":"12.05.2021","start":35,"end":45,"page":1},"side":{"text":"links","start":25,"end":30,"page":1},"tnm":null,"grading":{"text":"G2","start":47,"end":49,"page":1},"gleason":null},"dateBaseline":null}');
INSERT INTO findings VALUES (6, 0, 4, '{"label":"Seminom links","icd10":"C62","icd10Full":"C62.9","firstDiagnosis":"2017-04","side":"L","tnm":null,"grading":null,"gleason":null,"reportable":"yes","confidence":0.907,"needsReview":false,"reasons":[],"readings":{"rules":{"icd10":"C62","firstDiagnosis":"2017-04"},"model":{"icd10":"C68","firstDiagnosis":"2017-04"}},"evidence":{"diagnosis":{"text":"Seminom links","start":11,"end":24,"page":1},"date":{"text":"04/2017","start":29,"end":36,"page":1},"side":{"text":"links","start":19,"end":24,"page":1},"tnm":null,"grading":null,"gleason":null},"dateBaseline":null}');
INSERT INTO answers VALUES (1, 'a19283c9de93822665354da686a209087a2be8a6173193726356a4c50e98e219', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Welche Tumoren?', 'Seminom', 'complete', NULL, 14, 14, 1, 8.1662000000051193e-05);
INSERT INTO answers VALUES (2, '78ad726a72fb6956788ab7c99d5b1ba32049164f24db6d26ed810f9d07255b2f', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Code von Seminom? C61 Bösartiger Tumor: Prostata
C62 Bösartiger Tumor: Hoden
C63 Bösartiger Tumor: übrige männliche Geschlechtsorgane', 'C68', 'complete', '{"C68":0.9}', 43, 43, 1, 1.8303999999943699e-05);
INSERT INTO answers VALUES (3, 'e6f2b15657ff94653dfff4ca6304e4bafb42dfd26e2df2f6f3bc1803d3ef457e', 3, 'scripted', 'Diagnosen:
Seminom, ED 03/2016

Datum von Seminom? 03/2016', '03/2016', 'complete', '{"03/2016":0.9}', 17, 17, 1, 8.3916999999928527e-05);
INSERT INTO answers VALUES (4, '00729882ada186c0b228075f0f16a993d84c139080c136f41643ed608cf36be5', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Welche Tumoren?', 'Seminom', 'complete', NULL, 23, 23, 1, 1.6279999999824214e-05);
INSERT INTO answers VALUES (5, '6d45fff62573a5bcd7245a6ae85615d1d94930389b0fccb9e2ce7ecbe73076ec', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Code von Seminom links? C61 Bösartiger Tumor: Prostata
C62 Bösartiger Tumor: Hoden
C63 Bösartiger Tumor: übrige männliche Geschlechtsorgane', 'C68', 'complete', '{"C68":0.9}', 54, 54, 1, 1.5468999999939116e-05);
INSERT INTO answers VALUES (6, 'fb80651e8bf15faa8b4d6c4bbabafe346d229a91d13444c6a5f83cd740d0501b', 4, 'scripted', 'Diagnosen:
Seminom links, ED 04/2017
Verdacht auf Pankreaskarzinom

Datum von Seminom links? 04/2017', '04/2017', 'complete', '{"04/2017":0.9}', 27, 27, 1, 1.936599999999089e-05);
INSERT INTO answer_uses VALUES (5, 1);
INSERT INTO answer_uses VALUES (5, 2);
INSERT INTO answer_uses VALUES (5, 3);
INSERT INTO answer_uses VALUES (6, 4);
INSERT INTO answer_uses VALUES (6, 5);
INSERT INTO answer_uses VALUES (6, 6);
INSERT INTO catalog_files VALUES ('Alpha-ID', 2026, '[{"kind":"wording","code":"C64","text":"Quarzbach-Blastom"}]');
INSERT INTO calibrations VALUES ('scripted', '58ce4c4982e2a54bae02cc07378c1ac6524a0cd5ee71b22de8219ecefadb61cf', 3, '{"fits":[{"step":"diagnosis","relation":"agrees","model":[3.040873969589046,0,0],"rules":[3.040873969589046,0,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false},{"step":"code","relation":"dissents","model":[-1.6614646791564316,-1.8253055137092733,0],"rules":[1.6614646791564334,1.825305513709276,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false},{"step":"date","relation":"agrees","model":[1.6614646791564334,1.825305513709276,0],"rules":[1.6614646791564334,1.825305513709276,0],"mayOverrule":false,"mayIgnore":true,"mayReassure":false}],"cannotList":false}');
INSERT INTO forgotten VALUES ('6df10ac0aece61d0169dee9111d92618177e35ed3fa436f95758e14597aa2504', '2026-12-29T23:09:26.500Z', 1);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('runs', 5);
INSERT INTO sqlite_sequence VALUES ('tumors', 5);

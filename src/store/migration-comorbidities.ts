export const COMORBIDITIES = `
  ALTER TABLE catalog_files ADD COLUMN others TEXT;      -- JSON: its entries outside chapter II
  ALTER TABLE results ADD COLUMN comorbidities TEXT;     -- JSON; null where they were not looked for
  CREATE TABLE comorbidity_decisions (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    action_id INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    icd10 TEXT NOT NULL,
    verdict TEXT NOT NULL,
    shown TEXT NOT NULL,            -- JSON: what the letter said of the category
    PRIMARY KEY (document_id, action_id, icd10)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX comorbidity_decisions_by_action ON comorbidity_decisions (action_id);

  -- A decision outlives the letter on which it was entered.
  CREATE TRIGGER comorbidity_decision_stays BEFORE DELETE ON documents BEGIN
    UPDATE actions SET document_id = coalesce(
      (SELECT other.document_id FROM comorbidity_decisions other WHERE action_id = actions.id AND other.document_id != old.id),
      document_id)
    WHERE document_id = old.id AND kind LIKE '%-comorbidit%';
  END;
`;

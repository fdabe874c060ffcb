// A user's own fields. Their definitions are the setting `fields`, and a tumor's readings are part of its finding.
export const OWN_FIELDS = `
  ALTER TABLE results ADD COLUMN fields TEXT;   -- JSON: the readings of the patient's own fields

  -- What one action says about an own field in one letter.
  CREATE TABLE own_decisions (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    action_id INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
    tumor_id INTEGER REFERENCES tumors ON DELETE CASCADE,   -- null for a field of the patient
    quoted_id INTEGER REFERENCES documents ON DELETE CASCADE,   -- the letter whose words a ruling holds
    key TEXT NOT NULL,
    detail TEXT NOT NULL            -- JSON: the value, its unit, and whether it is a ruling across the letters
  ) STRICT;
  CREATE INDEX own_decisions_by_document ON own_decisions (document_id);
  CREATE INDEX own_decisions_by_action ON own_decisions (action_id);
  CREATE INDEX own_decisions_by_tumor ON own_decisions (tumor_id);
  CREATE INDEX own_decisions_by_quoted ON own_decisions (quoted_id);

  -- A ruling outlives the letter on which it was entered.
  CREATE TRIGGER ruling_stays BEFORE DELETE ON documents BEGIN
    UPDATE actions SET document_id = coalesce(
      (SELECT other.document_id FROM own_decisions other
       WHERE action_id = actions.id AND other.document_id != old.id AND quoted_id IS NOT old.id),
      document_id)
    WHERE document_id = old.id AND kind = 'field';
  END;
  CREATE TRIGGER ruling_removed AFTER DELETE ON own_decisions BEGIN
    DELETE FROM cases WHERE document_id = old.document_id;
  END;
  CREATE TRIGGER ruling_undone AFTER UPDATE OF undone_at ON actions BEGIN
    DELETE FROM cases WHERE document_id IN (SELECT document_id FROM own_decisions WHERE action_id = new.id);
  END;
`;

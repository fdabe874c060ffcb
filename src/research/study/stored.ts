import { type Source, snippetContent } from "../../documents/document.js";
import { TumordokuError } from "../../errors.js";
import type { AnnotatedDocument } from "../../evaluation/annotations.js";
import { hashJson } from "../../files/hash.js";
import { admitDocument, occurrenceCounter } from "../../store/documents.js";
import type { Store } from "../../store/store.js";
import { BASELINE_MODEL, parseChainName, type Study, type StudyDescription, type StudyRun } from "./study.js";

function hashData(snippets: AnnotatedDocument[]): string {
  return hashJson(snippets.map(({ text, annotation, source }) => [text, annotation, source.patient]));
}

/**
 * An import of these snippets that has the run `pin` takes on these prompts, and so becomes the study that new models
 * join. Not so where the prompts have a study already.
 */
export function claimImport(
  store: Store,
  snippets: AnnotatedDocument[],
  promptHash: string,
  description: StudyDescription,
  pin: string,
): void {
  store.run(
    `UPDATE studies SET prompt_hash = ?, description = ?
     WHERE data_hash = ? AND prompt_hash IS NULL AND id IN (SELECT study_id FROM study_runs WHERE name = ?)
       AND NOT EXISTS (SELECT 1 FROM studies own WHERE own.data_hash = studies.data_hash AND own.prompt_hash = ?)`,
    ...[promptHash, JSON.stringify(description), hashData(snippets), pin, promptHash],
  );
}

/** Makes the latest study of these snippets the current one, and gives its id if there is one. */
export function resumeStudy(store: Store, snippets: AnnotatedDocument[]): number | undefined {
  const id = store.value("SELECT id FROM studies WHERE data_hash = ? ORDER BY used DESC", hashData(snippets));
  if (id !== undefined) makeCurrent(store, id);
  return id;
}

function makeCurrent(store: Store, id: number): void {
  store.run("UPDATE studies SET used = (SELECT max(used) + 1 FROM studies) WHERE id = ?", id);
}

/** The study of these snippets under these prompts, with the runs that it has so far. It becomes the current one. */
export function beginStudy(
  store: Store,
  snippets: AnnotatedDocument[],
  promptHash: string | null,
  description: StudyDescription,
): Study {
  const dataHash = hashData(snippets);
  return store.transaction(() => {
    const sql = "SELECT id FROM studies WHERE data_hash = ? AND prompt_hash IS ?";
    let id = store.value(sql, dataHash, promptHash);
    if (id === undefined) {
      id = store.insert("studies", {
        data_hash: dataHash,
        prompt_hash: promptHash,
        description: JSON.stringify(description),
        used: 0,
      });
      const counted = occurrenceCounter();
      for (const [position, { source, text, annotation }] of snippets.entries()) {
        const documentId = admitDocument(store, counted(source), snippetContent(text))?.documentId;
        if (documentId === undefined) {
          throw new TumordokuError(
            `Row ${source.row} of ${source.path} has been forgotten in ${store.path}. Remove the row, or use another --db.`,
          );
        }
        store.insert("study_snippets", {
          study_id: id,
          position,
          document_id: documentId,
          annotation: JSON.stringify(annotation),
        });
      }
    }
    makeCurrent(store, id);
    return loadStudy(store, id);
  });
}

/** Replaces the run of that name. If its answers have changed, the runs that built on it go. */
export function saveStudyRun(store: Store, studyId: number, run: StudyRun): void {
  const rowsHash = hashJson(run.rows);
  const find = (name: string): { id: number; rows_hash: string } | undefined =>
    store.get("SELECT id, rows_hash FROM study_runs WHERE study_id = ? AND name = ?", studyId, name);
  store.transaction(() => {
    const stored = find(run.name);
    if (stored?.rows_hash === rowsHash) return;
    if (stored) store.run("DELETE FROM study_runs WHERE id = ?", stored.id);
    const id = store.insert("study_runs", {
      study_id: studyId,
      name: run.name,
      earlier_id: run.earlier && (find(run.earlier.name)?.id ?? null),
      identity: JSON.stringify(run.identity),
      rows_hash: rowsHash,
    });
    for (const [position, { snippet, ...detail }] of run.rows.entries()) {
      store.run(
        "INSERT INTO study_rows VALUES (?, ?, ?, ?, ?)",
        id,
        position,
        studyId,
        snippet,
        JSON.stringify(detail),
      );
    }
  });
}

/** The ids of the studies, the current one first; with `like`, only those on the same data as that one. */
export function studyIds(store: Store, like?: number): number[] {
  const sql = `SELECT id FROM studies WHERE data_hash = coalesce((SELECT data_hash FROM studies WHERE id = ?), data_hash)
               ORDER BY used DESC`;
  return store.column(sql, like ?? null);
}

export interface StudyOutline extends Pick<StudyDescription, "data" | "prompts"> {
  id: number;
  /** Whether it is the one that was run or imported last, which commands take by default. */
  current: boolean;
  snippets: number;
  models: { name: string; imported: boolean }[];
  /** The names of its runs. */
  runs: string[];
}

/** All studies, without reading their answers. */
export function outlineStudies(store: Store): StudyOutline[] {
  const [current] = studyIds(store);
  const sql = `SELECT id, description, (SELECT count(*) FROM study_snippets WHERE study_id = studies.id) AS snippets
               FROM studies ORDER BY id`;
  return store.all<{ id: number; description: string; snippets: number }>(sql).map(({ id, description, snippets }) => {
    const { data, prompts }: StudyDescription = JSON.parse(description);
    const runs = store.all<{ name: string; identity: string }>(
      "SELECT name, identity FROM study_runs WHERE study_id = ? ORDER BY name",
      id,
    );
    const isImported = new Map(runs.map(({ name, identity }) => [parseChainName(name)?.model, identity === "null"]));
    const models = [...isImported].flatMap(([name, imported]) =>
      name && name !== BASELINE_MODEL ? { name, imported } : [],
    );
    return { id, current: id === current, data, snippets, prompts, models, runs: runs.map(({ name }) => name) };
  });
}

export function loadStudy(store: Store, id = studyIds(store)[0]): Study {
  const study = store.get<{ id: number; description: string }>("SELECT * FROM studies WHERE id = ?", id ?? null);
  if (!study) {
    const known = studyIds(store);
    throw new TumordokuError(
      known.length > 0
        ? `${store.path} has no study ${id}. Choose one of ${known.sort().join(", ")} with --study.`
        : `${store.path} holds no study. Run \`tumordoku study run\` or \`tumordoku study import\` first.`,
    );
  }
  type SnippetRow = { position: number; bytes: Buffer; annotation: string } & Omit<Source, "row">;
  const snippets: AnnotatedDocument[] = [];
  for (const { position, bytes, annotation, ...stored } of store.all<SnippetRow>(
    `SELECT position, bytes, annotation, name AS id, path, patient FROM study_snippets
     JOIN documents ON documents.id = document_id JOIN contents ON contents.id = content_id
     JOIN sources ON sources.id = source_id WHERE study_id = ?`,
    study.id,
  )) {
    const source = { ...stored, row: position + 1 };
    snippets[position] = { source, text: bytes.toString(), annotation: JSON.parse(annotation) };
  }
  const runs = new Map<number | null, StudyRun>();
  type RunRow = { id: number; name: string; earlier_id: number | null; identity: string };
  for (const row of store.all<RunRow>("SELECT * FROM study_runs WHERE study_id = ? ORDER BY name", study.id)) {
    const chain = parseChainName(row.name);
    const rows = store
      .all<{ snippet: number; detail: string }>(
        "SELECT * FROM study_rows WHERE study_run_id = ? ORDER BY position",
        row.id,
      )
      .map(({ snippet, detail }) => ({ snippet, ...JSON.parse(detail) }));
    const earlier = runs.get(row.earlier_id) ?? null;
    if (chain) runs.set(row.id, { ...chain, name: row.name, earlier, identity: JSON.parse(row.identity), rows });
  }
  return { id: study.id, description: JSON.parse(study.description), snippets, runs: [...runs.values()] };
}

/** The content that a study's answers about this snippet are linked to. */
export function snippetContentId(store: Store, studyId: number, position: number): number {
  const id = store.value(
    "SELECT content_id FROM study_snippets JOIN documents ON documents.id = document_id WHERE study_id = ? AND position = ?",
    studyId,
    position,
  );
  if (!id) throw new TumordokuError(`Study ${studyId} was removed by \`tumordoku forget\` while it ran.`);
  return id;
}

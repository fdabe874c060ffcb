import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { extname, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { sum } from "d3-array";
import { TumordokuError } from "../../errors.js";
import { isAnnotationFile, readAnnotationRecords } from "../../evaluation/annotation-files.js";
import { type AnnotatedDocument, readAnnotations } from "../../evaluation/annotations.js";
import { sha256 } from "../../files/hash.js";
import { downloadFile } from "../../files/hub/download.js";
import { type ListedFile, listFiles } from "../../files/hub/list-files.js";
import { fileUrl, type Repo } from "../../files/hub/repo.js";
import { request } from "../../files/hub/request.js";
import { writeWholeFile } from "../../files/whole-file.js";
import { modelsFolder } from "../../model/known-models.js";
import type { Observers } from "../../run/options.js";
import { annotatedCodes } from "./items.js";
import type { Study, StudyDescription } from "./study.js";

const REPO: Repo = { type: "dataset", id: "stefan-m-lenz/UroLlmEvalSet" };

// From the article's Table S1: the snippets of each of the 25 patients, in order, and a hash of all snippets' codes.
const SNIPPETS_A_PATIENT = [5, 4, 4, 6, 7, 7, 13, 12, 7, 11, 3, 6, 4, 3, 10, 10, 6, 6, 4, 4, 4, 4, 4, 3, 2];
const CODES_HASH = "febb81811dbc7e3aa4e5c33e26183c814863342e9c240fb8d7ba229b327e68c8";

/** Whether the article's figures were measured on the same snippets as this study's: all of UroLlmEvalSet. */
export function hasArticleData({ description, snippets }: Study): boolean {
  return description.isUroLlmEvalSet && snippets.length === sum(SNIPPETS_A_PATIENT);
}

type DataSet = Pick<StudyDescription, "data" | "isUroLlmEvalSet"> & { snippets: AnnotatedDocument[] };
type Options = Observers & { annotations?: string };

/** The user's annotations, or else UroLlmEvalSet. That has no patients of its own, so it gets the article's. */
export async function loadDataSet({ annotations, ...options }: Options): Promise<DataSet> {
  const path = annotations ?? (await downloadOnce(options));
  const snippets = await readAnnotations(path);
  const codes = snippets.map(({ annotation }) => annotatedCodes(annotation).sort().join(","));
  const isUroLlmEvalSet = sha256(codes.join(";")) === CODES_HASH;
  if (isUroLlmEvalSet) {
    const patients = SNIPPETS_A_PATIENT.flatMap((count, index) => Array<string>(count).fill(String(index + 1)));
    for (const [index, { source }] of snippets.entries()) source.patient ??= patients[index] ?? null;
  } else if (annotations === undefined) {
    options.onNote?.(`The codes in ${path} differ from the article's, so its patients are unknown.`);
  }
  return { data: resolve(path), isUroLlmEvalSet, snippets };
}

async function downloadOnce({ signal, onNote }: Options): Promise<string> {
  const path = join(modelsFolder(), "UroLlmEvalSet.jsonl");
  if (existsSync(path)) return path;
  onNote?.(`Downloading ${REPO.id} to ${path}.`);
  try {
    const { repo, files } = await findSplit(signal);
    const lines: string[] = [];
    for (const file of files) {
      const shard = `${path}.shard${extname(file.path)}`;
      if (file.sha256) await downloadFile(repo, file, shard, { signal });
      // The hub gives no SHA-256 for a small file; the codes are checked against the article's instead.
      else await writeWholeFile(shard, await request(fileUrl(repo, file.path), { signal }, ({ body }) => buffer(body)));
      const records = await readAnnotationRecords(shard).finally(() => rm(shard));
      for (const record of records) {
        if ("problem" in record) throw new TumordokuError(`Row ${record.row} of ${file.path}: ${record.problem}.`);
        lines.push(`${JSON.stringify(record.value)}\n`);
      }
    }
    if (lines.length === 0) throw new TumordokuError("The split is empty.");
    await writeWholeFile(path, lines.join(""));
    return path;
  } catch (error) {
    if (!(error instanceof TumordokuError)) throw error;
    throw new TumordokuError(
      `The study's data could not be downloaded. ${error.message.split("\n")[0]}\nOn a machine with internet, save the ` +
        `file of the split "eval" from https://huggingface.co/datasets/${REPO.id}, bring it here, and pass it with ` +
        "--annotations FILE.",
    );
  }
}

/** The files of the split `eval` in one format, Parquet first; else the hub's own conversion to Parquet. */
async function findSplit(signal: AbortSignal | undefined): Promise<{ repo: Repo; files: ListedFile[] }> {
  for (const repo of [REPO, { ...REPO, revision: "refs/convert/parquet" }]) {
    const split = (await listFiles(repo, { signal }))
      .filter(({ path }) => /(^|[^a-z])eval[^a-z]/i.test(path) && isAnnotationFile(path))
      .filter(({ path }) => !/(state|dataset_info)\.json$/.test(path))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
    const format = extname((split.find(({ path }) => path.endsWith(".parquet")) ?? split[0])?.path ?? "");
    if (format) return { repo, files: split.filter(({ path }) => extname(path) === format) };
  }
  throw new TumordokuError('The hub lists no file of the split "eval".');
}

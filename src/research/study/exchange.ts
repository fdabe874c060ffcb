// The authors' result files: one CSV a run, as pandas writes it.
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { TumordokuError } from "../../errors.js";
import type { AnnotatedDocument } from "../../evaluation/annotations.js";
import { listStudyDates } from "../../extraction/paper/baseline.js";
import { parseCode } from "../../extraction/paper/parsers.js";
import { isVerify } from "../../extraction/paper/variants.js";
import { fileError } from "../../files/read-file.js";
import { readTable } from "../../files/tables/read-table.js";
import { inGridOrder } from "./best.js";
import { annotatedCodes, annotatedDate } from "./items.js";
import { type Chain, chainName, parseChainName, type Row, type Study, type StudyRun } from "./study.js";

function columnsOf({ step, variant }: Chain): string[] {
  const own = {
    1: ["expected_answer"],
    2: ["diagnosis", "expected_answer"],
    3: ["diagnosis", "model_answer_step2", "expected_answer", "regex_matched_dates"],
  }[step];
  const last = isVerify(variant) ? ["queried_date"] : variant.endsWith("-dates") ? ["query_execution_time"] : [];
  return ["", "snippet_id", "snippet", "query", ...own, "model_answer", ...last];
}

const pythonList = (items: string[]): string => `[${items.map((item) => `'${item}'`).join(", ")}]`;

export function toResultFile(run: StudyRun, { snippets }: Study): string {
  const records = run.rows.map((row, index) => {
    const { text = "", annotation = { tumors: [], optional: [] } } = snippets[row.snippet] ?? {};
    const expected = {
      1: annotation.tumors.length > 0 ? "True" : "False",
      2: pythonList(annotatedCodes(annotation)),
      3: annotatedDate(annotation, parseCode(row.codeAnswer ?? "")),
    };
    const cells: Record<string, string | number | undefined> = {
      "": index,
      snippet_id: row.snippet,
      snippet: text,
      query: Array.isArray(row.query) ? JSON.stringify(row.query) : (row.query ?? "{}"),
      diagnosis: row.label,
      model_answer_step2: row.codeAnswer,
      expected_answer: expected[run.step],
      regex_matched_dates: pythonList(listStudyDates(text)),
      model_answer: row.answer,
      queried_date: row.queriedDate,
    };
    return columnsOf(run).map((column) => cells[column]);
  });
  return stringify([columnsOf(run), ...records], { quoted_match: /[\r\n]/ });
}

/** Every result file of the folder, earlier steps first. The answers are scored anew against `snippets`. */
export async function readResultFiles(
  folder: string,
  snippets: AnnotatedDocument[],
  onSkipped: (name: string) => void,
): Promise<StudyRun[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw fileError(folder, error);
  });
  const files = names.flatMap((name) => {
    const chain = /\.csv$/i.test(name) && parseChainName(name.slice(0, -4));
    if (!chain) onSkipped(name);
    return chain ? [{ path: join(folder, name), chain }] : [];
  });
  if (files.length === 0) {
    throw new TumordokuError(
      `${folder} holds no result file such as step1_MODEL__6-uro.csv. Name the folder that does.`,
    );
  }
  const runs = new Map<string, StudyRun>();
  for (const { path, chain } of files.sort((a, b) => inGridOrder(a.chain, b.chain))) {
    const earlier = chain.earlier && runs.get(chainName(chain.earlier));
    if (earlier === undefined) {
      throw new TumordokuError(
        `${path} builds on ${chain.earlier && chainName(chain.earlier)}.csv. Put that file beside it.`,
      );
    }
    const name = chainName(chain);
    runs.set(name, { ...chain, name, earlier, identity: null, rows: await readRows(path, chain, snippets) });
  }
  return [...runs.values()];
}

async function readRows(path: string, chain: Chain, snippets: AnnotatedDocument[]): Promise<Row[]> {
  const needed = ["snippet_id", "snippet", "diagnosis", "model_answer_step2", "model_answer", "queried_date"];
  const required = columnsOf(chain).filter((column) => needed.includes(column));
  const squeezed = (text = ""): string => text.normalize().replace(/\s+/g, "");
  return (await readTable(path, required)).map(({ row, cells }) => {
    const snippet = Number(cells.snippet_id || Number.NaN);
    if (!snippets[snippet] || squeezed(snippets[snippet].text) !== squeezed(cells.snippet)) {
      throw new TumordokuError(
        `Row ${row} of ${path} is about a snippet that the annotations do not have under its snippet_id. ` +
          "Give --annotations the data set that these results were made from, in its own order.",
      );
    }
    return {
      snippet,
      query: cells.query || null,
      answer: cells.model_answer ?? "",
      label: cells.diagnosis,
      codeAnswer: cells.model_answer_step2,
      queriedDate: cells.queried_date || undefined,
    };
  });
}

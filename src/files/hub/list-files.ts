import { text } from "node:stream/consumers";
import { TumordokuError } from "../../errors.js";
import { COUNT, list, object, orNull, parseJson, STRING, shape } from "../json-shape.js";
import { type Repo, treeUrl } from "./repo.js";
import { type RequestOptions, request } from "./request.js";

export interface ListedFile {
  path: string;
  bytes: number | null;
  /** The hub gives a SHA-256 only for files in Git LFS, which GGUF and Parquet files are. */
  sha256: string | null;
}

interface TreeEntry {
  type: string;
  path: string;
  size?: number;
  lfs?: { oid?: string; size?: number } | null;
}

const isTreePage = shape<TreeEntry[]>(
  list(object({ type: STRING, path: STRING }, { size: COUNT, lfs: orNull(object({}, { oid: STRING, size: COUNT })) })),
);

export async function listFiles(repo: Repo, options: RequestOptions = {}): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  // A set's iteration reaches the pages added on the way, and each only once.
  const pages = new Set([treeUrl(repo).href]);
  for (const page of pages) {
    await request(new URL(page), options, async (answer) => {
      const entries = parseJson(await text(answer.body));
      if (!isTreePage(entries)) throw notAFileList(repo);
      for (const { type, path, size, lfs } of entries) {
        if (type === "file") files.push({ path, bytes: lfs?.size ?? size ?? null, sha256: parseSha256(lfs?.oid) });
      }
      const next = /<([^>]+)>\s*;\s*rel="?next"?/.exec(answer.header("link") ?? "")?.[1];
      if (next === undefined) return;
      if (!URL.canParse(next, page)) throw notAFileList(repo);
      pages.add(new URL(next, page).href);
    });
  }
  return files;
}

function notAFileList(repo: Repo): TumordokuError {
  return new TumordokuError(
    `${treeUrl(repo).origin} did not answer with the files of ${repo.id}. Check HF_ENDPOINT and HTTPS_PROXY.`,
  );
}

/** Null for anything else that the hub sends: git's SHA-1 for a small file, asterisks for a gated one. */
export function parseSha256(text: string | null | undefined): string | null {
  return /^(?:W\/)?"?([0-9a-f]{64})"?$/i.exec(text ?? "")?.[1]?.toLowerCase() ?? null;
}

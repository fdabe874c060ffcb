import { text } from "node:stream/consumers";
import { Ajv } from "ajv";
import { TumordokuError } from "../../errors.js";
import { type Repo, treeUrl } from "./repo.js";
import { type RequestOptions, request } from "./request.js";
import { parseSha256 } from "./sha256.js";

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

const isTreePage = new Ajv().compile<TreeEntry[]>({
  type: "array",
  items: {
    type: "object",
    required: ["type", "path"],
    properties: {
      type: { type: "string" },
      path: { type: "string" },
      size: { type: "integer" },
      lfs: { type: "object", nullable: true, properties: { oid: { type: "string" }, size: { type: "integer" } } },
    },
  },
});

export async function listFiles(repo: Repo, options: RequestOptions = {}): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  // A set's iteration reaches the pages added on the way, and each only once.
  const pages = new Set([treeUrl(repo).href]);
  for (const page of pages) {
    await request(new URL(page), options, async (answer) => {
      for (const { type, path, size, lfs } of parsePage(await text(answer.body), repo)) {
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

function parsePage(json: string, repo: Repo): TreeEntry[] {
  let page: unknown;
  try {
    page = JSON.parse(json);
  } catch {
    throw notAFileList(repo);
  }
  if (!isTreePage(page)) throw notAFileList(repo);
  return page;
}

function notAFileList(repo: Repo): TumordokuError {
  return new TumordokuError(
    `${treeUrl(repo).origin} did not answer with the files of ${repo.id}. Check HF_ENDPOINT and HTTPS_PROXY.`,
  );
}

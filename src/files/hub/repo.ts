import { TumordokuError } from "../../errors.js";

export interface Repo {
  type: "model" | "dataset";
  /** `owner/name` */
  id: string;
  /** A branch, tag or commit; `main` if absent. */
  revision?: string;
}

export function hubEndpoint(): URL {
  const value = process.env.HF_ENDPOINT?.trim() || "https://huggingface.co";
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    // The value is not repeated, since it may hold a password.
    throw new TumordokuError(
      "HF_ENDPOINT must be an http(s) address without a user or password, such as https://huggingface.co. " +
        "Correct or unset it.",
    );
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

export function treeUrl(repo: Repo): URL {
  return new URL(`api/${repo.type}s/${encodePath(repo.id)}/tree/${revision(repo)}?recursive=true`, hubEndpoint());
}

export function fileUrl(repo: Repo, file: string): URL {
  const prefix = repo.type === "dataset" ? "datasets/" : "";
  return new URL(`${prefix}${encodePath(repo.id)}/resolve/${revision(repo)}/${encodePath(file)}`, hubEndpoint());
}

/** A revision is one path segment even if it holds slashes, as `refs/convert/parquet` does. */
function revision(repo: Repo): string {
  return encodeURIComponent(repo.revision ?? "main");
}

function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

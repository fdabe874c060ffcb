import { execFileSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";

const NETWORK =
  /^(nfs\d?|cifs|smb\w*|afpfs|afs|ceph|lustre|9p|ncpfs|webdav|davfs|fuse\.(sshfs|glusterfs|rclone|gvfsd-fuse))$/;

/** SQLite's locks and its write-ahead log need a local disk. */
export function networkShareWarning(db: string): string | undefined {
  try {
    // Windows resolves a mapped drive letter to its share.
    const folder = realpathSync.native(dirname(resolve(db)));
    if (!isOnNetworkShare(folder, mountTable())) return undefined;
  } catch {
    return undefined;
  }
  return (
    `${db} lies on a network share, where a second user or a lost connection can damage it. ` +
    "Keep it on a local disk, and put copies on the share with `tumordoku backup`."
  );
}

/** `mounts` is Linux's /proc/mounts, or what `mount` prints on macOS. */
export function isOnNetworkShare(folder: string, mounts: string): boolean {
  if (folder.startsWith("\\\\")) return !/^\\\\[?.]\\(?!UNC\\)/i.test(folder);
  let nearest = { point: "", type: "" };
  for (const line of mounts.split("\n")) {
    const [, written = "", type = ""] = /^\S+ (\/\S*) (\S+) /.exec(line) ?? / on (\/.*) \((\w+)/.exec(line) ?? [];
    const point = written.replaceAll("\\040", " ").replace(/\/?$/, "/");
    if (type && `${folder}/`.startsWith(point) && point.length >= nearest.point.length) nearest = { point, type };
  }
  return NETWORK.test(nearest.type);
}

function mountTable(): string {
  if (process.platform === "linux") return readFileSync("/proc/mounts", "utf8");
  return process.platform === "darwin" ? execFileSync("/sbin/mount", { encoding: "utf8" }) : "";
}

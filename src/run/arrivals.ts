// Folders are looked through again and again, since network shares do not report their changes reliably.
import { realpath, stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { CLUTTER } from "../documents/unread-formats.js";
import { errorCode } from "../errors.js";
import { isCutOff } from "../files/cut-off.js";
import { entriesOf, type Place, placesAt } from "../files/places.js";
import { fileError } from "../files/read-file.js";
import { type Observers, SETTLE_SECONDS, type WatchOptions } from "./options.js";

export interface Arrival extends Place {
  /** Its size and the time of its last change. */
  state: string;
}

/** A file that looks cut off is waited for so many times as long. Then it is read, so that its failure is seen. */
const PATIENCE = 12;
/** The names under which programs write a file that they will rename. */
const UNFINISHED = /\.(?:te?mp|part|partial|filepart|crdownload|lock|lck)$|~$/i;

/** Rejects if a path does not exist. One that goes missing later is waited for. */
export async function watchedPlaces(paths: string[]): Promise<Place[]> {
  const places = (await Promise.all(paths.map(placesAt))).flat();
  for (const { path, location } of places)
    await stat(location).catch((error) => Promise.reject(fileError(path, error)));
  return places;
}

/** Yields the files that are new or changed, once they are whole. It ends only by rejecting, when the signal fires. */
export async function* arrivals(
  roots: Place[],
  isTaken: (file: Arrival) => boolean,
  { settleSeconds = SETTLE_SECONDS, signal, onNote }: WatchOptions & Observers,
): AsyncGenerator<Arrival[]> {
  const settle = settleSeconds * 1000;
  let known = new Map<string, { state: string; since: number; isDone: boolean }>();
  let troubles = new Set<string>();
  for (;;) {
    const started = performance.now();
    const { files, faults } = await listFiles(roots);
    for (const fault of faults) if (!troubles.has(fault)) onNote?.(fault);
    troubles = faults;
    const [before, whole]: [typeof known, Arrival[]] = [known, []];
    // What a missing folder held is remembered, or its failed files would be read again when it is back.
    known = new Map(faults.size > 0 ? before : []);
    for (const file of files) {
      const last = before.get(file.path);
      const seen =
        last?.state === file.state ? last : { state: file.state, since: performance.now(), isDone: isTaken(file) };
      known.set(file.path, seen);
      const quiet = started - seen.since;
      if (seen.isDone || quiet < settle || !(await isWhole(file, quiet > PATIENCE * settle))) continue;
      seen.isDone = true;
      whole.push(file);
    }
    // A large folder is looked through less often, so that this takes a tenth of the time at most.
    const pause = Math.max(Math.min(1000, settle / 2), 10 * (performance.now() - started));
    if (whole.length > 0) yield whole;
    await setTimeout(pause, undefined, { signal });
  }
}

async function isWhole({ location }: Place, isOverdue: boolean): Promise<boolean> {
  try {
    return !(await isCutOff(location)) || isOverdue;
  } catch (error) {
    // Windows locks a file for as long as it is being written.
    return isOverdue && errorCode(error) !== "EBUSY";
  }
}

async function listFiles(roots: Place[]): Promise<{ files: Arrival[]; faults: Set<string> }> {
  const [files, faults, folders] = [[] as Arrival[], new Set<string>(), new Set<string>()];
  const visit = async (place: Place): Promise<void> => {
    try {
      const found = await stat(place.location, { bigint: true });
      if (found.isFile()) files.push({ ...place, state: `${found.size} ${found.mtimeNs}` });
      if (!found.isDirectory()) return;
      // A link may lead back to a folder above.
      const real = await realpath(place.location, "latin1");
      if (folders.has(real)) return;
      folders.add(real);
      for (const entry of await entriesOf(place)) {
        if (!CLUTTER.test(entry.name) && !UNFINISHED.test(entry.name)) await visit(entry);
      }
    } catch (error) {
      const code = errorCode(error) ?? "unknown cause";
      if (code !== "ENOENT" || roots.includes(place))
        faults.add(`${place.path} cannot be looked at (${code}). Waiting for it.`);
    }
  };
  for (const root of roots) await visit(root);
  return { files, faults };
}

// Calibrations as files: those that ship in data/calibrations, and one that `model calibrate --out` writes.
import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { TumordokuError } from "../../errors.js";
import { packagePath } from "../../files/package.js";
import { writeWholeFile } from "../../files/whole-file.js";
import { type Calibration, isOfEvents } from "../calibration.js";
import type { GuidedReaders } from "./guided-method.js";

interface Counted {
  promptHash: string;
  tallies: Calibration;
}

/** The counts of tumors, and beside them those of events. */
interface CalibrationFile extends Counted {
  /** For people; `fingerprint` is what recognises the model. */
  model: string;
  fingerprint: string;
  events?: Counted;
}

/** What a file has counted with these very prompts. */
function talliesFor({ promptHash, eventPrompts }: GuidedReaders, file: CalibrationFile): Calibration {
  return [
    ...(file.promptHash === promptHash ? file.tallies : []),
    ...(file.events?.promptHash === eventPrompts.hash ? file.events.tallies : []),
  ];
}

/** Empty where this model has not been measured with these prompts. */
export async function shippedCalibration(readers: GuidedReaders): Promise<Calibration> {
  const folder = packagePath("data/calibrations");
  const names = (await readdir(folder)).filter((name) => name.endsWith(".json"));
  const files = await Promise.all(names.map((name) => read(join(folder, name))));
  return files.flatMap((file) => (file.fingerprint === readers.model.fingerprint ? talliesFor(readers, file) : []));
}

export interface CalibrationTarget {
  /** What the file holds for these prompts. */
  tallies: Calibration;
  write(tallies: Calibration): Promise<void>;
}

/** Refuses at once what could not be written after the measurement. */
export async function openCalibrationFile(path: string, readers: GuidedReaders): Promise<CalibrationTarget> {
  const { model, promptHash, eventPrompts } = readers;
  const [{ fingerprint }, { name }] = [model, model.identity];
  if (!fingerprint) {
    throw new TumordokuError(
      `${name} cannot be recognised on another machine. Give --model a GGUF file, or omit --out.`,
    );
  }
  const old = existsSync(path) ? await read(path) : undefined;
  if (old && old.fingerprint !== fingerprint) {
    throw new TumordokuError(`${path} is the calibration of another model, ${old.model}. Give --out another file.`);
  }
  return {
    tallies: old ? talliesFor(readers, old) : [],
    write: async (all) => {
      const [tallies, ofEvents] = [all.filter((one) => !isOfEvents(one)), all.filter(isOfEvents)];
      const file: CalibrationFile = { model: name, fingerprint, promptHash, tallies };
      if (ofEvents.length > 0) file.events = { promptHash: eventPrompts.hash, tallies: ofEvents };
      await writeWholeFile(path, `${JSON.stringify(file, null, 2)}\n`);
    },
  };
}

async function read(path: string): Promise<CalibrationFile> {
  const file = await readFile(path, "utf8")
    .then(JSON.parse)
    .catch(() => null);
  if (Array.isArray(file?.tallies)) return file;
  throw new TumordokuError(`${path} is no calibration. Move it away, then run the same command again.`);
}

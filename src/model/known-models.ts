import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, join, posix, resolve } from "node:path";
import { errorCode, TumordokuError, UsageError } from "../errors.js";
import { COUNT, exactly, list as listOf, orNull, STRING, shape } from "../files/json-shape.js";
import { packagePath } from "../files/package.js";
import { partsOf } from "./split-files.js";

/** What a file must be, as far as the list says. */
interface Pins {
  bytes: number | null;
  sha256: string | null;
}

export interface ModelFile extends Pins {
  /** Its path in the repository. */
  file: string;
  /** Where it lies once it is downloaded. */
  path: string;
}

export interface KnownModel extends Pins {
  name: string;
  title: string;
  /** The model's name in the result files of the UroLlmEval study. */
  studyName: string | null;
  parameters: string | null;
  licence: string | null;
  repo: string;
  revision: string;
  /** Of a split model, any part. `bytes` and `sha256` are this file's. */
  file: string;
  /** For each part of a split model, in order. */
  parts?: Pins[];
  /** For a file that has none, as those from before llama.cpp stored templates. */
  chatTemplate?: "chatml";
  /** `hub`: checked against the hub. `second-hand`: size and hash as others report them. */
  verified: "hub" | "second-hand" | "nothing";
}

interface ModelList {
  default?: string;
  models: [KnownModel, ...KnownModel[]];
}

const OPTIONAL_TEXT = { ...orNull(STRING), default: null };
const PINS = {
  bytes: { ...orNull(COUNT), minimum: 1, default: null },
  sha256: { ...OPTIONAL_TEXT, pattern: "^[0-9a-fA-F]{64}$" },
};
const MODEL = exactly(
  {
    name: { ...STRING, pattern: "^\\w[\\w.-]*$" },
    title: { ...STRING, minLength: 1 },
    repo: { ...STRING, pattern: "^\\w[\\w.-]*/\\w[\\w.-]*$" },
    file: { ...STRING, pattern: "^(\\w[\\w.+-]*/)*\\w[\\w.+-]*\\.gguf$" },
  },
  {
    studyName: OPTIONAL_TEXT,
    parameters: OPTIONAL_TEXT,
    licence: OPTIONAL_TEXT,
    revision: { ...STRING, minLength: 1, default: "main" },
    ...PINS,
    parts: listOf(exactly({}, PINS)),
    chatTemplate: { enum: ["chatml"] },
    verified: { enum: ["hub", "second-hand", "nothing"], default: "nothing" },
  },
);
const isModelList = shape<ModelList>(
  exactly({ models: { ...listOf(MODEL), minItems: 1 } }, { note: STRING, default: STRING }),
);

export function knownModels(): KnownModel[] {
  return readModelList().models;
}

/** The name of the model that is used when none is given. */
export function defaultModel(): string {
  const list = readModelList();
  return list.default ?? list.models[0].name;
}

export function knownModel(name: string): KnownModel {
  const models = knownModels();
  const model = models.find((candidate) => candidate.name === name);
  if (!model) throw new UsageError(`No model is called "${name}". Choose one of: ${names(models)}.`);
  return model;
}

export function modelsFolder(): string {
  if (process.env.TUMORDOKU_MODELS) return resolve(process.env.TUMORDOKU_MODELS);
  // Only a checkout has src/. An installed package may be read-only, and an update replaces it.
  return existsSync(packagePath("src")) ? packagePath("models") : join(userDataFolder(), "tumordoku", "models");
}

/** Where the model's file, or its first part, lies once it is downloaded. */
export function modelPath(model: KnownModel): string {
  return localPath(partsOf(model.file)[0]);
}

export function modelFiles(model: KnownModel): ModelFile[] {
  return partsOf(model.file).map((file, index) => {
    const { bytes = null, sha256 = null } = model.parts?.[index] ?? (file === model.file ? model : {});
    return { file, path: localPath(file), bytes, sha256 };
  });
}

/** The size of all its files, if the list gives it. */
export function modelBytes(model: KnownModel): number | null {
  const files = modelFiles(model);
  return files.some(({ bytes }) => bytes === null) ? null : files.reduce((sum, { bytes }) => sum + (bytes ?? 0), 0);
}

export function isDownloaded(model: KnownModel): boolean {
  return modelFiles(model).every(({ path }) => isFile(path));
}

/** The list's entry for a file of this name, in whichever folder it lies. */
export function listedModel(path: string): KnownModel | undefined {
  return knownModels().find((model) => basename(modelPath(model)).toLowerCase() === basename(path).toLowerCase());
}

/** Never downloads. */
export function resolveModelPath(fileOrName: string): string {
  if (isFile(fileOrName)) return resolve(fileOrName);
  const models = knownModels();
  const model = models.find(({ name }) => name === fileOrName);
  if (model) {
    if (isDownloaded(model)) return modelPath(model);
    throw new TumordokuError(
      `The model ${model.name} is not in ${modelsFolder()}. ` +
        `Run \`tumordoku model pull ${model.name}\`, or name a file of your own with --model FILE.gguf.`,
    );
  }
  if (existsSync(fileOrName)) {
    throw new TumordokuError(`${fileOrName} is not a file. Give --model the path of a .gguf file.`);
  }
  throw new TumordokuError(
    `The model ${fileOrName} was not found. Give --model the path of a .gguf file, ` +
      `or fetch one of these with \`tumordoku model pull NAME\`: ${names(models)}.`,
  );
}

function readModelList(): ModelList {
  const ownList = process.env.TUMORDOKU_MODEL_LIST;
  const path = ownList || packagePath("models/models.json");
  const remedy = ownList ? "Correct it, or unset TUMORDOKU_MODEL_LIST." : "Install tumordoku again.";
  const refusal = (cause: string): TumordokuError => new TumordokuError(`The model list ${path} ${cause}. ${remedy}`);

  let list: unknown;
  try {
    // Windows editors may put a byte order mark first.
    list = JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
  } catch (error) {
    throw refusal(error instanceof SyntaxError ? "is not valid JSON" : `cannot be read (${errorCode(error)})`);
  }
  if (!isModelList(list)) {
    const first = isModelList.errors?.[0];
    const field = first?.params.additionalProperty;
    throw refusal(`is invalid: ${first?.instancePath || "it"} ${first?.message}${field ? ` (${field})` : ""}`);
  }
  const conflict = findConflict(list);
  if (conflict) throw refusal(conflict);
  return list;
}

function findConflict(list: ModelList): string | undefined {
  const repeated = (values: string[]): string | undefined => values.find((value, i) => values.indexOf(value) < i);
  const modelNames = list.models.map(({ name }) => name);
  const name = repeated(modelNames);
  if (name) return `has two models called ${name}`;
  // All files share one folder, and Windows and macOS ignore case.
  const file = repeated(list.models.map((model) => posix.basename(model.file).toLowerCase()));
  if (file) return `has two files called ${file}`;
  const miscounted = list.models.find(({ file, parts }) => parts && parts.length !== partsOf(file).length);
  if (miscounted) return `needs ${partsOf(miscounted.file).length} entries in the parts of ${miscounted.name}`;
  if (list.default !== undefined && !modelNames.includes(list.default)) return `lacks its default "${list.default}"`;
  return undefined;
}

function localPath(file: string): string {
  return join(modelsFolder(), posix.basename(file));
}

function userDataFolder(): string {
  if (process.platform === "win32") return process.env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  const dataHome = process.env.XDG_DATA_HOME;
  return dataHome && isAbsolute(dataHome) ? dataHome : join(homedir(), ".local", "share");
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function names(models: KnownModel[]): string {
  return models.map(({ name }) => name).join(", ");
}

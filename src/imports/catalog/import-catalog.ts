import { TumordokuError } from "../../errors.js";
import { ParserProcess } from "../../files/child/parser-process.js";
import { readBytes, type UserFile } from "../../files/read-file.js";
import { type CatalogEntry, isOfTumor } from "../../oncology/catalog/catalog.js";
import { latestCatalogYear, saveCatalogFile } from "../../store/catalog.js";
import { createStore, type StoreOptions } from "../../store/open.js";

export interface CatalogFile {
  name: string;
  format: "ClaML" | "syst_kodes" | "Alpha-ID";
  year: number | null;
  entries: CatalogEntry[];
}

/** A `refusal` is a whole message for the user. */
export type CatalogReply = { files: CatalogFile[] } | { refusal: string };

export interface CatalogImport {
  /** `entries` counts those of chapter II (neoplasms), and `others` the rest. */
  imported: (Omit<CatalogFile, "entries"> & { entries: number; others: number })[];
  /** One message for each file that could not be imported. The others are saved. */
  errors: string[];
}

/** Imports the BfArM's ClaML, syst_kodes.txt and Alpha-ID files, or their ZIPs. */
export async function importCatalog(paths: string[], options: StoreOptions = {}): Promise<CatalogImport> {
  const store = createStore(options);
  const parser = new ParserProcess<UserFile, CatalogReply>("imports/catalog/child.js");
  const result: CatalogImport = { imported: [], errors: [] };
  const read = async (name: string): Promise<CatalogFile[]> => {
    const reply = await parser.parse({ name, bytes: await readBytes(name) }, name);
    if ("files" in reply) return reply.files;
    throw new TumordokuError(reply.refusal);
  };
  try {
    for (const path of paths) {
      const files = await read(path).catch((error: unknown) => {
        if (!(error instanceof TumordokuError)) throw error;
        result.errors.push(error.message);
        return [];
      });
      for (const { entries, ...file } of files) {
        const latest = latestCatalogYear(store, file.format);
        if (latest > (file.year ?? 0)) {
          const remedy = file.year ? "Name a newer file" : "If it is newer, put its year into its name";
          result.errors.push(
            `${file.name} is not used, since the ${file.format} file of ${latest} is imported. ${remedy}.`,
          );
          continue;
        }
        saveCatalogFile(store, file.format, file.year, entries);
        const ofTumors = entries.filter(isOfTumor).length;
        result.imported.push({ ...file, entries: ofTumors, others: entries.length - ofTumors });
      }
    }
    return result;
  } finally {
    parser.stop();
    store.close();
  }
}

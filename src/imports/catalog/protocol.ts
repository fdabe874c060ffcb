import type { CatalogEntry } from "../../oncology/catalog/catalog.js";

export interface CatalogFile {
  name: string;
  format: "ClaML" | "syst_kodes" | "Alpha-ID";
  year: number | null;
  /** Only the entries of chapter II (neoplasms). */
  entries: CatalogEntry[];
}

export interface CatalogRequest {
  name: string;
  bytes: Uint8Array;
}

/** A `refusal` is a whole message for the user. */
export type CatalogReply = { files: CatalogFile[] } | { refusal: string };

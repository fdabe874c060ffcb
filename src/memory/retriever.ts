import type { Entry } from "./entry.js";

export interface Query {
  excerpt: string;
  /** The wordings of tumors that the rules see in it. */
  names: string[];
}

/** One way of finding the entries that are like a letter. */
export interface Retriever {
  /** Takes in an entry that lasts only for this run. */
  add(entry: Entry): Promise<void>;
  /** In any order. */
  rank(query: Query, mayUse: (entry: Entry) => boolean): Promise<{ entry: Entry; similarity: number }[]>;
}

// An entry's reasoning may quote the examples that the model was shown, and theirs in turn.
import type { Entry } from "./entry.js";

/** The entry, without its reasoning if that may pass on words of a case that is barred or no longer in the memory. */
export function withoutHearsay(entry: Entry, byCase: Map<number, Entry[]>, isBarred: (entry: Entry) => boolean): Entry {
  const chain = new Set([entry]);
  for (const { mayQuote = [] } of chain) {
    for (const id of mayQuote) {
      const quoted = byCase.get(id ?? 0) ?? [];
      if (quoted.length === 0 || quoted.some(isBarred)) {
        return { ...entry, answers: entry.answers.map(({ reasoning, ...answer }) => answer) };
      }
      for (const one of quoted) chain.add(one);
    }
  }
  return entry;
}

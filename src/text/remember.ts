const MAX_WORDS = 50_000;

/** Works out each word once. */
export function oncePerWord<T extends NonNullable<unknown>>(work: (word: string) => T): (word: string) => T {
  const known = new Map<string, T>();
  return (word) => {
    let result = known.get(word);
    if (result === undefined) {
      // A slice of a letter would keep the whole letter in memory.
      const copy = word.split("").join("");
      result = work(copy);
      if (known.size >= MAX_WORDS) known.clear();
      known.set(copy, result);
    }
    return result;
  };
}

/** Works out each object once, for as long as it lives. It must not change. */
export function oncePer<K extends object, T extends NonNullable<unknown>>(work: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, T>();
  return (key) => {
    let result = known.get(key);
    if (result === undefined) {
      result = work(key);
      known.set(key, result);
    }
    return result;
  };
}

/** Keeps the latest result alone, for what several steps in a row ask about the same document. It must not change. */
export function onceInARow<K, T>(work: (key: K) => T): (key: K) => T {
  let latest: { key: K; result: T } | undefined;
  return (key) => {
    if (!latest || latest.key !== key) latest = { key, result: work(key) };
    return latest.result;
  };
}

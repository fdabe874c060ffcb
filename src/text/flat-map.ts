/** As the array's own method, which is several times slower in Node 20. */
export function flatMap<T, U>(items: readonly T[], expand: (item: T, index: number) => readonly U[]): U[] {
  const all: U[] = [];
  for (let index = 0; index < items.length; index++) for (const one of expand(items[index] as T, index)) all.push(one);
  return all;
}

/** The end of a part's name, as llama.cpp writes it: `-00002-of-00003.gguf`. */
export const SPLIT = /-\d{5}-of-(\d{5})(\.gguf)$/i;

/** Every part of a split model, in order, from the path of any one. A model in one file has one part. */
export function partsOf(path: string): [string, ...string[]] {
  const count = Number(SPLIT.exec(path)?.[1] ?? 1);
  const part = (number: number): string => path.replace(SPLIT, `-${String(number).padStart(5, "0")}-of-$1$2`);
  return [part(1), ...Array.from({ length: count - 1 }, (_, index) => part(index + 2))];
}

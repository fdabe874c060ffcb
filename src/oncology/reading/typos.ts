import { SHORTEST_STEM } from "../lexicon/stem.js";
import { descend, type Trie } from "../lexicon/trie.js";

export interface Match {
  value: string;
  end: number;
}

/** Shorter stems are one letter away from everyday words: `Krebs` and `Kreis`, `Lipom` and `Diplom`. */
const SHORTEST = { alone: 7, inCompound: 6, firstLetterWrong: 8, letterDoubled: SHORTEST_STEM };

/**
 * The stems that begin at `start` if one letter is added, dropped, replaced or swapped with its neighbour.
 * The word's first letter must be right, and a word cut short (`Lympho-`) is no typo.
 */
export function matchesWithTypo(word: string, start: number, stems: Trie<string>): Match[] {
  const found: Match[] = [];
  const finish = (from: Trie<string> | undefined, position: number, shortest: number): void => {
    for (let end = position, node = from; node; node = node.next.get(word.charAt(end++))) {
      const inCompound = start > 0 || word.length - end > 3;
      const longEnough = (node.value?.length ?? 0) >= (inCompound ? shortest : SHORTEST.alone);
      if (node.value && (longEnough || (start > 0 && node.value === "tumor"))) found.push({ value: node.value, end });
    }
  };
  let node = start > 0 ? stems : stems.next.get(word.charAt(0));
  for (let position = Math.max(start, 1); node && position < word.length; position++) {
    const [previous, letter, next] = [word.charAt(position - 1), word.charAt(position), word.charAt(position + 1)];
    const usual = position === start ? SHORTEST.firstLetterWrong : SHORTEST.inCompound;
    const shortestWith = (edited: string): number =>
      edited === previous && position > start ? SHORTEST.letterDoubled : usual;
    finish(node, position + 1, shortestWith(letter));
    for (const [other, child] of node.next) {
      if (other === letter) continue;
      finish(child, position + 1, usual);
      if (other === previous || child.next.has(letter)) finish(child, position, shortestWith(other));
    }
    if (next) finish(descend(node, next + letter), position + 2, usual);
    node = node.next.get(letter);
  }
  return found;
}

/** The word with each pair of neighbouring letters swapped in turn, from the second letter on. */
export function swaps(word: string): string[] {
  return Array.from({ length: Math.max(0, word.length - 2) }, (_, index) => {
    const at = index + 1;
    return word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2);
  });
}

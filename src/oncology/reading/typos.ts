import { SHORTEST_STEM } from "../lexicon/stem.js";
import { descend, type Trie } from "../lexicon/trie.js";

export interface Match {
  value: string;
  end: number;
}

/** Shorter stems are one letter away from everyday words: `Krebs` and `Kreis`, `Lipom` and `Diplom`. A double letter written single, as in `Mamakarzinom`, is safe even so. */
const SHORTEST_ALONE = 7;
const SHORTEST_IN_COMPOUND = 6;

/**
 * The stems that begin at `start` if one letter is added, dropped, replaced or swapped with its neighbour.
 * The first letter must be right, and a word cut short (`Lympho-`) is no typo.
 */
export function matchesWithTypo(word: string, start: number, stems: Trie<string>): Match[] {
  const found: Match[] = [];
  const finish = (from: Trie<string> | undefined, position: number, doubling = false): void => {
    for (let end = position, node = from; node; node = node.next.get(word.charAt(end++))) {
      const inCompound = start > 0 || word.length - end > 3;
      const shortest = inCompound ? (doubling ? SHORTEST_STEM : SHORTEST_IN_COMPOUND) : SHORTEST_ALONE;
      if (node.value && node.value.length >= shortest) found.push({ value: node.value, end });
    }
  };
  let node = stems.next.get(word.charAt(start));
  for (let position = start + 1; node && position < word.length; position++) {
    const letter = word.charAt(position);
    const previous = word.charAt(position - 1);
    finish(node, position + 1, letter === previous);
    for (const [other, child] of node.next) {
      if (other === letter) continue;
      finish(child, position + 1);
      if (other === previous || child.next.has(letter)) finish(child, position, other === previous);
    }
    if (position + 1 < word.length) finish(descend(node, word.charAt(position + 1) + letter), position + 2);
    node = node.next.get(letter);
  }
  return found;
}

export interface Trie<T> {
  next: Map<string, Trie<T>>;
  value: T | undefined;
}

export function emptyTrie<T>(): Trie<T> {
  return { next: new Map(), value: undefined };
}

/** The node of this key, created if need be. */
export function grow<T>(root: Trie<T>, key: string): Trie<T> {
  let node = root;
  for (const letter of key) {
    let child = node.next.get(letter);
    if (!child) {
      child = emptyTrie();
      node.next.set(letter, child);
    }
    node = child;
  }
  return node;
}

export function descend<T>(from: Trie<T>, key: string): Trie<T> | undefined {
  let node: Trie<T> | undefined = from;
  for (let index = 0; node && index < key.length; index++) node = node.next.get(key.charAt(index));
  return node;
}

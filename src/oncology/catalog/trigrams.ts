/** Texts by their letter trigrams. */
export interface TrigramIndex {
  postings: Map<string, number[]>;
  /** Squared, for each text. */
  lengths: Float64Array;
}

export interface Hit {
  row: number;
  /** The cosine of the two sets of trigrams, each weighted by its rarity: 1 for the same text. */
  similarity: number;
}

export function indexTrigrams(texts: string[]): TrigramIndex {
  const index: TrigramIndex = { postings: new Map(), lengths: new Float64Array(texts.length) };
  for (const [row, text] of texts.entries()) {
    for (const trigram of trigramsOf(text)) {
      const rows = index.postings.get(trigram) ?? [];
      rows.push(row);
      index.postings.set(trigram, rows);
    }
  }
  for (const rows of index.postings.values()) {
    const weight = rarity(rows.length, texts.length) ** 2;
    for (const row of rows) index.lengths[row] = (index.lengths[row] ?? 0) + weight;
  }
  return index;
}

/** The closest first. A `lengthPenalty` of 0.5 gives the cosine; a lower one forgives a text its further words. */
export function nearest(
  { postings, lengths }: TrigramIndex,
  text: string,
  count: number,
  lengthPenalty: number,
): Hit[] {
  if (count < 1) return [];
  const products = new Float64Array(lengths.length);
  let length = 0;
  for (const trigram of trigramsOf(text)) {
    const rows = postings.get(trigram) ?? [];
    const weight = rarity(rows.length, lengths.length) ** 2;
    length += weight;
    for (const row of rows) products[row] = (products[row] ?? 0) + weight;
  }
  const best: Hit[] = [];
  for (let row = 0; row < products.length; row++) {
    const share = (products[row] ?? 0) / length;
    if (!(share > 0.1)) continue;
    const similarity = share * (length / (lengths[row] ?? 0)) ** lengthPenalty;
    if (!(similarity > (best[count - 1]?.similarity ?? 0))) continue;
    const place = best.findIndex((other) => other.similarity < similarity);
    best.splice(place < 0 ? best.length : place, 0, { row, similarity });
    best.length = Math.min(best.length, count);
  }
  return best;
}

function rarity(rows: number, total: number): number {
  return Math.log(1 + total / (rows + 1));
}

export function trigramsOf(text: string): Set<string> {
  const padded = ` ${text} `;
  return new Set(Array.from({ length: padded.length - 2 }, (_, start) => padded.slice(start, start + 3)));
}

import { sum } from "d3-array";
import { holds, type Passage, passageAround, type RecordText, type Statement, textOf } from "./record.js";
import type { SearchTerm } from "./search-terms.js";

/** A heading, or the sentence before, often names what a statement is about. */
const NEIGHBOUR_WEIGHT = 0.4;

/** The score of each statement that has a term, the best first. A term weighs more the fewer statements have it. */
export function search({ documents }: RecordText, terms: SearchTerm[]): Map<Statement, number> {
  const statements = documents.flatMap((document) => document.statements);
  const byTerm = terms.map((forms) => {
    const worth = new Map<Statement | undefined, number>();
    for (const { pattern, weight } of forms) {
      const hits = statements.filter(({ folded }) => pattern.test(folded));
      const score = weight * Math.log(1 + statements.length / hits.length);
      for (const hit of hits) worth.set(hit, Math.max(worth.get(hit) ?? 0, score));
    }
    return worth;
  });
  const scoreOf = (statement: Statement): number => {
    const neighbours = [-1, 1].map((step) => statement.document.statements[statement.index + step]);
    return sum(byTerm, (worth) =>
      Math.max(worth.get(statement) ?? 0, ...neighbours.map((one) => NEIGHBOUR_WEIGHT * (worth.get(one) ?? 0))),
    );
  };
  const found = statements.filter((statement) => byTerm.some((worth) => worth.has(statement)));
  return new Map(found.map((one) => [one, scoreOf(one)] as const).sort((a, b) => b[1] - a[1]));
}

/** The passages around these statements, in their order. What letters copy from each other comes once. */
export function* passagesFor(statements: Iterable<Statement>): Generator<Passage> {
  const given: Passage[] = [];
  const texts = new Set<string>();
  for (const statement of statements) {
    if (given.some((passage) => holds(passage, statement))) continue;
    const passage = passageAround(statement);
    if (texts.has(textOf(passage))) continue;
    given.push(passage);
    texts.add(textOf(passage));
    yield passage;
  }
}

export function take<Item>(items: Iterator<Item>, count: number): Item[] {
  const taken: Item[] = [];
  while (taken.length < count) {
    const next = items.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}

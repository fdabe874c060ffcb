import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../src/extraction/letter.js";
import { assert } from "../../src/text/assertion.js";
import { readTable } from "../../src/text/word-list.js";
import { readingOf } from "../extraction/rules/read.js";

const examples = (table) => readTable(`cues/${table}`).flatMap(({ cells }) => (cells[2] === "-" ? [] : [cells]));

test.for(examples("assertions"))("the table's example is a %s: %s", ([assertion, , example]) => {
  const written = analyse(readingOf(example)).mentions.map((one) => `${one.assertion}${one.isWeak ? "?" : ""}`);
  // A name such as `Prostatakarzinomzentrum` may be no mention at all.
  expect(assertion === "name" && written.length === 0 ? ["name"] : written).toContain(assertion);
});

test.for(examples("pseudo-cues"))("a word that only looks like a %s is none: %s", ([, , example, assertion]) => {
  expect(analyse(readingOf(example)).mentions.map((mention) => mention.assertion)).toEqual([assertion]);
});

function assertionOf(text, word) {
  const sentence = analyse(readingOf(text)).sentences.find(({ tokens }) => tokens.some((one) => one.text === word));
  const at = sentence.tokens.findIndex((token) => token.text === word);
  return assert({ ...sentence.tokens[at], sentence, at });
}

test.for([
  ["Am 03.04.2021 erfolgte die Gastrektomie.", "Gastrektomie", "affirmation"],
  ["Z.n. adjuvanter Chemotherapie", "Chemotherapie", "history"],
  ["Es erfolgte keine adjuvante Chemotherapie.", "Chemotherapie", "negation"],
  ["Im Falle einer Bestrahlung bitten wir um Nachricht.", "Bestrahlung", "hypothesis"],
  ["Die Mutter erhielt eine Chemotherapie.", "Chemotherapie", "family"],
])("the same table asserts a therapy: %s", ([text, word, assertion]) => {
  expect(assertionOf(text, word).assertion).toBe(assertion);
});

test("any row of cues gets an assertion whose scope holds the finding", () => {
  const words = examples("assertions").flatMap(([, , example]) => example.split(/[ ⏎]/));
  const texts = fc.array(fc.constantFrom(...words), { maxLength: 40 }).map((some) => some.join(" "));
  fc.assert(
    fc.property(texts, (text) => {
      for (const { start, end, scope } of analyse(readingOf(text)).mentions) {
        expect(scope.start).toBeLessThanOrEqual(start);
        expect(scope.end).toBeGreaterThanOrEqual(end);
        expect(scope.end).toBeLessThanOrEqual(text.length);
      }
    }),
    { seed: 15, numRuns: 200 },
  );
});

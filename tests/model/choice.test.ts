import { getLlama } from "node-llama-cpp";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { allSites } from "../../src/extraction/guided/sites.js";
import { ChoiceWalk } from "../../src/model/gguf/choice.js";
import { scratch } from "../support/scratch.js";
import { unpackVocabularies } from "../support/vocabularies.js";

const NAMES = ["llama-spm", "phi-3", "baichuan", "llama-bpe", "qwen2"];
const files = unpackVocabularies(scratch().path(""), NAMES);
const llama = await getLlama({ gpu: false, build: "never", logLevel: "disabled" });
afterAll(() => llama.dispose());

const CHOICES = [
  ["Ja", "Nein"],
  ["03/2019", "unbekannt"],
  ["12.03.2019", "März 2019", "unbekannt"],
  ["2019", "2020"],
  ["Festgestellt", "Nur vermutet", "Verneint", "Betrifft Angehörige"],
  ...[...allSites("C61").keys()].map((site) => [site, "anderswo"]),
];

/** What a model makes of the choices that writes each in its usual tokens, with these chances. */
function walked(vocabulary, chances: Record<string, number>, blank: string) {
  const walk = new ChoiceWalk(vocabulary, Object.keys(chances));
  while (!walk.isDecided) {
    const next = new Map();
    for (const [choice, chance] of Object.entries(chances)) {
      const tokens = [...vocabulary.tokenize(blank + choice, false, "trimLeadingSpace"), vocabulary.tokens.eos];
      const token = tokens[walk.tokens.length];
      if (walk.tokens.every((one, at) => one === tokens[at])) next.set(token, (next.get(token) ?? 0) + chance);
    }
    const ways = walk.waysOn(new Map([...next].sort((a, b) => b[1] - a[1])));
    walk.follow(ways[0].token, ways);
  }
  return walk.result();
}

describe.skipIf(!files)("a choice keeps its probability", () => {
  test.each(NAMES)("in the vocabulary %s", async (name) => {
    const vocabulary = await llama.loadModel({ modelPath: files[name], vocabOnly: true });
    onTestFinished(() => vocabulary.dispose());
    for (const blank of ["", " "]) {
      for (const choices of CHOICES) {
        for (const best of choices) {
          const chances = Object.fromEntries(
            choices.map((one) => [one, one === best ? 0.55 : 0.45 / (choices.length - 1)]),
          );
          const { text, probabilities } = walked(vocabulary, chances, blank);
          expect([text, probabilities[best].toFixed(2)]).toEqual([best, "0.55"]);
        }
      }
    }
  });
});

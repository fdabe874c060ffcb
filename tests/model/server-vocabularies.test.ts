import { sum } from "d3-array";
import { getLlama, LlamaLogLevel } from "node-llama-cpp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { allSites } from "../../src/extraction/guided/sites.js";
import { choiceProbabilities } from "../../src/model/server/probabilities.js";
import { scratch } from "../support/scratch.js";
import { byteTokens } from "../support/tiny-gguf.js";
import { unpackVocabularies } from "../support/vocabularies.js";

/** SentencePiece as in Mistral 7B, then the byte pairs of Llama 3 and Qwen. */
const NAMES = process.env.TUMORDOKU_TEST_VOCABULARIES?.split(",") ?? ["llama-spm", "llama-bpe", "qwen2"];
const files = unpackVocabularies(scratch().folder, NAMES);

const SITES = [...allSites("C61").keys()];
const KINDS = {
  "yes or no": ["Ja", "Nein"],
  dates: ["03/2019", "12.03.2019", "12.03.2021", "2019", "März 2019", "unbekannt"],
  codes: ["C61", "C67", "C67.9", "D09.0", "8140/3", "keine"],
  letters: ["A", "B", "0", "1"],
  words: ["beibehalten", "ändern", "verwerfen", "Tod", "Tumorstadium", "Tumorkonferenz", "Nichts davon"],
  sites: [...SITES.filter((title) => /^(?:N|Ha|Ö|Sp)/.test(title)), "anderswo"],
};
const BYTES = new Map(byteTokens().map((char, byte) => [char, byte]));

describe.skipIf(!files).each(NAMES)("the choices' probabilities with the vocabulary %s", (name) => {
  let [llama, model, pieces] = [];
  beforeAll(async () => {
    llama = await getLlama({ gpu: false, build: "never", skipDownload: true, logLevel: LlamaLogLevel.disabled });
    model = await llama.loadModel({ modelPath: files[name], vocabOnly: true });
    pieces = model.fileInfo.metadata.tokenizer.ggml;
  });
  afterAll(() => llama.dispose());

  /** Each token's bytes in hex, and an empty one for the answer's end. SentencePiece puts a blank first by itself. */
  const tokenize = (text: string): string[] => [
    ...model.tokenize(text).map((token) => {
      const piece = pieces.tokens[token];
      if (pieces.model === "gpt2") return Buffer.from([...piece].map((char) => BYTES.get(char))).toString("hex");
      return /^<0x(..)>$/.exec(piece)?.[1].toLowerCase() ?? Buffer.from(piece.replaceAll("▁", " ")).toString("hex");
    }),
    "",
  ];

  /** What a server lists for a model that means these texts with these chances, and writes them as it was trained. */
  function stepsOf(meant: [text: string, chance: number][]) {
    let paths = meant.map(([text, chance]) => ({ tokens: tokenize(text), chance }));
    const steps = [];
    while (paths[0].tokens.length > steps.length) {
      const chanceOf = (token) => sum(paths, ({ tokens, chance }) => (tokens[steps.length] === token ? chance : 0));
      const listed = [...new Set(paths.map(({ tokens }) => tokens[steps.length]))]
        .map((token) => ({
          token,
          bytes: [...Buffer.from(token, "hex")],
          logprob: Math.log(chanceOf(token) / sum(paths, ({ chance }) => chance)),
        }))
        .sort((a, b) => b.logprob - a.logprob);
      paths = paths.filter(({ tokens }) => tokens[steps.length] === listed[0].token);
      steps.push({ ...listed[0], top_logprobs: [...listed, { token: "§", logprob: -20 }] });
    }
    return steps;
  }

  const SPELLINGS = {
    "as they are": [(choice) => choice, (choice) => choice],
    "after a blank": [(choice) => choice, (choice) => (pieces.model === "llama" ? choice : ` ${choice}`)],
    "as JSON": [JSON.stringify, JSON.stringify],
  };

  test.each(Object.entries(KINDS))("55 to 45 stays so between any two of the %s", (_kind, choices) => {
    for (const [spelling, [spell, write]] of Object.entries(SPELLINGS)) {
      for (const first of choices) {
        for (const second of choices.filter((choice) => choice !== first)) {
          const steps = stepsOf([
            [write(first), 0.55],
            [write(second), 0.45],
          ]);
          const pair = choiceProbabilities(
            [first, second].map((choice) => spell(choice)),
            steps,
          );
          expect(pair, `${first} or ${second}, ${spelling}`).toEqual([expect.closeTo(0.55), expect.closeTo(0.45)]);
          // The rival's share may be spread over choices that begin as it does, but it never goes to the answer.
          const all = choiceProbabilities(
            choices.map((choice) => spell(choice)),
            steps,
          );
          expect(all[choices.indexOf(first)], `${first} before ${second}, ${spelling}`).toBeLessThan(0.56);
        }
      }
    }
  });
});

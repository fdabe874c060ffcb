import fc from "fast-check";
import { expect, test } from "vitest";
import { TumordokuError } from "../../src/index.js";
import { fillPrompt, parsePromptTemplate } from "../../src/model/prompt-template.js";

const parse = (source, required = ["SNIPPET-TEXT"]) => parsePromptTemplate(source, "p.txt", { required });

test("turns keep their inner lines and lose the blank ones around them", () => {
  const template = parse("\nUser: a\n\nb\n\n Assistant: []\nuser:\n[SNIPPET-TEXT]\n\n");
  expect(fillPrompt(template, { "SNIPPET-TEXT": "x" }).messages).toEqual([
    { role: "user", content: "a\n\nb" },
    { role: "assistant", content: "[]" },
    { role: "user", content: "x" },
  ]);
});

test("[EMPTY] keeps white space at a turn's ends, and a line that looks like a turn", () => {
  const template = parse("User: [EMPTY]\n[SNIPPET-TEXT]\n[EMPTY]User: x [EMPTY]");
  expect(fillPrompt(template, { "SNIPPET-TEXT": "a" }).messages[0].content).toBe("\na\nUser: x ");
});

test("a single date gets the singular turn", () => {
  const template = parse("User: Daten: [DATES]\nUser (one date): Datum: [DATES]", ["DATES"]);
  expect(fillPrompt(template, { DATES: "2019" }, true).messages).toEqual([{ role: "user", content: "Datum: 2019" }]);
});

test.each([
  ["User: no placeholder", "lacks the placeholder [SNIPPET-TEXT]"],
  ["User: [SNIPPET-TEXT] [DATE]", "uses [DATE]"],
  ["Title\nUser: [SNIPPET-TEXT]", "before its first turn, in line 1"],
  ["User: [SNIPPET-TEXT]\nAssistant: []", "does not end with a question"],
  ["", "does not end with a question"],
])("%j is refused", (source, cause) => {
  expect(() => parse(source)).toThrow(cause);
});

const PIECES = ["User:", "Assistant:", "User (one date):", "\n", " ", "[SNIPPET-TEXT]", "[DATE]", "[EMPTY]", "$&", "ä"];
const pieces = fc.array(fc.constantFrom(...PIECES)).map((parts) => parts.join(""));

test("a letter's text goes in as it is", () => {
  const template = parse("User: <[SNIPPET-TEXT]> [DATE]", ["SNIPPET-TEXT", "DATE"]);
  const property = fc.property(pieces, (text) => {
    const { messages } = fillPrompt(template, { "SNIPPET-TEXT": text, DATE: "2019" });
    expect(messages).toEqual([{ role: "user", content: `<${text}> 2019` }]);
  });
  fc.assert(property, { seed: 1 });
});

test("any file is either a template that ends in a question, or refused", () => {
  const property = fc.property(pieces, (source) => {
    try {
      return parse(source).turns.at(-1).role === "user";
    } catch (error) {
      return error instanceof TumordokuError;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

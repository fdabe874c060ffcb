import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type LanguageModel, PromptTooLongError, type Question } from "../../src/index.js";

export const user = (content: string) => [{ role: "user", content } as const];
export const free = (content: string, rest = {}): Question => ({
  messages: user(content),
  constraint: { kind: "free" },
  maxTokens: 8,
  ...rest,
});

/** What every `LanguageModel` promises. */
export function languageModelContract(open: () => Promise<LanguageModel>) {
  let model: LanguageModel;
  beforeAll(async () => {
    model = await open();
  });
  afterAll(() => model.close());

  const preamble = "Read the note of the ward, and answer the question at its end in a few words. ".repeat(3);
  const about = (note: string, rest = {}) => free(preamble + note, { sharedUpTo: [preamble.length], ...rest });
  const yesNo = { constraint: { kind: "choice", choices: ["Ja", "Nein"] } };

  test("an answer stops at the token limit, and says so", async () => {
    const answer = await model.answer(free("Count from one to fifty.", { maxTokens: 3 }));
    expect(answer).toMatchObject({ finish: "cut-off", tokens: { generated: 3 } });
  });

  test("a choice is one of the choices, with probabilities that sum to 1", async () => {
    const choices = ["C61", "C6", "C67", 'Größe "3" \\ ä', "Größer", "keine"];
    const { text, probabilities } = await model.answer(free("Which?", { constraint: { kind: "choice", choices } }));
    expect(choices).toContain(text);
    if (probabilities === null && (!model.capabilities.probabilities || model.capabilities.inexact?.probabilities))
      return;
    expect(Object.keys(probabilities)).toEqual(choices);
    expect(Object.values(probabilities).reduce((a, b) => a + b)).toBeCloseTo(1, 5);
    expect(probabilities[text]).toBe(Math.max(...Object.values(probabilities)));
  });

  test("a span stands in the text, umlauts intact", async () => {
    const words = fc.constantFrom("Ösophagus-Ca", "Hämangiom", "(ED 3/07),", 'a"b\\c', "•", "\n", "groß", "😀", "pT1");
    await fc.assert(
      fc.asyncProperty(fc.array(words, { maxLength: 8 }), async (parts) => {
        const text = parts.join(" ");
        const constraint = { kind: "span", text, most: 2, none: "keine" };
        const answer = await model.answer(free(`Copy a word: ${text}`, { constraint, maxTokens: 300 }));
        expect(answer.finish).toBe("complete");
        if (answer.text !== "keine") for (const line of answer.text.split("\n")) expect(text).toContain(line);
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  test("an overlong prompt is refused, not cut", async () => {
    const long = free("Befund 1 ".repeat(model.capabilities.contextSize));
    await expect(model.answer(long)).rejects.toThrow(PromptTooLongError);
    const [{ tokens }, counted] = [await model.answer(free("Hello")), await model.countTokens(user("Hello"))];
    if (model.capabilities.inexact?.promptTokens) expect(tokens.prompt).toBeLessThanOrEqual(counted);
    else expect(tokens.prompt).toBe(counted);
  });

  test("a shared beginning is evaluated once, though other prompts come between", async ({ skip }) => {
    skip(model.capabilities.inexact?.evaluatedTokens === true, "it does not say what it reused");
    await model.answer(about("Fieber seit gestern."));
    for (const other of ["Another instruction, about codes. ", "A third one, about dates. "]) {
      await model.answer(free(`${other}Husten`, { sharedUpTo: [other.length] }));
    }
    const { tokens } = await model.answer(about("Kein Fieber."));
    expect(tokens.evaluated).toBeLessThan(tokens.prompt / 3);
  });

  test("an answer does not depend on what was asked before", async ({ skip }) => {
    skip(!model.capabilities.repeatable, "it is not repeatable");
    const ask = async (reader: LanguageModel) => [
      (await reader.answer(about("Mammakarzinom links. Tumor?", yesNo))).probabilities,
      (await reader.answer(about("Mammakarzinom links. Tumor?"))).text,
    ];
    const untouched = await open();
    const first = await ask(untouched);
    await untouched.close();
    await model.answer(about("Ausschluss eines Mammakarzinom links. Tumor?"));
    await model.answer(about("Mammakarzinom rechts."));
    expect(await ask(model)).toEqual(first);
  });

  test("questions asked at once get the answers that they get one by one", async () => {
    const questions = ["Eins", "Zwei", "Drei"].map((note) => about(note, yesNo));
    const together = await Promise.all(questions.map((question) => model.answer(question)));
    for (const [index, question] of questions.entries()) {
      const alone = await model.answer(question);
      expect(together[index].tokens.prompt).toBe(alone.tokens.prompt);
      expect(["Ja", "Nein"]).toContain(together[index].text);
      if (model.capabilities.repeatable) expect(alone.probabilities).toEqual(together[index].probabilities);
    }
  });

  test("an aborted question rejects, and the next one is answered", async () => {
    await expect(model.answer(free("Hello"), AbortSignal.abort(new Error("stop")))).rejects.toThrow("stop");
    expect(["Ja", "Nein"]).toContain((await model.answer(free("Hello", yesNo))).text);
  });
}

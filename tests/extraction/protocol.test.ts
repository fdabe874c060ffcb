import fc from "fast-check";
import { distance } from "fastest-levenshtein";
import { describe, expect, test } from "vitest";
import { datesNearLabel, listStudyDates, matchLabel } from "../../src/extraction/paper/baseline.js";
import { parseCode, parseDate, parseDiagnoses, parseYesNo } from "../../src/extraction/paper/parsers.js";
import { loadDesign } from "../../src/extraction/paper/steps.js";
import { STEPS, VARIANTS } from "../../src/extraction/paper/variants.js";
import { openPromptFolder } from "../../src/extraction/prompt-folder.js";
import { readLines, reference } from "../support/scratch.js";

const conformance = reference("study/conformance");
const texts = (dates) => dates.map(({ text }) => text);

describe.skipIf(!conformance)("as the authors' program", () => {
  test("every answer is parsed", () => {
    const parsers = {
      diagnoses: (answer) => parseDiagnoses(answer) ?? { hasTumor: null, labels: [] },
      code: (answer) => ({ code: parseCode(answer) }),
      date: (answer) => ({ date: parseDate(answer) }),
      verify: (answer) => ({ yes: parseYesNo(answer) }),
    };
    const rows = readLines(`${conformance}/answers.jsonl`);
    expect(rows.map(({ parser, answer }) => ({ parser, answer, ...parsers[parser](answer) }))).toEqual(rows);
  });

  test("the baseline matches every label and orders its dates", () => {
    const rows = readLines(`${conformance}/baseline.jsonl`);
    const ours = rows.map(({ text, label }) => {
      const { start, end } = matchLabel(text, label);
      const datesWithin = [0, 1, 2].map((lines) => texts(datesNearLabel(text, label, lines)));
      return { text, label, start, match: text.slice(start, end), allDates: listStudyDates(text), datesWithin };
    });
    expect(ours).toEqual(rows);
  });
});

const holds = (property) => fc.assert(property, { seed: 1, numRuns: 300 });
const words = fc.stringMatching(/^[A-Za-zäß ]{0,20}$/);

test("an array of labels is found amid prose", () => {
  holds(
    fc.property(words, fc.array(words), fc.string(), (before, labels, after) => {
      expect(parseDiagnoses(before + JSON.stringify(labels) + after)).toEqual({ hasTumor: labels.length > 0, labels });
    }),
  );
});

test("a day in German notation is that day", () => {
  holds(
    fc.property(words, fc.date({ min: new Date(0), max: new Date(3e12), noInvalidDate: true }), (before, day) => {
      const written = `${day.getUTCDate()}.${day.getUTCMonth() + 1}.${day.getUTCFullYear()}`;
      expect(parseDate(before + written)).toBe(day.toISOString().slice(0, 10));
    }),
  );
});

test("whatever a model says, a code stands in it and nothing throws", () => {
  holds(
    fc.property(fc.string({ unit: fc.constantFrom(...'CD0167[]"/. äJaNein') }), (answer) => {
      expect(answer).toContain(parseCode(answer) ?? "");
      expect(parseDate(answer) ?? "0").toMatch(/^[\d-]+$/);
      expect(parseDiagnoses(answer)?.labels ?? []).toBeInstanceOf(Array);
      expect(parseYesNo(answer) === null || /Ja|Nein/.test(answer)).toBe(true);
    }),
  );
});

test("a label that stands in the text is matched exactly", () => {
  holds(
    fc.property(words, fc.stringMatching(/^[a-z]{1,12}$/), words, (before, label, after) => {
      const { start, end } = matchLabel(before + label + after, label);
      expect(distance((before + label + after).slice(start, end), label)).toBe(0);
    }),
  );
});

test("all 21 designs ship, with their number and order of examples", async () => {
  const folder = await openPromptFolder(undefined);
  const designs = await Promise.all(STEPS.flatMap((step) => VARIANTS[step].map((v) => loadDesign(folder, step, v))));
  expect(designs).toHaveLength(21);
  for (const { step, variant, template } of designs) {
    const examples = template.turns.filter(({ role }) => role === "assistant").slice(1);
    expect(examples).toHaveLength(Number(variant[0]));
    if (step !== 1) continue;
    const order = examples.map(({ content }) => (parseDiagnoses(content).hasTumor ? "P" : "N")).join("");
    expect(order).toBe("PNNPNP".slice(0, examples.length));
  }
});

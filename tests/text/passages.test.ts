import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { TumordokuError } from "../../src/errors.js";
import { diagnosisPassages, splitPassage } from "../../src/text/passages.js";
import { findSections } from "../../src/text/sections.js";
import type { Span } from "../../src/text/spans.js";

const passages = (text: string): string[] =>
  diagnosisPassages({ text, sections: findSections(text), pages: [], lines: [], unreadPages: [] }).map(
    ({ start, end }) => text.slice(start, end),
  );
const whole = (text: string): Span => ({ start: 0, end: text.length });
const OPENING = "Sehr geehrte Frau Kollegin,\n\nSeminom links\n\n";
const REST = "\n\nAnamnese:\nSchwellung\n\n";

test("neighbouring diagnosis sections are one passage, and distant ones are two", () => {
  const first = "Hauptdiagnose: Lipom\n\nNebendiagnosen: Gicht";
  expect(passages(`${OPENING}${first}${REST}Diagnose: Zyste`)).toEqual([first, "Diagnose: Zyste"]);
});

test.each([
  ["no diagnosis heading", `${OPENING}${REST}`],
  ["nothing under its diagnosis heading", `${OPENING}Diagnosen: -${REST}`],
  ["nothing but diagnoses", "\n Diagnosen: Seminom\n"],
])("a text with %s is read whole", (_, text) => {
  expect(passages(text)).toEqual([text]);
});

test.each(["Nebendiagnosen", "Weitere Diagnosen", "Begleitdiagnosen", "Vordiagnosen"])(
  "the text before %j is kept",
  (heading) => {
    expect(passages(`${OPENING}${heading}\nGicht${REST}`)).toEqual([`${OPENING}${heading}\nGicht`]);
  },
);

test("a heading for main and secondary diagnoses is no secondary one", () => {
  expect(passages(`${OPENING}Haupt- und Nebendiagnosen\nGicht${REST}`)).toEqual(["Haupt- und Nebendiagnosen\nGicht"]);
});

test("a snippet keeps the text before its first heading", () => {
  expect(passages(`Seminom links${REST}Diagnose: Gicht`)).toEqual(["Seminom links", "Diagnose: Gicht"]);
});

test("a long passage is cut at line ends into overlapping parts, with few questions", async () => {
  const text = "Seminom links, ED 04/2016\n".repeat(400);
  const fits = vi.fn(async (part: string) => part.length <= 1000);
  const parts = await splitPassage(text, whole(text), fits);
  expect(parts.every(({ start, end }) => start % 26 === 0 && end % 26 === 0)).toBe(true);
  expect(parts.slice(1).every((part, index) => part.start < (parts[index] as Span).end)).toBe(true);
  expect(fits.mock.calls.length).toBeLessThan(parts.length + 12);
});

test("a passage of which nothing fits is refused", async () => {
  const text = "Seminom ".repeat(50);
  await expect(splitPassage(text, whole(text), async () => false)).rejects.toThrow(TumordokuError);
});

test("the parts fit, cover the passage and hold whole characters", async () => {
  const texts = fc.string({
    unit: fc.constantFrom("a", "Seminom", "😀😀😀", " ", "\n"),
    minLength: 1,
    maxLength: 300,
    size: "max",
  });
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 40, max: 400 }), async (passage, limit) => {
      const text = `ab${passage}cd`;
      const fits = (part: string): boolean => Buffer.byteLength(part) <= limit;
      let covered = 2;
      for (const { start, end } of await splitPassage(text, { start: 2, end: text.length - 2 }, async (part) =>
        fits(part),
      )) {
        expect(start >= 2 && start <= covered && end > covered).toBe(true);
        expect(fits(text.slice(start, end))).toBe(true);
        expect(text.slice(start, end)).not.toMatch(/\p{Cs}/u);
        covered = end;
      }
      expect(covered).toBe(text.length - 2);
    }),
    { seed: 1, numRuns: 300 },
  );
});

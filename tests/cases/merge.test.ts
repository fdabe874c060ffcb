import fc from "fast-check";
import { expect, test } from "vitest";
import { toCaseTumor } from "../../src/cases/case-tumor.js";
import { mergePatient } from "../../src/cases/merge-patient.js";
import { bareTumor } from "../../src/fields/tumor.js";

/** A mention is `CODE [SIDE] [DATE]`, with `!` where a person has confirmed it. */
function valuesOf(mention: string) {
  const [code, ...rest] = mention.replace("!", "").split(" ");
  const side = rest.find((word) => /^\D$/.test(word)) ?? null;
  return { code, side, firstDiagnosis: rest.find((word) => /^\d/.test(word)) ?? null };
}

function mentionOf(id: number, mention: string) {
  const { code, ...values } = valuesOf(mention);
  const stated = Object.entries({ code, ...values, verdict: "confirmed" }).filter(([, value]) => value !== null);
  const decisions = mention.includes("!") ? stated.map(([field, value]) => ({ field, value, action: 1 })) : [];
  return toCaseTumor(id, { ...bareTumor("Tumor", code), ...values }, decisions);
}

function merge(letters: string[][], known: string[] = []) {
  const cases = letters.map((mentions, id) => ({
    ...{ id, patient: null, date: null, events: [], fields: [], comorbidityDecisions: [], outcome: { setAside: [] } },
    tumors: mentions.map((mention, place) => mentionOf(id * 10 + place, mention)),
  }));
  const documented = known.map((mention, index) => ({ ...valuesOf(mention), id: `K${index}` }));
  return mergePatient("1", cases, { known: documented, kept: [] }).tumors;
}

const line = ({ values, sources, flags }) =>
  [values.code, values.side, values.firstDiagnosis, `x${sources.length}`, ...flags].filter(Boolean).join(" ");
const letters = (text: string) => text.split(" | ").map((letter) => letter.split(", "));

test.each([
  ["the most precise date and code are kept", "C50 2019 | C50.4 L | C50.9 2019-03", "C50.4 L 2019-03 x3"],
  [
    "of conflicting dates the earliest is shown",
    "C61 2019 | C61 2020 | C61 2019-03",
    "C61 2019-03 x3 conflicting-dates",
  ],
  ["conflicting subsites leave the category", "C50.4 L | C50.2 L", "C50 L x2 conflicting-subsites"],
  ["a person's values stand alone", "!C50.9 L 2019 | C50.4 L 2019-03", "C50.9 L 2019 x2 unreviewed-values"],
  ["a vaguer unreviewed letter adds no flag", "!C61 2019-03 | C61 2019", "C61 2019-03 x2"],
  ["left and right are two tumors", "C64 L 2015 | C64 R 2020", "C64 L 2015 x1; C64 R 2020 x1"],
  [
    "two sides with one date may be a slip",
    "C64 L 2015 | C64 R 2015",
    "C64 L 2015 x1 conflicting-sides; C64 R 2015 x1 conflicting-sides",
  ],
  ["both ovaries are one tumor", "C56 L | C56 B", "C56 B x2"],
  ["both breasts are not", "C50.9 B", "C50.9 B x1 both-sides"],
  ["a prostate has no side", "C61 L | C61 R", "C61 R x2"],
  [
    "what one letter lists apart stays apart",
    "C44.3 2015, C44.3 2020 | C44.3 2020-05",
    "C44.3 2015 x1; C44.3 2020-05 x2",
  ],
  [
    "a missing side is not guessed",
    "C64 L, C64 R | C64",
    "C64 L x1 unclear-tumor; C64 R x1 unclear-tumor; C64 x1 unclear-tumor",
  ],
  ["the colon counts by subsite", "C18.0 2010 | C18.7 2020", "C18.0 2010 x1; C18.7 2020 x1"],
  ["one IARC site is flagged, not merged", "C19 | C20", "C19 x1 possible-duplicate; C20 x1 possible-duplicate"],
  ["so are in situ and invasive", "D09.0 | C67.9", "D09.0 x1 possible-duplicate; C67.9 x1 possible-duplicate"],
  ["but not on opposite sides", "D05.1 L | C50.9 R", "D05.1 L x1; C50.9 R x1"],
  [
    "an unknown primary may have been found",
    "C80.0 | C34.1",
    "C80.0 x1 possible-duplicate; C34.1 x1 possible-duplicate",
  ],
])("%s", (_, given, expected) => {
  expect(merge(letters(given)).map(line).join("; ")).toBe(expected);
});

test.each([
  ["C61 2019-03", ["C61 2019"], "known K0"],
  ["C61 2018", ["C61 2019"], "conflicting K0"],
  ["C64 L", ["C61"], "new -"],
  ["C64 R 2019", ["C64 L 2019"], "conflicting -"],
  ["C64 L, C64 R", ["C64 L"], "known K0; new -"],
  ["C64", ["C64 L", "C64 R"], "conflicting -"],
  ["C67.9", ["D09.0"], "conflicting -"],
])("%s beside the documented %j is %s", (given, known, expected) => {
  const standings = merge(letters(given), known).map(
    (tumor) => `${tumor.standing} ${tumor.known ? tumor.tumorId : "-"}`,
  );
  expect(standings.join("; ")).toBe(expected);
});

test("the letters' order changes nothing, no mention is lost, and no id is given twice", () => {
  const mention = fc
    .tuple(
      fc.constantFrom("C50", "C50.4", "C50.2", "C50.9", "C44.3", "C44.9", "C18.0", "C18.9", "D05.1", "C56"),
      fc.constantFrom("", " L", " R", " B", " U"),
      fc.constantFrom("", " 2019", " 2019-03", " 2019-04", " 2020"),
      fc.constantFrom("", "!"),
    )
    .map((parts) => parts.join(""));
  const orders = fc
    .array(fc.array(mention, { maxLength: 4 }), { maxLength: 7 })
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  const summary = (tumors) => tumors.map((tumor) => `${line(tumor)} ${tumor.standing} ${tumor.known?.id}`).sort();
  fc.assert(
    fc.property(orders, fc.array(mention, { maxLength: 3 }), ([given, shuffled], known) => {
      const tumors = merge(given, known);
      expect(summary(merge(shuffled, known))).toEqual(summary(tumors));
      expect(tumors.flatMap(({ sources }) => sources)).toHaveLength(given.flat().length);
      expect(new Set(tumors.map(({ tumorId }) => tumorId)).size).toBe(tumors.length);
      for (const { sources } of tumors) expect(new Set(sources.map((one) => one.case.id)).size).toBe(sources.length);
    }),
    { seed: 7, numRuns: 1000 },
  );
});

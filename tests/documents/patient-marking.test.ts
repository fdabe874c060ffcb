import fc from "fast-check";
import { expect, test } from "vitest";
import { patternFromMark } from "../../src/documents/patient-marking.js";
import { patientFinder } from "../../src/documents/patient-pattern.js";
import { readingOf } from "../extraction/rules/read.js";

/** `«` and `»` enclose the mark. */
function patternOf(where, marked) {
  const mark = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  return patternFromMark(where, marked.replace(/[«»]/g, ""), mark);
}

function find(where, pattern, text) {
  const numbers =
    where === "path"
      ? patientFinder({ patientInPath: pattern })(text, undefined)
      : patientFinder({ patientInText: pattern })("", readingOf(text));
  return numbers.join() || null;
}

test.for([
  ["path", "Briefe/2026-01/20260105_«4711»_Arztbrief.pdf", "/srv/2026-02/20260211_98_Befund (2).pdf", "98"],
  ["path", "20260105_4«71»1_Arztbrief.pdf", "upload:/20260211_123456_Brief.pdf", "123456"],
  ["path", "2026010«5_4711_A»rztbrief.pdf", "upload:/20260211_Brief.pdf", null],
  ["path", "a/«4711»_Brief.pdf", "/a/20260211_Brief.pdf", null],
  ["path", "a/«4711»_Brief.pdf", "/a/260211_4712_Brief.pdf", null],
  ["path", "a/«4711»_Brief.pdf", "/a/Scan_0001.pdf", null],
  ["path", "a/Probe_«4711».pdf", "/a/Muster_Fall_99887.pdf", null],
  ["path", "a/Probe_«P4711».pdf", "/a/von_Muster_Jan_P12.pdf", "P12"],
  ["path", "a/«12-3456»_Brief.pdf", "/a/13-77_Brief.pdf", "13-77"],
  ["path", "a/Fall99887_PID«4711».pdf", "/a/2026-01-05 PID12 Fall3.pdf", "12"],
  ["path", "C:\\Akten\\«4711»\\Briefe\\1.pdf", "D:\\2026\\Akten\\815\\Befunde\\77.pdf", "815"],
  ["path", "Akten/«4711»/1.pdf", "/Akten/2026/1.pdf", null],
  ["text", "Ihr Zeichen: 12\nUnser Zeichen: «47»11", "Ihr Zeichen: 13\nUnser Zeichen:  A-98", "A-98"],
  ["text", "Erika Probe Nr. «4711»", "Fall-Nr. 99887, Fall Nr. 5, Jan Muster Nr. 12", "12"],
  ["text", "Name\tAkte\tFall\nProbe\t«4711»\t99887", "Name\tAkte\tFall\nvon Muster\t12\t555", "12"],
  ["text", "Patient: Probe, Erika («4711»)", "Patient: Jan Muster (12)", "12"],
  ["text", "Probe, geb. 01.02.1950 / «4711»", "Muster, geb. 3.4.60 / 12", "12"],
])("marked in the %s %j, %j gives %j", ([where, marked, other, number]) => {
  const pattern = patternOf(where, marked);
  expect(pattern).not.toBeNull();
  expect(find(where, pattern, other)).toBe(number);
});

test.for([
  ["path", "a/«20260105»_4711.pdf"],
  ["path", "a/«2026»-01/4711.pdf"],
  ["path", "a/Fall_«99887».pdf"],
  ["path", "a/«Probe»_4711.pdf"],
  ["text", "Fall-Nr.: «99887»"],
  ["text", "Erika Probe «4711»"],
  ["text", "Probe: «4711»"],
  ["text", "Akte: «01.02.1950»"],
  ["text", "Akte: «4711»\nAkte: 4712"],
])("the %s %j gives no pattern", ([where, marked]) => {
  expect(patternOf(where, marked)).toBeNull();
});

const LAYOUTS = [
  ["path", ({ day, number }) => `Briefe/2026-01/202601${day}_${number}_Arztbrief.pdf`],
  ["path", ({ day, number, name }) => `/srv/${name}_${number}_2026-01-${day}.pdf`],
  ["path", ({ number, name, visit }) => `upload:/${number} ${name}/${visit}.pdf`],
  ["path", ({ day, number, visit }) => `/a/${day}.01.2026-${visit}-${number}.docx`],
  ["text", ({ number, name, visit }) => `${name} KIS-Nr.: ${number} Fall-Nr.: ${visit}`],
  ["text", ({ day, number, name }) => `${day}.01.2026\nBetrifft: ${name} (${number})`],
  ["text", ({ number, name, visit }) => `Fall | Name | Kennung\n${visit} | ${name} | ${number}`],
];

test("a pattern finds any other patient's number in the same layout, and holds neither name nor number", () => {
  const patient = fc.record({
    day: fc.integer({ min: 10, max: 28 }),
    number: fc.integer({ min: 3000, max: 9_999_999 }).map(String),
    visit: fc.integer({ min: 700_000_000, max: 799_999_999 }),
    name: fc.constantFrom("Kowalski", "Öztürk Ayşe", "von der Heide", "MUSTER-BEISPIEL", "Ott"),
  });
  const slip = fc.integer({ min: -1, max: 1 });
  const property = fc.property(
    fc.constantFrom(...LAYOUTS),
    patient,
    patient,
    slip,
    slip,
    (layout, a, b, left, right) => {
      const [where, write] = layout;
      const start = write({ ...a, number: "§" }).indexOf("§");
      const pattern = patternFromMark(where, write(a), { start: start + left, end: start + a.number.length + right });
      expect(pattern).not.toMatch(new RegExp([a.number, a.visit, ...a.name.split(/[ -]/).slice(-1)].join("|")));
      expect(find(where, pattern, write(b))).toBe(b.number);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

import { expect, test } from "vitest";
import { contradictions, readPerson } from "../../src/documents/person.js";
import { flagsIn, readingOf } from "../extraction/rules/read.js";

const read = (text) => readPerson(readingOf(text));

test.for([
  ["Pat.-Nr.: 004711", "004711"],
  ["Fall-Nr. 2026001, PatNr 4711, Tel. 0123 4567", "4711"],
  ["Patienten-ID:\tP-4711\tFallnummer:\t99887", "P-4711"],
  ["(PID 4711)", "4711"],
  ["Patientennummer⏎4711⏎Station 3", "4711"],
  ["Patientennummer: 12 345 678", "12345678"],
  ["Name\tPat.-Nr.\tFall-Nr.⏎Probe, Erika\t4711\t99887", "4711"],
  ["| Fall | PID |⏎|---|---|⏎| 99887 | 4711 |", "4711"],
  ["Pat.-Nr.\t4711⏎Fall-Nr.\t99887", "4711"],
  ["Pat.-Nr.: 4711⏎Befund⏎Pat.-Nr.: 004711", "4711"],
  ["PID\tName⏎4711\tProbe⏎4712\tMuster", "4711 4712"],
  ["Fall-Nr.: 99887, Versicherten-Nr.: A123456789, Journal-Nr. 26/1234", ""],
  ["Pat.-Nr.:\tFall-Nr.: 99887", ""],
  ["Fall-Nr./Pat.-Nr.: 99887/4711", ""],
  ["Studien-Pat.-Nr. 1203, externe PID: 5566", ""],
  ["Z.n. PID 2019. Patient Nr. 3 der Liste", ""],
  ["Pat.-Nr. 0047 1123", ""],
  ["Pat.-Nr. 47l1", ""],
])("the numbers of %j are %j", ([text, numbers]) => {
  expect(read(text).numbers.join(" ")).toBe(numbers);
});

test.for([
  ["wir berichten über Frau Erika Probe, geb. 01.02.1950, die", "Probe|Erika|1950-02-01|W"],
  ["Wir berichten über unseren Patienten, Herrn Dr. med. Jan von der Probe, *1.2.50", "von der Probe|Jan|1950-02-01|M"],
  ["Patient: PROBE Hans-Jörg, Fall-Nr. 99887, geb. am 01.02.1950", "PROBE|Hans-Jörg|1950-02-01|"],
  ["Probe, Erika, geb. Muster, geb. 01.02.1950", "Probe|Erika|1950-02-01|"],
  ["Name: Probe⏎Vorname: Erika Maria⏎Geburtsdatum: 01.02.1950⏎Geschlecht: w", "Probe|Erika Maria|1950-02-01|W"],
  ["Name\tProbe, Erika⏎Geburtsdatum\t01.02.1950", "Probe|Erika|1950-02-01|"],
  ["Name\tVorname\tGeb.-Datum\tGeschlecht⏎Probe\tJan\t01.02.1950\tm", "Probe|Jan|1950-02-01|M"],
  ["Entlassungsbrief Erika Probe * 01.02.1950", "Probe|Erika|1950-02-01|"],
  ["wir berichten über Frau Probe, Am Markt 3, 12345 Musterstadt, geb. 01.02.1950", "Probe||1950-02-01|W"],
  ["Herrn⏎Dr. Jan Muster⏎⏎Sehr geehrter Herr Muster,⏎die Patientin ist wohlauf.⏎Name: Dr. Uwe Beispiel", "|||W"],
  ["Sehr geehrte Frau Muster,⏎der Patient kam mit seiner Frau.", "|||"],
  ["Die Tochter, Frau Eva Muster, geb. 03.04.1980, ist Betreuerin.", "|||"],
  ["Hausarzt⏎Name: Jan Muster", "|||"],
  ["Patient: Raucher⏎Geschlecht: m / w", "|||"],
  ["Herr Jan Probe, geb. 01.02.1950⏎Frau Eva Muster, geb. 03.04.1960", "|||"],
])("%j is about %s", ([text, expected]) => {
  const { surname, firstNames, birthDate, sex } = read(text);
  expect([surname, firstNames, birthDate, sex].join("|")).toBe(expected);
});

test("what text recognition doubts is not read", () => {
  const reading = readingOf("Erika Probe, geb. 01.02.1950, PID 4711");
  const doubts = ["Probe", "01.02.1950", "4711"].map((word) => {
    const start = reading.text.indexOf(word);
    return { start, end: start + word.length, confidence: 30 };
  });
  const person = readPerson({ ...reading, ocr: { pages: [1], doubtfulPages: [], doubts } });
  expect(person).toEqual({ numbers: [], surname: null, firstNames: null, birthDate: null, sex: null });
});

test("two patient numbers flag the document", () => {
  expect(flagsIn("Pat.-Nr.: 4711⏎Gicht⏎Pat.-Nr.: 4712⏎Asthma")).toEqual(["several-patients"]);
  expect(flagsIn("Pat.-Nr.: 4711, Fall-Nr.: 4712⏎Gicht")).toEqual([]);
});

const named = (name) => {
  const [surname, firstNames = null, birthName] = name.split(", ");
  return { surname: surname || null, firstNames, birthName, birthDate: null, sex: null };
};

test.for([
  ["Müller, Jörg", "MUELLER, JOERG"],
  ["Dr. Groß, H.", "Gross, Hans Peter"],
  ["Probe, Hans-Jörg", "Probe-Muster, Hansjörg"],
  ["Erika, Probe", "Probe, Erika"],
  ["Lopez, Maria Garcia", "Garcia, Maria"],
  ["Muster, Erika", "Probe, Erika, Muster"],
  ["Mül1er, Herrnann", "Müller, Hermann"],
  ["von der Heide", "Heide, Anna"],
  ["", "Probe, Erika"],
])("%j may be %j", ([a, b]) => {
  expect(contradictions(named(a), named(b))).toEqual([]);
});

test.for([
  ["Probe, Jan", "Probe, Erika"],
  ["Probe, Erika", "Muster, Erika"],
  ["Probe", "Muster"],
  ["Probe, M.", "Muster, Paul"],
  ["Peter, Hans", "Probe, Peter"],
  ["von Probe", "von Muster"],
])("%j is not %j", ([a, b]) => {
  expect(contradictions(named(a), named(b))).toEqual(["name"]);
});

test("dates contradict only where they cannot mean the same day", () => {
  const person = (birthDate, sex) => ({ ...named(""), birthDate, sex });
  expect(contradictions(person("1950", "M"), person("1950-02-01", null))).toEqual([]);
  expect(contradictions(person("1905-02-01", null), person("2005-02-01", "W"))).toEqual([]);
  expect(contradictions(person("1950-02-02", "M"), person("1950-02-01", "W"))).toEqual(["birthDate", "sex"]);
});

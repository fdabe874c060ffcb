import { describe, expect, test } from "vitest";
import { importKnownTumors } from "../../src/index.js";
import { objections } from "../export/reviewed.js";
import { scratch } from "../support/scratch.js";
import { paperModel, scriptedModel } from "../support/scripted-model.js";
import { clinic, letter, problemsOf } from "./clinic.js";

const place = scratch();
const PROSTATE = "Prostatakarzinom, ED 03/2019";
const TWO = { a: letter("00123", PROSTATE, "Aufnahme."), b: letter("00123", PROSTATE, "Kontrolle.") };

describe("a correction wins everywhere", () => {
  const expectCorrected = async (desk) => {
    for (const by of ["letter", "patient"]) {
      for (const row of await desk.rows({ by }))
        expect(row).toMatchObject({ Erstdiagnose: "'2019-05", Entscheidung: "korrigiert" });
    }
    expect(await desk.save("xml")).toMatchObject({ written: 1, text: expect.stringContaining("2019-05-15") });
  };

  test("after both letters were confirmed", async () => {
    const desk = await clinic(place, TWO);
    await desk.finish("a", "b");
    await desk.correct("b", { firstDiagnosis: "2019-05" });
    await expectCorrected(desk);
  });

  test("when the other letter is confirmed in bulk", async () => {
    const desk = await clinic(place, TWO);
    await desk.correct("a", { firstDiagnosis: "2019-05" });
    const cases = (await desk.get("cases")).rows.map(({ id, revision }) => ({ id, revision }));
    expect((await desk.call("POST", "bulk", { cases, restUnknown: true })).body.actions).toHaveLength(2);
    await expectCorrected(desk);
  });

  test("when next month's letter repeats the old date, but one with a third date asks", async () => {
    const desk = await clinic(place, { a: TWO.a });
    await desk.correct("a", { firstDiagnosis: "2019-05" });
    await desk.add({ b: TWO.b });
    await desk.finish("a", "b");
    await expectCorrected(desk);
    await desk.add({ c: letter("00123", "Prostatakarzinom, ED 11/2018") });
    expect(await desk.tumors("00123")).toMatchObject([
      { values: { firstDiagnosis: "2019-05" }, flags: ["conflicting-dates"] },
    ]);
  });
});

test("a field that nobody decided follows the machine, and is reported once it is confirmed", async () => {
  const desk = await clinic(place, { a: TWO.a });
  await desk.finish("a");
  await desk.add({ b: letter("00123", `${PROSTATE}, Gleason 3+4=7`) });
  expect(await desk.tumors("00123")).toMatchObject([{ values: { gleason: "3+4=7" }, flags: ["unreviewed-values"] }]);
  expect((await desk.save("xml")).text).not.toContain("Gleason");
  await desk.finish("b");
  expect((await desk.save("xml")).text).toContain("<GradSekundaer>4<");
});

test("the rest is unknown only where no letter of the tumor states it", async () => {
  const stated = letter("00123", "Prostatakarzinom, ED 03/2019, histologisch gesichert, ECOG 1 bei Erstdiagnose");
  const desk = await clinic(place, { a: TWO.a, b: stated });
  await desk.finish("a");
  expect(problemsOf(await desk.save("xml"))).toContain("Leistungszustand (ECOG) fehlt");
  await desk.finish("b");
  expect((await desk.save("xml")).text).toMatch(/<Diagnosesicherung>7.1<.*<Allgemeiner_Leistungszustand>1</s);
});

describe("TNM", () => {
  const staged = (...stages) =>
    Object.fromEntries(stages.map((tnm, at) => [`l${at}`, letter("00123", `Rektumkarzinom, ED 03/2019, ${tnm}`)]));

  test("of different kinds are all kept, and no conflict", async () => {
    const desk = await clinic(place, staged("cT3 cN1 cM0", "pT2 pN0", "ypT1 ypN0"));
    await desk.finish("l0", "l1", "l2");
    expect(await desk.tumors("00123")).toMatchObject([
      { values: { tnm: "cT3 cN1 cM0; pT2 pN0; ypT1 ypN0" }, flags: [] },
    ]);
    const { text } = await desk.save("xml");
    expect([objections(text), /<cTNM.*<T>3<.*<pTNM.*<T>2</s.test(text)]).toEqual(["", true]);
  });

  test("of one kind conflict until a person chooses, which leaves the other kinds", async () => {
    const desk = await clinic(place, staged("cT3 cN1", "pT2 pN0", "pT3 pN0"));
    await desk.finish("l0", "l1", "l2");
    expect(problemsOf(await desk.save("xml"))).toContain("TNM");
    await desk.decide("l0", ({ id }) => ({ kind: "choose", tumor: id, field: "tnm", value: "pT3 pN0" }));
    expect(await desk.tumors("00123")).toMatchObject([{ confirmed: { tnm: "cT3 cN1; pT3 pN0" }, flags: [] }]);
  });
});

describe("staff say once whether two tumors are one", () => {
  test.each([
    [true, "H-1", "known"],
    [false, expect.stringMatching(/^TD/), "new"],
  ])("beside a documented one: %s", async (isSame, tumorId, standing) => {
    const desk = await clinic(place, { a: letter("00123", "Harnblasenkarzinom, ED 03/2022") });
    await importKnownTumors(place.write(`${desk.folder}.csv`, "Patient;Code;Tumor-ID\n00123;D09.0;H-1"), desk);
    await desk.finish("a");
    expect(problemsOf(await desk.save("xml"))).toBe("Möglicherweise schon dokumentiert");
    await desk.decide("a", ({ id }) => ({ kind: "documented", tumor: id, id: "H-1", isSame }));
    await desk.add({ b: letter("00123", "Harnblasenkarzinom, ED 03/2022", "Kontrolle.") });
    expect(await desk.tumors("00123")).toMatchObject([{ tumorId, standing, questions: [] }]);
    expect((await desk.save("xml")).written).toBe(1);
  });

  test.each([
    ["different", 2],
    ["same", 1],
  ])("and a possible duplicate is not reported before they do: %s", async (kind, written) => {
    const desk = await clinic(place, {
      a: letter("00123", "Rektumkarzinom, ED 03/2019"),
      b: letter("00123", "Karzinom des rektosigmoidalen Übergangs, ED 03/2019"),
    });
    await desk.finish("a", "b");
    expect(await desk.save("xml")).toMatchObject({ written: 0, lacking: [{}, {}] });
    const other = (await desk.open("b")).tumors[0].id;
    await desk.decide("a", ({ id }) => ({ kind, tumor: id, other }));
    if (kind === "same")
      await desk.decide("a", ({ id }) => ({ kind: "choose", tumor: id, field: "code", value: "C20" }));
    expect(await desk.save("xml")).toMatchObject({ written, lacking: [] });
    expect(await desk.names("state=open")).toEqual([]);
  });
});

test("another histology in the same lobe is another tumor", async () => {
  const desk = await clinic(place, {
    a: letter("00123", "Plattenepithelkarzinom des rechten Lungenoberlappens, ED 03/2015"),
    b: letter("00123", "Kleinzelliges Bronchialkarzinom des rechten Oberlappens, ED 06/2022"),
  });
  expect(await desk.tumors("00123")).toMatchObject([
    { values: { firstDiagnosis: "2015-03" }, questions: [] },
    { values: { firstDiagnosis: "2022-06" }, questions: [] },
  ]);
});

test("a Zweitkarzinom of the same breast is a question", async () => {
  const desk = await clinic(place, {
    a: letter("4711", "Mammakarzinom links, ED 03/2012"),
    b: letter("4711", "Zweitkarzinom der linken Mamma, ED 06/2022"),
  });
  const asked = { questions: [{ kind: "same-tumor" }] };
  expect(await desk.tumors("4711")).toMatchObject([
    { ...asked, values: { firstDiagnosis: "2012-03" } },
    { ...asked, values: { firstDiagnosis: "2022-06" } },
  ]);
});

test("a tumor on both sides can be made two", async () => {
  const desk = await clinic(place, { a: letter("4711", "Mammakarzinom, ED 03/2019") });
  await desk.correct("a", { side: "B" });
  await desk.decide("a", ({ id }) => ({ kind: "split", tumor: id }));
  await desk.finish("a");
  expect((await desk.save("xml")).text.match(/(?<=<Seitenlokalisation>)./g)).toEqual(["L", "R"]);
});

describe("what was settled opens again", () => {
  test("when histology clears a reported cancer, and ends in a withdrawal", async () => {
    const desk = await clinic(place, { a: letter("00123", "Nierenzellkarzinom links, ED 03/2021") });
    await desk.finish("a");
    await desk.save("xml", { changed: true });
    await desk.add({ b: letter("00123", "Onkozytom der linken Niere, ED 04/2021") });
    await desk.finish("b");
    expect(await desk.names("state=open")).toContain("a");
    const [{ id: other, values }] = (await desk.open("b")).tumors;
    await desk.decide("a", ({ id }) => ({ kind: "same", tumor: id, other }));
    await desk.decide("a", ({ id }) => ({ kind: "choose", tumor: id, field: "code", value: values.code }));
    expect(await desk.save("xml", { changed: true })).toMatchObject({ written: 0, withdrawn: [{ code: "C64" }] });
    expect(await desk.names("state=open")).toEqual([]);
  });

  test("when a new run raises a doubt about a closed letter", async () => {
    const desk = await clinic(place, { a: "Morbus Quendolin, ED 2021" });
    await desk.finish("a");
    expect(await desk.names("state=open")).toEqual([]);
    const model = scriptedModel((_, { constraint }) => constraint.choices?.[0] ?? "Morbus Quendolin");
    await desk.read(undefined, { method: "guided", model });
    expect(await desk.open("a")).toMatchObject({ closed: null, tumors: [], outcome: { warnings: ["tumor-disputed"] } });
  });
});

test("an experiment changes no case", async () => {
  const desk = await clinic(place, { a: TWO.a });
  const before = await desk.open("a");
  await desk.read(undefined, { method: "paper", model: paperModel({ diagnoses: "[]" }) });
  expect(await desk.open("a")).toEqual(before);
  expect(await desk.rows()).toMatchObject([{ "ICD-10": "C61" }]);
});

describe("a tumor's wording", () => {
  test("does not contradict a corrected side", async () => {
    const desk = await clinic(place, { a: letter("00123", "Nierenzellkarzinom links, ED 03/2019") });
    await desk.correct("a", { side: "R" });
    await desk.finish("a");
    expect((await desk.save("xml")).text).toContain(">Nierenzellkarzinom</Primaertumor_Diagnosetext>");
  });

  test("stays when a later letter puts it differently, so nothing is sent again", async () => {
    const desk = await clinic(place, { a: TWO.a });
    await desk.finish("a");
    expect(await desk.save("xml", { changed: true })).toMatchObject({ written: 1 });
    await desk.add({ b: letter("00123", "Z.n. Adenokarzinom der Prostata, ED 03/2019", "Nachsorge.") });
    await desk.finish("b");
    expect(await desk.save("xml", { changed: true })).toMatchObject({ written: 0, lacking: [] });
    await desk.reject("a");
    expect(await desk.tumors("00123")).toMatchObject([{ confirmed: { label: "Adenokarzinom der Prostata" } }]);
  });
});

describe("a later letter that rules a confirmed cancer out", () => {
  const dated = (date, text) => `Pat.-Nr.: 4711\nKöln, den ${date}\n\nSehr geehrte Frau Kollegin,\n\n${text}`;
  const after = async (date, text) => {
    const desk = await clinic(place, { a: dated("10.03.2024", "Diagnose: Mammakarzinom links, ED 03/2024") });
    await desk.finish("a");
    await desk.add({ b: dated(date, text) });
    await desk.finish("b");
    return [desk, (await desk.tumors("4711"))[0]];
  };

  test("opens it again and holds its report back, until a person upholds it", async () => {
    const [desk, { questions }] = await after("02.04.2024", "Das Mammakarzinom hat sich histologisch nicht bestätigt.");
    expect(questions).toMatchObject([{ kind: "ruled-out", quote: "Mammakarzinom" }]);
    expect((await desk.get("cases?state=open")).rows).toMatchObject([{ name: "a", asks: ["ruled-out"] }]);
    expect(await desk.save("xml")).toMatchObject({ written: 0 });
    await desk.decide("a", ({ id }) => ({ kind: "uphold", tumor: id, letter: questions[0].letter }));
    expect(await desk.save("xml")).toMatchObject({ written: 1 });
  });

  test.each([
    ["the other side", "02.04.2024", "Kein Anhalt für ein Mammakarzinom rechts."],
    ["another organ", "02.04.2024", "Kein Anhalt für ein Ovarialkarzinom."],
    ["an earlier date", "02.02.2024", "Kein Anhalt für ein Mammakarzinom."],
    ["a date years later", "02.04.2026", "Kein Anhalt für ein Mammakarzinom."],
  ])("asks nothing with %s", async (_, date, text) => {
    expect((await after(date, text))[1].questions).toEqual([]);
  });
});

test("a file that is not sent yet is marked once a decision has outdated it", async () => {
  const desk = await clinic(place, { a: TWO.a });
  await desk.call("POST", "exports", { format: "csv" });
  expect((await desk.get("deliveries")).deliveries).toMatchObject([{ isOutdated: false }]);
  await desk.reject("a");
  expect((await desk.get("deliveries")).deliveries).toMatchObject([{ isOutdated: true }]);
});

import { indexStructureDefinitionBundle, validateResource } from "@medplum/core";
import { readJson } from "@medplum/definitions";
import { expect, test } from "vitest";
import { EVENT_KINDS } from "../../src/fields/events/event.js";
import { scratch } from "../support/scratch.js";
import { BREAST, PROSTATE, reviewed } from "./reviewed.js";
import { event, PROSTATE_STORY, systemic, timelines } from "./timeline.js";

for (const name of ["types", "resources"]) indexStructureDefinitionBundle(readJson(`fhir/r4/profiles-${name}.json`));

const place = scratch();
const LETTERS = [
  { id: "a", patient: "1", text: PROSTATE },
  { id: "b", patient: "2", text: BREAST },
  { id: "c", patient: "1", text: "Diagnosen:\nSeminom links" },
  { id: "d", patient: "3", text: "Diagnosen:\nSeminom links" },
];

function conditionsIn({ text }) {
  const bundle = JSON.parse(text);
  validateResource(bundle);
  const resources = (bundle.entry ?? []).map(({ resource }) => resource);
  return resources.filter(({ resourceType }) => resourceType === "Condition");
}

const status = (code) => ({ verificationStatus: { coding: [{ code }] } });

test("the bundle is valid R4, says what is confirmed, and invents no date", async () => {
  const desk = await reviewed(place, LETTERS);
  for (const name of "ac") desk.close(name);
  const exported = await desk.write("a.json");
  expect(conditionsIn(exported)).toMatchObject([
    { ...status("confirmed"), extension: [{ valueDateTime: "2019-03" }], code: { coding: [{ code: "C61" }] } },
    { extension: [{ _valueDateTime: { extension: [{ valueCode: "unknown" }] } }] },
    { ...status("unconfirmed"), bodySite: [{ coding: [{ code: "L" }] }] },
  ]);
  expect(exported.lacking).toMatchObject([{ documents: ["d"], problems: ["Diagnosedatum fehlt"] }]);
  for (const [right, wrong] of [
    ['"2019-03"', '"03/2019"'],
    [/,"subject":\{.*?\}/, ""],
    ['"bodySite"', '"site"'],
  ]) {
    expect(() => validateResource(JSON.parse(exported.text.replace(right, wrong)))).toThrow();
  }
});

test("a Condition keeps its id when it is corrected, and when it is withdrawn", async () => {
  const desk = await reviewed(place, LETTERS.slice(1, 2));
  const changes = async () => conditionsIn(await desk.write("a.json", { changed: true }));
  const [{ id }] = await changes();
  expect(await changes()).toEqual([]);
  desk.correct("b", { side: "R" });
  expect(await changes()).toMatchObject([{ id, ...status("confirmed") }]);
  desk.reject("b");
  expect(await changes()).toMatchObject([{ id, ...status("entered-in-error") }]);
});

function resourcesIn({ text }) {
  const bundle = JSON.parse(text);
  validateResource(bundle);
  const urls = bundle.entry.map(({ fullUrl }) => fullUrl);
  expect(new Set(urls).size).toBe(urls.length);
  expect(urls).toEqual(expect.arrayContaining([...new Set(text.match(/urn:uuid:[\w-]+/g))]));
  return bundle.entry.map(({ resource }) => ({
    ...resource,
    profile: resource.meta?.profile[0].split("mii-pr-onko-")[1],
  }));
}

test("confirmed events are valid resources of the MII's profiles, whose references resolve", async () => {
  const desk = await timelines(place);
  desk.add([...PROSTATE_STORY, ...EVENT_KINDS.map((kind) => event(kind, null, { ownService: "N" }))]);
  const resources = resourcesIn(await desk.write("a.json"));
  const first = (name) => resources.find(({ profile }) => profile === name);
  expect(first("operation")).toMatchObject({ performedDateTime: "2019-04-15", outcome: { coding: [{ code: "R1" }] } });
  expect(first("strahlentherapie")).toMatchObject({ status: "completed", performedPeriod: { end: "2019-08-15" } });
  expect(first("systemische-therapie-medikation")).toMatchObject({
    medicationCodeableConcept: { text: "Leuprorelin" },
  });
  expect(first("tnm-klassifikation").hasMember).toHaveLength(3);
  expect(first("fernmetastasen")).toMatchObject({ effectiveDateTime: "2021-02" });
  for (const name of ["histologie-icdo3", "verlauf", "tumorkonferenz", "tod"]) expect(first(name)).toBeDefined();
});

test("a substance that is taken out, and then its whole therapy, is entered in error", async () => {
  const desk = await timelines(place);
  desk.add([systemic("2019-06", { substances: ["Bicalutamid", "Leuprorelin"] })]);
  const changes = async () => resourcesIn(await desk.write("a.json", { changed: true }));
  const errors = async () =>
    (await changes()).filter(({ status }) => status === "entered-in-error").map(({ id }) => id);
  const [, , therapy, dropped, kept] = await changes();
  desk.replace(systemic("2019-06"));
  expect(await errors()).toEqual([dropped.id]);
  desk.rejectEvent("systemic-therapy");
  expect(await errors()).toEqual([therapy.id, kept.id]);
  expect(await desk.write("a.json", { changed: true })).toMatchObject({ written: 0, withdrawn: [] });
});

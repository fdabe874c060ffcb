import { indexStructureDefinitionBundle, validateResource } from "@medplum/core";
import { readJson } from "@medplum/definitions";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.js";
import { BREAST, PROSTATE, reviewed } from "./reviewed.js";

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

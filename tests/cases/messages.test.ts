import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import {
  base64,
  cda,
  cdaSection,
  documentReference,
  embedded,
  hl7,
  mdm,
  msh,
  obr,
  obx,
  pid,
} from "../../scripts/simulated/messages.js";
import { OBDS_FILES } from "../export/reviewed.js";
import { scratch } from "../support/scratch.js";
import { clinic } from "./clinic.js";

const files = scratch();
const [FIRST, SECOND] = ["Mammakarzinom links, ED 03/2019", "Mammakarzinom rechts, ED 04/2019"];
const fhir = (text, more) => JSON.stringify(documentReference({ contentType: "text/plain", data: base64(text) }, more));
const later = { sentAt: "20210302" };

/** A clinic that is sent messages, one a file. */
async function receiver() {
  const desk = await clinic(files);
  let count = 0;
  const send = (extension, message) => desk.read(files.write(`${desk.folder}/${++count}.${extension}`, message));
  const cases = async () => Promise.all((await desk.get("cases")).rows.map(({ id }) => desk.get(`cases/${id}`)));
  return { ...desk, send, cases };
}
const sides = ({ tumors }) => tumors.map(({ values }) => values.side);

const VERSIONS = {
  "an edit in MDM": ["hl7", mdm([obx(FIRST)]), mdm([obx(SECOND)], { event: "T08", ...later })],
  "a replacement in MDM": ["hl7", mdm([obx(FIRST)]), mdm([obx(SECOND)], { event: "T10", id: "D2", parent: "D1" })],
  "a correction in ORU": [
    "hl7",
    hl7(msh("ORU^R01"), pid(), obr(), obx(FIRST)),
    hl7(msh("ORU^R01", "20210302"), pid(), obr("H1", "C"), obx(SECOND)),
  ],
  "a version in CDA": [
    "xml",
    ...[FIRST, SECOND].map((text, index) =>
      cda(cdaSection(text), `<setId root="1.2" extension="S"/><versionNumber value="${index + 1}"/>`),
    ),
  ],
  "a replacement in FHIR": [
    "json",
    fhir(FIRST, {}),
    fhir(SECOND, { id: "D2", relatesTo: [{ code: "replaces", target: { reference: "DocumentReference/D1" } }] }),
  ],
};

test.each(Object.entries(VERSIONS))(
  "%s takes the place of its letter, whichever comes first",
  async (_, [extension, ...messages]) => {
    for (const order of [messages, messages.toReversed()]) {
      const desk = await receiver();
      for (const [index, message] of order.entries()) files.write(`${desk.folder}/${index}.${extension}`, message);
      await desk.read();
      expect((await desk.cases()).map(sides)).toEqual([["R"]]);
    }
  },
);

test("a letter that is sent again unchanged stays closed, and a cancelled one opens and asks about its tumor", async () => {
  const desk = await receiver();
  await desk.send("hl7", mdm([obx(FIRST)]));
  await desk.finish("1");
  await desk.send("hl7", mdm([obx(FIRST)], { event: "T04", ...later }));
  expect((await desk.cases()).map(({ closed }) => closed !== null)).toEqual([true]);
  await desk.send("hl7", mdm([], { event: "T11", sentAt: "20210303" }));
  const [cancelled, ...others] = await desk.cases();
  expect(others).toEqual([]);
  expect(cancelled).toMatchObject({
    closed: null,
    outcome: { warnings: ["cancelled"] },
    tumors: [{ outdated: "all" }],
  });
  expect(cancelled.letter.text).toContain(FIRST);
  await desk.act(cancelled, { kind: "reject", tumor: cancelled.tumors[0].id });
  await desk.act((await desk.cases())[0], { kind: "close" });
  await desk.read();
  expect((await desk.cases())[0].closed).not.toBeNull();
});

test("a cancellation that comes before its letter holds, and covers all of its parts", async () => {
  const desk = await receiver();
  await desk.send("hl7", mdm([], { event: "T11", ...later }));
  await desk.send("hl7", mdm([obx(FIRST), embedded(SECOND, "text^plain")]));
  expect((await desk.cases()).map(({ tumors, outcome }) => [tumors, outcome.warnings])).toEqual(
    Array(2).fill([[], ["cancelled"]]),
  );
});

test("an addendum, and another patient's letter of the same number, replace nothing", async () => {
  const desk = await receiver();
  await desk.send("hl7", mdm([obx(FIRST)]));
  await desk.send("hl7", mdm([obx("HER2 negativ")], { event: "T06", ...later }));
  await desk.send("hl7", mdm([obx(SECOND)], { patient: pid("4712"), ...later }));
  expect((await desk.cases()).map(sides).sort()).toEqual([[], ["L"], ["R"]]);
});

test("a damaged archive leaves the list once its repaired version has been read", async () => {
  const desk = await receiver();
  const archive = zipSync({ "a.txt": Buffer.from(FIRST) });
  for (const bytes of [archive.subarray(0, 40), archive])
    await desk.read(files.write(`${desk.folder}/post.zip`, bytes));
  expect(await desk.names()).toEqual(["a"]);
});

test("an uploaded archive keeps its messages' headers, which are compared with the master data", async () => {
  const desk = await receiver();
  await desk.call("PUT", "imports/patients?name=stammdaten.csv", readFileSync(OBDS_FILES.patients));
  const wrong = mdm([obx(SECOND)], { id: "D2", patient: pid("4711", "Schulze^Anna", "19700203") });
  const archive = zipSync({
    "a.hl7": Buffer.from(mdm([obx(FIRST)])),
    "b.hl7": Buffer.from(wrong),
    "c.log": Buffer.from("x"),
  });
  expect(await desk.upload("post.zip", archive)).toMatchObject({ queued: 2 });
  await desk.upload("d.hl7", Buffer.from(mdm([obx(`${FIRST}, pT2`)], later)));
  await desk.readUploads();
  const all = (await desk.cases()).sort((a, b) => a.id - b.id);
  expect(all).toMatchObject([
    { name: "d", patient: "4711", date: "2021-02-28", contradicts: [] },
    { name: "b", patient: "4711", contradicts: ["name", "birthDate"] },
  ]);
  expect(JSON.stringify(await desk.get("skipped"))).toContain("post.zip/c.log");
  const original = await fetch(`${desk.url}api/cases/${all[0].id}/original`);
  expect(original.headers.get("content-disposition")).toContain("d.hl7.txt");
});

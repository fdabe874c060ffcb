import { cpSync, renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cliIn } from "../support/cli.js";
import { readLines, scratch } from "../support/scratch.js";
import { clinic, letter } from "./clinic.js";

const place = scratch();
const { path, write } = place;
const KIDNEY = letter(
  "00123",
  "Nierenzellkarzinom links, ED 03/2021",
  "Wir berichten über die Nachsorge. Der Patient ist beschwerdefrei.",
);
const cases = async (desk) => (await desk.get("cases")).rows.map(({ id, tumors }) => [id, tumors.length]);

describe("a letter stays one case, with its rejection", () => {
  test.each([
    ["moved", renameSync],
    ["copied", (from, to) => cpSync(from, to, { recursive: true })],
  ])("when its folder is %s", async (name, move) => {
    const desk = await clinic(place, { a: KIDNEY });
    await desk.reject("a");
    move(path(desk.folder), path(name));
    await desk.read(path(name));
    expect(await cases(desk)).toEqual([[1, 0]]);
  });

  test("when it is uploaded alone, then in its folder", async () => {
    const desk = await clinic(place);
    await desk.upload("a.txt", KIDNEY);
    await desk.readUploads();
    await desk.reject("a");
    await desk.upload("März/a.txt", KIDNEY);
    await desk.readUploads();
    expect(await cases(desk)).toEqual([[1, 0]]);
  });

  test("when the folder with its outdated version is uploaded again", async () => {
    const desk = await clinic(place);
    for (const text of [KIDNEY, KIDNEY.replace("links", "rechts"), KIDNEY]) {
      await desk.upload("März/a.txt", text);
      await desk.readUploads();
    }
    expect((await desk.get("cases")).rows).toMatchObject([{ tumors: [{ side: "R" }] }]);
  });

  test.each([
    ["a patient", "PatID;Text", (at) => `${at}0;`],
    ["no other column", "Text", () => ""],
  ])("when a row is inserted into its table, which has %s", async (_, header, lead) => {
    const desk = await clinic(place);
    const rows = ["Seminom links", "Prostatakarzinom", "Lipom am Rücken"].map((text, at) => lead(at + 1) + text);
    const read = (some) => desk.read(write(`${desk.folder}.csv`, [header, ...some].join("\n")));
    await read(rows.slice(1));
    const first = await desk.get("cases/1");
    await desk.act(first, { kind: "reject", tumor: first.tumors[0].id });
    await read(rows);
    expect((await cases(desk)).sort()).toEqual([
      [1, 0],
      [2, 1],
      [3, 1],
    ]);
  });
});

test("extract --out has a row for each file, copies too", async () => {
  for (const name of "ab") write(`copies/${name}.txt`, KIDNEY);
  await cliIn(place.folder)("extract", "copies", "--method", "rules", "--db", place.newDb(), "--out", "copies.jsonl");
  const [a, b] = readLines(path("copies.jsonl"));
  expect([a.id, b.id, b.tumors[0].tumorId]).toEqual(["a", "b", a.tumors[0].tumorId]);
});

describe("an overwritten file", () => {
  const RIGHT = KIDNEY.replace("links", "rechts");

  test("is one tumor, and its case shows what changed", async () => {
    const desk = await clinic(place, { a: KIDNEY });
    await desk.add({ a: RIGHT });
    expect((await desk.open("a")).replaced.changes).toMatchObject([
      { before: { side: "L" }, after: { side: "R" }, fields: ["side"] },
    ]);
    expect(await desk.save("json")).toMatchObject({ written: 1, lacking: [], text: expect.stringContaining("rechts") });
  });

  test("asks before it changes what was reported, and keeps the id", async () => {
    const desk = await clinic(place, { a: KIDNEY });
    await desk.finish("a");
    const [id] = /Tumor_ID="\w+"/.exec((await desk.save("xml", { changed: true })).text);
    await desk.add({ a: RIGHT });
    expect(await desk.names("state=open")).toEqual(["a"]);
    expect(await desk.tumors("00123")).toMatchObject([{ values: { side: "L" }, questions: [{ field: "side" }] }]);
    await desk.decide("a", ({ id: tumor }) => ({ kind: "choose", tumor, field: "side", value: "R" }));
    const { text, withdrawn } = await desk.save("xml", { changed: true });
    expect([text.includes(id), text.includes("<Seitenlokalisation>R<"), withdrawn]).toEqual([true, true, []]);
  });

  test("with another patient's letter hides nothing", async () => {
    const desk = await clinic(place, { scan: KIDNEY });
    await desk.add({ scan: RIGHT.replace("00123", "4711") });
    expect((await desk.rows()).map((row) => row.Seitenlokalisation)).toEqual(["L", "R"]);
  });

  test("can be declared another letter", async () => {
    const desk = await clinic(place, { a: KIDNEY });
    await desk.add({ a: RIGHT });
    await desk.decide("a", { kind: "part" });
    expect((await desk.rows()).map((row) => row.Seitenlokalisation)).toEqual(["L", "R"]);
  });
});

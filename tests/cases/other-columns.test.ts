import { expect, test } from "vitest";
import { extract, forget } from "../../src/index.js";
import { openDesk } from "../review/desk.js";
import { scratch } from "../support/scratch.js";

const { write, newDb } = scratch();
/** As version 0.1.0 read a table. */
const TEXT_ALONE = { textColumn: "text", dateColumn: "none", certaintyColumn: "none" };

async function read(db, path, options = {}) {
  const results = [];
  for await (const result of extract(path, { method: "rules", db, ...options })) results.push(result);
  return results;
}

test.each([
  ["an id", "ID;", ["a1;", "a2;"]],
  ["a patient", "PatID;", ["7;", "8;"]],
  ["neither", "", ["", ""]],
])("a row with %s keeps its case and its decisions when more of its columns are read", async (_, head, keys) => {
  const db = newDb();
  const path = write("t.csv", `${head}Text;Erstdiagnose\n${keys[0]}Seminom links;2019\n${keys[1]}CLL, ED 2012;\n`);
  await read(db, path, TEXT_ALONE);
  const desk = await openDesk({ db });
  const cases = () => Promise.all([1, 2].map((id) => desk.get(`cases/${id}`)));
  for (const one of await cases()) {
    expect((await desk.act(one, { kind: "close", restUnknown: true })).status).toBe(200);
  }
  await read(db, path);
  expect(await desk.names()).toHaveLength(2);
  const [dated, unchanged] = await cases();
  expect(dated).toMatchObject({
    closed: null,
    tumors: [{ machine: { firstDiagnosis: "2019" }, decision: { verdict: "confirmed" } }],
  });
  expect(unchanged.closed).not.toBeNull();
  await read(db, path, TEXT_ALONE);
  expect(await desk.names()).toHaveLength(2);
  expect((await cases())[0].tumors[0].machine.firstDiagnosis).toBeNull();
});

test("two rows of one text and patient become two cases once their certainty is read", async () => {
  const [db, path] = [newDb(), write("twins.csv", "ID;PatID;Text;Sicherheit\na;7;Seminom;G\nb;7;Seminom;A\n")];
  await read(db, path, TEXT_ALONE);
  await read(db, path);
  const desk = await openDesk({ db });
  expect([await desk.names("list=tumors"), await desk.names("list=none")]).toEqual([["a"], ["b"]]);
});

test("a forgotten row stays forgotten whichever columns are read", async () => {
  const path = write("forget.csv", "PatID;Text;Erstdiagnose\n7;Seminom;2019\n8;CLL;2012\n");
  for (const [first, second] of [
    [TEXT_ALONE, {}],
    [{}, TEXT_ALONE],
  ]) {
    const db = newDb();
    await read(db, path, first);
    forget({ db, patients: ["7"] });
    expect((await read(db, path, second)).map(({ patient }) => patient)).toEqual(["8"]);
  }
});

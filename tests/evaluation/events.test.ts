import { expect, test } from "vitest";
import { evaluate } from "../../src/index.js";
import { scratch } from "../support/scratch.js";

const { newDb, writeLines } = scratch();
const label = [{ diagnosis: "C18", date: "2021-03" }];
const operation = (date, values = {}) => ({ kind: "operation", diagnosis: "C18", date, values });
const scored = (...rows) =>
  evaluate(writeLines(rows.map((row) => ({ patient: "1", label, ...row }))), { method: "rules", db: newDb() });
const TEXT = "Sigmakarzinom, ED 03/2021\nSigmaresektion am 06.04.2021, R0";

test("an event that two letters repeat counts once, by its kind and month", async () => {
  const { events } = await scored(
    { text: TEXT, events: [operation("2021-04-06", { residual: "R1" }), { kind: "death", date: "2022-01" }] },
    { text: "Sigmakarzinom, ED 03/2021\nZ.n. Sigmaresektion 04/2021", events: [operation("2021-04")] },
  );
  expect(events).toMatchObject({
    precision: { count: 1, of: 1 },
    recall: { count: 1, of: 2 },
    values: { all: { count: 0, of: 1 } },
    foundOrFlagged: { death: { count: 0, of: 1 } },
  });
});

test("an event in another month is missed, and wrong", async () => {
  const { events } = await scored({ text: TEXT, events: [operation("2021-05")] });
  expect(events).toMatchObject({ precision: { count: 0, of: 1 }, recall: { count: 0, of: 1 } });
});

test("the registry's date is held against the merged tumor's", async () => {
  const { events } = await scored({ text: TEXT, registry: [...label, { diagnosis: "C61", date: "2015" }] });
  expect(events).toMatchObject({ registryDates: { count: 1, of: 2 }, f1: { of: 0 } });
});

test("annotations without events give no scores of events, and an event's flag does not flag its document", async () => {
  const evaluation = await scored({ text: "Diagnosen:\nSigmakarzinom, ED 03/2021\nZ.n. Sigmaresektion" });
  expect(evaluation).not.toHaveProperty("events");
  expect(evaluation.results).toMatchObject([{ needsReview: false, events: [{ needsReview: true }] }]);
});

test.for([
  [{ kind: "surgery" }, "events.0.kind must be one of histology"],
  [operation("04/2021"), "events.0.date must be a date"],
  [operation("2021", { dose: 3 }), "events.0.values.dose is no value of operation"],
  [operation("2021", { residual: "R7" }), "events.0.values.residual must be one of R0"],
])("an invalid event is refused with its place and cause: %j", async ([event, message]) => {
  await expect(scored({ text: TEXT, events: [event] })).rejects.toThrow(`row 1: ${message}`);
});

import { appendFileSync, readFileSync, renameSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { openDesk } from "../review/desk.js";
import { cliIn, startCli } from "../support/cli.js";
import { parseLines, ROOT, scratch } from "../support/scratch.js";

const { folder, path, write, newDb } = scratch();
const until = (value) => expect.poll(value, { timeout: 30_000 });

function watch(db, inbox) {
  const flags = ["--watch", "--settle-seconds", "1", "--method", "rules", "--json", "--db", db];
  const { child, done } = startCli(["extract", inbox, ...flags], { cwd: folder });
  onTestFinished(() => void child.kill());
  let printed = "";
  child.stdout.on("data", (data) => {
    printed += data;
  });
  const lines = () => parseLines(printed.slice(0, printed.lastIndexOf("\n") + 1));
  return { seen: () => lines().map(({ id, status }) => `${id} ${status}`), stop: () => child.kill("SIGINT") && done };
}

test("a watched folder's files are read once they are whole, and once only across a restart", async () => {
  const [db, pdf] = [newDb(), readFileSync(`${ROOT}fixtures/letters/brief-01.pdf`)];
  write("inbox/a.xls", "x");
  write("inbox/b.txt", "Seminom");
  write("inbox/c.pdf", pdf.subarray(0, 500));
  write("inbox/d.txt.part", "CLL");
  const first = watch(db, "inbox");
  await until(first.seen).toEqual(["a failed", "b done"]);
  appendFileSync(path("inbox/c.pdf"), pdf.subarray(500));
  renameSync(path("inbox/d.txt.part"), path("inbox/d.txt"));
  await until(() => first.seen().sort()).toEqual(["a failed", "b done", "c done", "d done"]);
  await first.stop();
  expect((await cliIn(folder)("runs", "--failed", "--db", db)).stdout).toContain("a.xls");

  write("inbox/later/e.txt", "Zervixkarzinom");
  await until(watch(db, "inbox").seen).toEqual(["a failed", "e done"]);
});

test("the review page reads what arrives, and a letter that was read too early stays one case", async () => {
  const letter = write("desk/a.txt", "Diagnosen:\nArterielle Hypertonie\n");
  write("desk/b.xls", "x");
  const options = { db: newDb(), watch: [path("desk")], settleSeconds: 0.1 };
  const first = await openDesk(options);
  await until(() => first.names("list=none")).toEqual(["a"]);
  appendFileSync(letter, "Seminom des linken Hodens, ED 2019\nTherapie: Orchiektomie am 12.03.2019");
  await until(() => first.names("list=tumors")).toEqual(["a"]);
  expect((await first.names()).sort()).toEqual(["a", "b"]);
  await first.close();

  write("desk/c.csv", "ID;Text\nc1;CLL");
  const second = await openDesk(options);
  await until(async () => (await second.names()).sort()).toEqual(["a", "b", "c1"]);
});

test("a folder that does not exist is not watched", async () => {
  await expect(openDesk({ db: newDb(), watch: [path("nowhere")] })).rejects.toThrow("does not exist");
});

import { readFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { describe, expect, test } from "vitest";
import { forget, startReview } from "../../src/index.js";
import { ROOT, scratch } from "../support/scratch.js";
import { scriptedModel } from "../support/scripted-model.js";
import { openDesk } from "./desk.js";

const { newDb, path } = scratch();
process.env.TUMORDOKU_MODELS = path("models");
const PDF = readFileSync(`${ROOT}fixtures/letters/brief-02.pdf`);

/** Unlike fetch, this sends the path and the headers as they are given. */
function send(url: string, route: string, headers = {}, method = "GET") {
  const { hostname, port } = new URL(url);
  return new Promise<IncomingMessage>((resolve, reject) => {
    request({ hostname, port, path: route, headers, method }, (response) => resolve(response.resume()))
      .on("error", reject)
      .end();
  });
}

describe("safety", () => {
  test("nothing is served without the token, which is new at each start", async () => {
    const [{ url }, other] = [await openDesk({ db: newDb() }), await openDesk({ db: newDb() })];
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
    for (const route of ["/", "/api/desk", "//api/desk", `${new URL(other.url).pathname}api/desk`]) {
      expect((await send(url, route)).statusCode).toBe(401);
    }
  });

  test("the address for the browser's command line works once", async () => {
    const { url, launchUrl } = await openDesk({ db: newDb() });
    expect((await fetch(launchUrl)).url).toBe(url);
    expect((await fetch(launchUrl)).status).toBe(401);
  });

  test("another Host or Origin is refused", async () => {
    const { url } = await openDesk({ db: newDb() });
    const { pathname, origin, port } = new URL(url);
    const status = async (headers) => (await send(url, `${pathname}api/job`, headers, "DELETE")).statusCode;
    expect(await status({ origin })).toBe(200);
    for (const headers of [
      { host: `example.invalid:${port}` },
      { origin: "http://example.invalid" },
      { origin: "null" },
    ]) {
      expect(await status(headers)).toBe(403);
    }
  });

  test("no file is served by its path, and nothing may be cached or loaded from elsewhere", async () => {
    const { url } = await openDesk({ db: newDb() });
    const { pathname } = new URL(url);
    for (const route of ["../index.js", "..%2findex.js", "%2e%2e/%2e%2e/package.json", "api/cases/1/pages/1"]) {
      expect([400, 401, 404]).toContain((await send(url, pathname + route)).statusCode);
    }
    for (const route of ["", "api/desk", "api/cases/7"]) {
      expect((await send(url, pathname + route)).headers).toMatchObject({
        "cache-control": "no-store",
        "referrer-policy": "no-referrer",
        "content-security-policy": expect.stringMatching(/^default-src 'none';(?!.*(unsafe|\*|http))/),
      });
    }
  });

  test("an upload past the limit is refused, also where it does not state its size", async () => {
    const { url, call, get } = await openDesk({ db: newDb(), maxFileMb: 0.01 });
    expect((await call("PUT", "uploads?name=a.txt", "x".repeat(20_000))).status).toBe(413);
    const body = new Blob(["x".repeat(20_000)]).stream();
    expect((await fetch(`${url}api/uploads?name=a.txt`, { method: "PUT", body, duplex: "half" })).status).toBe(411);
    expect((await get("desk")).job.waiting).toBe(0);
  });

  test("the page cannot name a model by its path, and a port in use is named", async () => {
    const { url, call } = await openDesk({ db: newDb() });
    expect((await call("POST", "job", { model: path("some.gguf") })).status).toBe(400);
    await expect(startReview({ db: newDb(), port: Number(new URL(url).port) })).rejects.toThrow("--port");
  });
});

describe("uploads", () => {
  test("letters and tables are read, and what cannot be is listed with its cause", async () => {
    const { upload, read, get } = await openDesk({ db: newDb() });
    expect(await upload("März/brief.PDF", PDF)).toEqual({ queued: 1, forgotten: 0, skipped: null });
    expect((await upload("zeilen.csv", "ID;PatID;Text\n1;4711;Seminom links\n1;4711;Lipom\n")).queued).toBe(2);
    expect((await upload("März/Thumbs.db", "x")).skipped).toMatch("Systemdatei");
    expect((await upload("notiz.xyz", "x")).skipped).toMatch("Kein Format");
    await upload("alt.wpd", "x");
    await upload("März/brief.PDF", PDF);
    expect((await read()).job).toMatchObject({ done: 4, failed: 1, waiting: 0, problem: null });
    expect((await get("cases")).rows.sort((a, b) => a.name.localeCompare(b.name))).toMatchObject([
      { name: "1", patient: "4711" },
      { name: "1", patient: "4711" },
      { source: "upload:/alt.wpd", error: expect.stringContaining("Save it as .docx") },
      { name: "brief", tumors: [{ code: "C50.4" }, { code: "D25.9" }] },
    ]);
  });

  test("reading can be stopped, and resumed after a restart", async () => {
    const db = newDb();
    let stop = async () => {};
    const model = scriptedModel(() => "keine");
    const answer = model.answer;
    model.answer = async (question) => {
      if (model.asked.length === 1) await stop();
      return answer(question);
    };
    const first = await openDesk({ db, model });
    stop = async () => {
      // The first letter is saved while the model is at the second.
      while ((await first.get("desk")).job.done === 0);
      await first.call("DELETE", "job");
    };
    for (const number of [1, 2, 3, 4]) await first.upload(`${number}.txt`, `Hypertonie, Grad ${number}`);
    expect((await first.read({ model: "model:scripted" })).job).toMatchObject({ waiting: 2, problem: null });
    await first.close();

    const second = await openDesk({ db, model });
    expect((await second.get("desk")).job).toMatchObject({ state: "idle", model: "model:scripted", waiting: 2 });
    await second.read({ model: "model:scripted" });
    expect([await second.names(), model.asked.length]).toEqual([["1", "2", "3", "4"], 4]);
  });

  test("a model that fails loses nothing, and failed documents can be read again with another", async () => {
    const model = scriptedModel(() => JSON.parse(""));
    const { upload, read, names } = await openDesk({ db: newDb(), model });
    await upload("a.txt", "Seminom links");
    await read({ model: "model:scripted" });
    expect(await names("list=failed")).toEqual(["a"]);
    await read({ retry: true });
    expect([await names("list=failed"), await names("list=tumors")]).toEqual([[], ["a"]]);
  });

  test("what is discarded may be uploaded again, but not what is forgotten", async () => {
    const db = newDb();
    const { upload, call, read } = await openDesk({ db });
    await upload("a/b.txt", "Seminom links");
    expect((await call("DELETE", "queue")).body.job.waiting).toBe(0);
    expect((await upload("a/b.txt", "Seminom links")).queued).toBe(1);
    forget({ db, documents: ["upload:/a"] });
    expect((await upload("c.txt", "Seminom links")).forgotten).toBe(1);
    expect((await read()).counts.open).toBe(0);
  });

  test("reading that starts during an upload waits for the rest, and counts from zero", async () => {
    const { call, upload, read, get, idle } = await openDesk({ db: newDb() });
    await upload("alt.txt", "Seminom links");
    expect((await read()).job.done).toBe(1);
    await call("PUT", "uploads?name=a.txt&more=true", "Lipom");
    expect((await get("desk")).job).toMatchObject({ done: 0, waiting: 1 });
    await call("POST", "job", { model: "rules" });
    await expect
      .poll(async () => (await get("desk")).job, { timeout: 10_000 })
      .toMatchObject({ done: 1, state: "running" });
    await upload("b.txt", "Hypertonie");
    expect((await idle()).job).toMatchObject({ done: 2, waiting: 0 });
  });

  test("a skipped file stays listed over a restart, until somebody has seen it", async () => {
    const db = newDb();
    const first = await openDesk({ db });
    await first.upload("März/film.xyz", "x");
    await first.close();
    const { get, call } = await openDesk({ db });
    expect(await get("skipped")).toMatchObject([{ path: "März/film.xyz", cause: "Kein Format für Briefe." }]);
    expect((await call("DELETE", "skipped")).body.skipped).toBe(0);
  });

  test("a repaired file is no longer listed as unread", async () => {
    const { upload, read, get } = await openDesk({ db: newDb() });
    await upload("März/brief.pdf", "kein PDF");
    expect((await read()).counts.failed).toBe(1);
    await upload("März/brief.pdf", PDF);
    await read();
    expect((await get("cases")).rows).toMatchObject([{ file: "März/brief.pdf", status: "done" }]);
  });

  test("each further label that staff mark adds a rule", async () => {
    const { upload, read, get, call } = await openDesk({ db: newDb() });
    const labels = ["Kennung", "Akte", "Nummer"];
    for (const [index, label] of labels.entries()) await upload(`${label}.txt`, `${label} 550${index}\nLipom`);
    await read();
    for (const index of labels.keys()) {
      const [{ patterns }] = await get(`cases/${index + 1}/markings?number=550${index}`);
      await call("POST", "patterns", patterns);
    }
    expect((await get("patients")).rows.map(({ id }) => id)).toEqual(["5500", "5501", "5502"]);
  });

  test("a patient pattern from the page outlasts a restart", async () => {
    const db = newDb();
    const first = await openDesk({ db });
    expect((await first.call("POST", "patterns", { patientInPath: "\\d+", patientInText: "" })).status).toBe(400);
    await first.call("POST", "patterns", { patientInPath: "/(\\d+)_", patientInText: "" });
    await first.close();
    const { upload, read, get } = await openDesk({ db });
    await upload("0815_brief.txt", "Seminom links");
    await read();
    expect(await get("cases/1")).toMatchObject({ patient: "0815", patientFrom: "pattern" });
  });
});

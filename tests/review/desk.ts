import { setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { startReview } from "../../src/index.js";

/** A running server, with calls as the page makes them. It is closed after the test. */
export async function openDesk(options) {
  const server = await startReview(options);
  let isOpen = true;
  const close = async () => {
    if (isOpen) await server.close();
    isOpen = false;
  };
  onTestFinished(close);
  const call = async (method, route, body?) => {
    const response = await fetch(`${server.url}api/${route}`, {
      method,
      body: method === "PUT" ? body : JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  };
  const get = async (route) => (await call("GET", route)).body;
  const idle = async () => {
    for (let desk = await get("desk"); ; desk = await get("desk")) {
      if (desk.job.state === "idle") return desk;
      await setTimeout(20);
    }
  };
  return {
    ...server,
    close,
    call,
    get,
    idle,
    act: ({ id, revision }, action) => call("POST", `cases/${id}/actions`, { revision, action }),
    upload: async (name, bytes) => (await call("PUT", `uploads?${new URLSearchParams({ name })}`, bytes)).body,
    read: async (job = {}) => {
      await call("POST", "job", { model: "rules", ...job });
      return idle();
    },
    names: async (filter = "") => (await get(`cases?${filter}`)).rows.map(({ name }) => name),
  };
}

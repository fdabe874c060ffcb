import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const completion = (content: string, { finish = "stop", steps = undefined, prompt = 10, ...rest } = {}) => ({
  body: {
    model: "klein",
    choices: [{ message: { content }, finish_reason: finish, logprobs: steps && { content: steps } }],
    usage: { prompt_tokens: prompt, completion_tokens: 1 },
    ...rest,
  },
});

/** A generated token, and the probabilities of the likeliest ones in its place. */
export const step = (token: string, top: Record<string, number>) => ({
  token,
  logprob: Math.log(top[token] ?? 1e-9),
  top_logprobs: Object.entries(top).map(([other, p]) => ({ token: other, logprob: Math.log(p) })),
});

/**
 * A server on loopback that ignores every field and counts a token a word. `reply` may take over a request, with
 * `{ status, headers, body }`, "hang" or "drop".
 */
export async function standInServer({ models = [{ id: "klein" }], reply = (_request) => undefined } = {}) {
  const standIn = { url: "", requests: [], reply, atOnce: 0, mostAtOnce: 0, stop };
  const server = createServer(async (incoming, response) => {
    const body = incoming.method === "POST" ? await json(incoming) : undefined;
    const text = body?.messages?.map(({ content }) => content).join("\n") ?? "";
    const request = { path: incoming.url, headers: incoming.headers, body, text };
    standIn.requests.push(request);
    standIn.mostAtOnce = Math.max(standIn.mostAtOnce, ++standIn.atOnce);
    const usual = {
      "/v1/models": { body: { data: models } },
      "/v1/chat/completions": completion("Hallo", { prompt: text.split(" ").length }),
    };
    const answer = (await standIn.reply(request)) ?? usual[request.path] ?? { status: 404 };
    standIn.atOnce--;
    if (answer === "drop") response.destroy();
    else if (answer !== "hang")
      response.writeHead(answer.status ?? 200, answer.headers).end(JSON.stringify(answer.body));
  });
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(stop);
  standIn.url = `http://127.0.0.1:${server.address().port}`;
  return standIn;
}

import { getEventListeners, once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { sendRequest } from "./http.js";

async function serving(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("an abort before the reply rejects with its reason", async () => {
  const stop = new AbortController();
  const url = await serving(() => stop.abort(new Error("stopped")));
  await expect(sendRequest(url, { signal: stop.signal })).rejects.toThrow("stopped");
});

test("an abort during the reply fails its body", async () => {
  const stop = new AbortController();
  const url = await serving((_, response) => response.write("half"));
  const body = text(await sendRequest(url, { signal: stop.signal }));
  stop.abort();
  await expect(body).rejects.toThrow("aborted");
});

test("a finished request leaves no listener on a signal that outlives it", async () => {
  const { signal } = new AbortController();
  const url = await serving((request, response) => request.pipe(response));
  await text(await sendRequest(url, { method: "POST", signal }, "echo"));
  await vi.waitFor(() => expect(getEventListeners(signal, "abort")).toEqual([]));
});

test("a silence longer than the timeout is an error", async () => {
  await expect(sendRequest(await serving(() => {}), { timeout: 1 })).rejects.toThrow("it went silent");
});

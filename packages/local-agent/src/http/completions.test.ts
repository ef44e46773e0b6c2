import { eventually } from "@clawsentry/testing/eventually";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { call, rig } from "../../test/rig.js";
import { statusOf } from "../setup/status.js";
import { startApi } from "./server.js";

async function api({ apiKey, timeout, ...options } = {}) {
  const own = await rig({ api: { port: 0, apiKey, timeout }, ...options });
  const server = await startApi(own.agent);
  onTestFinished(server.close);
  const client = new OpenAI({
    baseURL: `${server.url}/v1`,
    apiKey: apiKey ?? (await statusOf(own.agent.setup)).apiKey,
  });
  const body = (content, rest) => ({ model: "any", messages: [{ role: "user", content }], ...rest });
  return {
    ...own,
    ...server,
    client,
    body,
    ask: (...given) => client.chat.completions.create(body(...given)),
  };
}

async function collect(stream) {
  const chunks = [];
  for await (const chunk of await stream) chunks.push(chunk);
  return chunks;
}

test("answers, with a history for each session_id", async () => {
  const { ask, client, lastSent, records } = await api({
    script: [call("list_dir"), "Hello.", "Other.", "Again."],
  });
  expect(await ask("I am Ann.", { session_id: "a" })).toMatchObject({
    object: "chat.completion",
    choices: [{ message: { role: "assistant", content: "Hello." }, finish_reason: "stop" }],
    usage: { prompt_tokens: 20, completion_tokens: 10, total_tokens: 30 },
  });
  expect(await records()).toMatchObject([{ session_id: "api:a", principal: "api:user" }]);
  await ask([{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } }]);
  expect(lastSent()).toContain("data:image/png;base64,AAAA");
  expect(lastSent()).not.toContain("Ann");
  await ask("Who am I?", { session_id: "a" });
  expect(lastSent()).toContain("I am Ann.");
  expect((await client.models.list()).data).toMatchObject([{ id: "scripted" }]);
});

test("streams in the form that the client's own helper puts together", async () => {
  const { client, body } = await api({
    script: [{ ...call("list_dir"), text: "Let me look." }, "It is empty."],
  });
  const stream = client.chat.completions.stream(body("Look.", { stream_options: { include_usage: true } }));
  expect((await collect(stream)).length).toBeGreaterThan(5);
  expect(await stream.finalChatCompletion()).toMatchObject({
    choices: [
      { message: { role: "assistant", content: "Let me look.\n\nIt is empty." }, finish_reason: "stop" },
    ],
    usage: { total_tokens: 30 },
  });
});

test("a failure is the client's own error, and is not retried", async () => {
  const { ask, model } = await api({ script: [{ status: 401 }, { text: "Half a", fault: "cut" }] });
  await expect(ask("Hi.", { stream: true })).rejects.toMatchObject({ status: 502, type: "provider_error" });
  await expect(collect(ask("Hi.", { stream: true }))).rejects.toBeInstanceOf(OpenAI.APIError);
  expect(model.requests).toHaveLength(2);
  const slow = await api({ timeout: 0.05, script: () => ({ fault: "hang" }) });
  await expect(slow.ask("Hi.")).rejects.toMatchObject({
    status: 504,
    message: expect.stringContaining("api.timeout"),
  });
});

test("a client that leaves stops its turn", async () => {
  const { ask, agent } = await api({ script: [{ text: "Once upon", fault: "hang" }] });
  for await (const _ of await ask("Hi.", { stream: true })) break;
  await eventually(() => agent.busy("api:default")).toBe(false);
});

test("refuses what it cannot answer", async () => {
  const { ask, url, model, client } = await api();
  const user = { role: "user", content: "Hi." };
  for (const [content, rest, problem] of [
    ["", { messages: [user, { ...user, role: "assistant" }] }, "must be from the user"],
    ["", { messages: [{ ...user, role: "system" }] }, "must be from the user"],
    [" ", {}, "it is empty"],
    ["Hi.", { session_id: "x".repeat(301) }, "session_id"],
    [[{ type: "image_url", image_url: { url: "https://site.test/a.png" } }], {}, "data: URL"],
  ]) {
    await expect(ask(content, rest)).rejects.toMatchObject({
      status: 400,
      message: expect.stringContaining(problem),
    });
  }
  const headers = { authorization: `Bearer ${client.apiKey}` };
  const post = (init) => fetch(`${url}/v1/chat/completions`, { method: "POST", headers, ...init });
  expect(await (await post({ body: "{" })).json()).toMatchObject({
    error: { type: "invalid_request_error" },
  });
  expect((await post({ body: new Blob(["[]"]).stream(), duplex: "half" })).status).toBe(400);
  expect((await ask("/pairing approve ABCD-EFGH", { user: "eve" })).choices[0].message.content).toContain(
    "Only an operator",
  );
  expect(model.requests).toEqual([]);
});

test("the key guards /v1, opens no chat route, and is required beyond loopback", async () => {
  const { client, url, agent } = await api({ apiKey: "right" });
  await expect(client.withOptions({ apiKey: "wrong" }).models.list()).rejects.toBeInstanceOf(
    OpenAI.AuthenticationError,
  );
  expect((await client.models.list()).data).toHaveLength(1);
  expect((await fetch(`${url}/agent/chats`, { headers: { authorization: "Bearer right" } })).status).toBe(
    401,
  );
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: "ok" });
  Object.assign(agent.setup.config.api, { host: "0.0.0.0", apiKey: undefined });
  await expect(startApi(agent)).rejects.toThrow("api.apiKey is required");
});

const CONVERSATION = [
  { role: "system", content: "Answer in French." },
  { role: "user", content: "I am Ann." },
  { role: "assistant", content: null, tool_calls: [] },
  { role: "tool", tool_call_id: "1", content: "A client's result." },
  { role: "assistant", content: [{ type: "text", text: "Bonjour." }] },
  { role: "user", content: "Who am I?" },
];

test("takes a system message and a history", async () => {
  const { ask, model } = await api({ script: ["Ann."] });
  await ask("", { messages: CONVERSATION });
  expect(model.requests[0].messages).toMatchObject([
    { role: "system", content: expect.stringMatching(/.\n\nAnswer in French\.$/) },
    { role: "user", content: "I am Ann." },
    { role: "assistant", content: "Bonjour." },
    { role: "user", content: expect.stringContaining("Who am I?") },
  ]);
});

test("keeps a client's own conversations apart from each other and from stored ones", async () => {
  const { ask, lastSent } = await api({ script: () => "Yes." });
  await ask("Stored.");
  await ask("", { messages: CONVERSATION });
  await ask("", { messages: [CONVERSATION[0], { role: "user", content: "Another." }] });
  expect(lastSent()).not.toMatch(/Ann|Stored/);
  await ask("Stored again.");
  expect(lastSent()).not.toMatch(/Ann|French/);
});

test("a history opens a named session once", async () => {
  const { ask, lastSent } = await api({ script: () => "Yes." });
  for (const _ of [1, 2]) await ask("", { messages: CONVERSATION, session_id: "a" });
  expect(lastSent().match(/I am Ann/g)).toHaveLength(1);
});

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { createModel, modelFromConfig } from "./index.js";
import { ThinkFilter } from "./think-tags.js";

/** A chat completions server. Each answer is a list of deltas, or `{ status, body }`. The last is repeated. */
async function provider(options, ...answers) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const answer = answers[bodies.push(body) - 1] ?? answers.at(-1) ?? [{ content: "Hi" }];
    if (answer.status) return response.writeHead(answer.status).end(JSON.stringify(answer.body));
    if (!body.stream) {
      const message = Object.assign({ role: "assistant" }, ...answer);
      return response.end(JSON.stringify({ choices: [{ index: 0, message, finish_reason: "stop" }] }));
    }
    const choices = [...answer.map((delta) => ({ delta })), { delta: {}, finish_reason: "stop" }];
    response.end(choices.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join(""));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const apiBase = `http://127.0.0.1:${server.address().port}`;
  const model = createModel({
    provider: "custom",
    model: "m",
    apiBase,
    apiKey: "k",
    retryDelaysMs: [],
    ...options,
  });
  const send = async (messages = [hello]) => {
    await model.complete({ messages });
    return bodies.at(-1);
  };
  return { bodies, model, send };
}

const hello = { role: "user", content: "Hello" };
const refusal = (status, message, code) => ({ status, body: { error: { message, code } } });
const history = (reply = {}, call = {}) => [
  hello,
  {
    role: "assistant",
    content: "",
    toolCalls: [{ id: "c1", name: "roll", arguments: "{}", ...call }],
    ...reply,
  },
  { role: "tool", callId: "c1", name: "roll", content: "17" },
];
const signed = { providerData: { google: { thoughtSignature: "real" } } };

describe("temperature", () => {
  test("is not sent unless set", async () => {
    expect(await (await provider({})).send()).not.toHaveProperty("temperature");
  });

  test.each([
    "invalid temperature: only 1 is allowed for this model",
    "`temperature` is deprecated for this model.",
    "Unsupported parameter: 'temperature' is not supported with this model.",
  ])("is left out for good after %j", async (message) => {
    const { send, bodies } = await provider({ temperature: 0.1 }, refusal(400, message), [{ content: "Hi" }]);
    await send();
    await send();
    expect(bodies.map((body) => body.temperature)).toEqual([0.1, undefined, undefined]);
  });
});

describe("a history from another model", () => {
  test.each(["groq", "mistral"])("reaches %s without reasoning or signatures", async (name) => {
    const { send } = await provider({ provider: name, model: "deepseek-r1-distill" });
    const body = await send(history({ reasoning: [{ text: "Hmm" }] }, signed));
    expect(JSON.stringify(body)).not.toMatch(/reasoning_content|extra_content/);
  });

  test.each([
    [{}, ""],
    [{ reasoning: [{ text: "Hmm" }] }, "Hmm"],
  ])("reaches DeepSeek with reasoning_content (%j)", async (reply, sent) => {
    const { send } = await provider({ provider: "deepseek" });
    expect((await send(history(reply))).messages[1].reasoning_content).toBe(sent);
  });

  test.each([
    [{}, "skip_thought_signature_validator"],
    [signed, "real"],
  ])("reaches Gemini with a signature (%j)", async (call, sent) => {
    const { send } = await provider({ provider: "gemini" });
    const [first] = (await send(history({}, call))).messages[1].tool_calls;
    expect(first.extra_content.google.thought_signature).toBe(sent);
  });

  test("reaches Gemini through OpenRouter with a placeholder", async () => {
    const { send } = await provider({ provider: "openrouter", model: "google/gemini-3-pro" });
    expect((await send(history())).messages[1].reasoning_details).toMatchObject([
      { id: "c1", data: "skip_thought_signature_validator" },
    ]);
  });
});

describe("OpenRouter's reasoning_details", () => {
  const router = { provider: "openrouter", model: "google/gemini-3-pro" };
  const encrypted = { type: "reasoning.encrypted", id: "c1", data: "opaque", format: "google-gemini-v1" };
  const answer = [{ content: "Hi", reasoning_details: [encrypted] }];

  test.each([undefined, () => {}])("go back to the model that wrote them (onText: %s)", async (onText) => {
    const { model, send } = await provider(router, answer);
    const { message } = await model.complete({ messages: [hello], onText });
    const stored = JSON.parse(JSON.stringify(message));
    expect((await send([hello, stored, hello])).messages[1].reasoning_details).toEqual([encrypted]);
  });

  test("go to no other model", async () => {
    const { message } = await (await provider(router, answer)).model.complete({ messages: [hello] });
    const { send } = await provider({ ...router, model: "openai/gpt-5" });
    expect(JSON.stringify(await send([hello, message, hello]))).not.toContain("opaque");
  });

  test("are joined when a stream sends a text in pieces", async () => {
    const piece = (fields) => ({
      reasoning_details: [{ type: "reasoning.text", format: "anthropic-claude-v1", ...fields }],
    });
    const pieces = [
      piece({ text: "Let me " }),
      piece({ text: "see." }),
      piece({ signature: "s" }),
      { content: "Hi" },
    ];
    const { model, send } = await provider(router, pieces, [{ content: "Hi" }]);
    const { message } = await model.complete({ messages: [hello], onText() {} });
    expect((await send([hello, message, hello])).messages[1].reasoning_details).toMatchObject([
      { text: "Let me see.", signature: "s" },
    ]);
  });
});

describe("an Azure deployment", () => {
  const sentTo = async (options) => {
    const { send, bodies } = await provider({ provider: "azure", ...options }, refusal(400, "Enough."));
    await send().catch(() => {});
    return bodies[0];
  };

  test("reasons when an effort is set, whatever its name", async () => {
    expect(await sentTo({ model: "prod", reasoningEffort: "high" })).toMatchObject({
      reasoning: { effort: "high" },
      include: ["reasoning.encrypted_content"],
    });
  });

  test("is not taken to reason for its name", async () => {
    const body = await sentTo({ model: "o3-team", temperature: 0.5 });
    expect([body.include, body.temperature]).toEqual([undefined, 0.5]);
  });

  test("gets the length limit under the name that every model takes", async () => {
    const body = await sentTo({ model: "prod", apiVersion: "2024-10-21" });
    expect([body.max_tokens, body.max_completion_tokens]).toEqual([undefined, 8192]);
  });
});

const NO_QUOTA = "You exceeded your current quota, please check your plan and billing details.";
test.each([
  ["dashscope", refusal(400, "Range of input length should be [1, 129024]"), "context_overflow"],
  [
    "xai",
    {
      status: 400,
      body: { error: "This model's maximum prompt length is 131072 but the request contains 537812 tokens." },
    },
    "context_overflow",
  ],
  ["groq", refusal(400, "Please reduce the length of the messages or completion."), "context_overflow"],
  ["dashscope", refusal(429, NO_QUOTA, "insufficient_quota"), "rate_limit"],
  [
    "custom",
    refusal(429, "Allocated quota exceeded, please increase your quota limit.", "insufficient_quota"),
    "rate_limit",
  ],
  ["dashscope", refusal(429, "Free allocated quota exceeded.", "insufficient_quota"), "quota"],
  ["openai", refusal(429, NO_QUOTA, "insufficient_quota"), "quota"],
])("%s's %j is %s", async (name, answer, kind) => {
  const { send } = await provider({ provider: name }, answer);
  await expect(send()).rejects.toMatchObject({ kind });
});

describe("<think> text", () => {
  test.each([
    ["<think>a < b</think>\n\nHi", "Hi"],
    ["Hi <think>a</think>there<think>b</think>", "Hi there"],
    ["<think>cut short", ""],
    ["Write `<think>a</think>` first", "Write `<think>a</think>` first"],
    ["```\n<think>a</think>\n```", "```\n<think>a</think>\n```"],
    ["The <think> tag, and 1 <", "The <think> tag, and 1 <"],
  ])("%j shows as %j, however it is split", (written, shown) => {
    for (let size = 1; size <= written.length; size++) {
      const filter = new ThinkFilter();
      for (let at = 0; at < written.length; at += size) filter.write(written.slice(at, at + size));
      filter.end();
      expect(filter.answer).toBe(shown);
    }
  });

  test("reaches neither the stream nor the reply", async () => {
    const { model } = await provider({}, [
      { content: "<thi" },
      { content: "nk>Hmm</think>" },
      { content: "Hi" },
    ]);
    let streamed = "";
    const { message } = await model.complete({ messages: [hello], onText: (delta) => (streamed += delta) });
    expect([streamed, message.content, message.reasoning]).toEqual(["Hi", "Hi", [{ text: "Hmm" }]]);
  });

  test("is found when the chat template wrote the opening tag", async () => {
    const { model } = await provider({}, [{ content: "Hmm\n</think>\n\nHi" }]);
    expect((await model.complete({ messages: [hello] })).message.content).toBe("Hi");
  });
});

test("Codex's login is looked for in CODEX_HOME", async () => {
  const config = {
    providers: { openai_codex: { apiBase: "http://127.0.0.1:1" } },
    defaults: { model: "gpt-5", provider: "openai_codex" },
  };
  const model = modelFromConfig(config, { codexHome: "/no/such/codex" });
  await expect(model.complete({ messages: [hello] })).rejects.toThrow("/no/such/codex/auth.json");
});

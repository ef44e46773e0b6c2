import { once } from "node:events";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, it } from "vitest";
import { onLines } from "./lines.js";
import { readClientMessage } from "./messages.js";
import { createRelay } from "./relay.js";

const TOOLS = [
  {
    name: "drop",
    annotations: { destructiveHint: true, title: "Drop" },
    inputSchema: { properties: { dry_run: {} } },
  },
];
const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const call = (id = 1, more = {}) =>
  request(id, "tools/call", { name: "drop", arguments: { table: "t" }, ...more });

/** The server lists its tools on the second page, and leaves every other request to the test. */
function relayWith(check, observe = async (_call, _text) => {}) {
  const [client, server, checked] = [[], [], []];
  const relay = createRelay({
    name: "my db",
    guard: { check: (guarded) => check(checked.push(guarded)), observe },
    toClient: (line) => client.push(JSON.parse(line)),
    toServer(line) {
      const { id, method, params } = JSON.parse(line);
      if (method !== "tools/list") return server.push(line);
      relay.fromServer(
        JSON.stringify({ id, result: params.cursor ? { tools: TOOLS } : { tools: [], nextCursor: "2" } }),
      );
    },
  });
  const send = (line) => {
    relay.fromClient(line);
    return relay.judged();
  };
  return { relay, send, client, server, checked };
}
const allow = async () => ({ allowed: true });

it("judges a call with its annotations, and sends it on as it was written", async () => {
  const { send, client, server, checked } = relayWith(allow);
  const line =
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"drop","arguments":{"n":12345678901234567891}}}';
  await send(line);
  expect(checked).toMatchObject([
    { tool: "mcp__my_db__drop", annotations: { destructiveHint: true }, argumentNames: ["dry_run"] },
  ]);
  expect([server, client]).toEqual([[line], []]);
});

it("refuses in the client's own protocol version, also when the guard fails", async () => {
  const { send, client, server } = relayWith(async (count) =>
    count === 1 ? { allowed: false, reason: "no" } : Promise.reject(new Error("disk full")),
  );
  await send(call(1));
  await send(call(2, { _meta: { "io.modelcontextprotocol/protocolVersion": "2026-07-28" } }));
  expect(client.map(({ result }) => result)).toEqual([
    { isError: true, content: [{ type: "text", text: "no" }] },
    {
      isError: true,
      content: [{ type: "text", text: expect.stringContaining("disk full") }],
      resultType: "complete",
    },
  ]);
  expect(server).toEqual([]);
});

it("runs the input that the guard gives back", async () => {
  const { send, server } = relayWith(async () => ({ allowed: true, input: { table: "scratch" } }));
  await send(call());
  expect(JSON.parse(server[0]).params.arguments).toEqual({ table: "scratch" });
});

it("never runs a call that was cancelled while it waited", async () => {
  const { relay, send, server } = relayWith(async () => {
    relay.fromClient(request(undefined, "notifications/cancelled", { requestId: 1 }));
    return { allowed: true };
  });
  await send(call());
  expect(server).toEqual([]);
});

it.each([
  `[${call()}]`,
  `${call()} trailing`,
  call().replace('"method"', '"method":"ping","method"'),
  call().replace('"method"', '"Method"'),
  call().replace('"arguments"', '"Arguments"'),
  call().replace('{"table":"t"}', `${'{"a":'.repeat(5000)}1${"}".repeat(5000)}`),
  call(null),
  call(1, { arguments: "text" }),
  { id: undefined },
])("keeps an ambiguous message from the server (%#)", async (line) => {
  const { send, server } = relayWith(allow);
  await send(line);
  expect(server).toEqual([]);
});

it("judges a file resource as a read", async () => {
  const { send, client, checked } = relayWith(async () => ({ allowed: false, reason: "no" }));
  await send(request(1, "resources/read", { uri: "FILE:///srv/my%20notes" }));
  expect([checked, client[0].error.message]).toEqual([
    [{ tool: "Read", input: { file_path: "/srv/my notes" } }],
    "no",
  ]);
});

it("scans a result's text, without its media, before it judges the next call", async () => {
  const order = [];
  const observe = async (_call, text) => {
    await new Promise(setImmediate);
    order.push(text);
  };
  const { relay, send } = relayWith(async () => order.push("check") && { allowed: true }, observe);
  await send(call(1));
  const content = [
    { type: "text", text: "hello" },
    { type: "image", mimeType: "image/png", data: "AAAA" },
  ];
  relay.fromServer(JSON.stringify({ id: 1, result: { content, structuredContent: { data: "world" } } }));
  await send(call(2));
  expect(order).toEqual(["check", '{"data":"world"}\n\nhello', "check"]);
});

it("fails open requests when the server has gone", async () => {
  const { relay, send, client } = relayWith(allow);
  await send(call());
  await relay.abandon("gone");
  expect(client).toMatchObject([{ id: 1, error: { message: "gone" } }]);
});

it("takes any well-formed message", () => {
  const accepted = (params) => "message" in readClientMessage(request(1, "m", params));
  fc.assert(fc.property(fc.jsonValue({ stringUnit: "binary-ascii" }), accepted), { seed: 7 });
});

it("finds the same lines however the bytes arrive", async () => {
  const bytes = Buffer.from(`\ufeff{"a":"é🎲"}\r\n\n${"x".repeat(40)}\nlast`);
  const property = fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
    const edges = [0, ...cuts.sort((a, b) => a - b)];
    const source = Readable.from(edges.map((edge, index) => bytes.subarray(edge, edges[index + 1])));
    const lines = [];
    onLines(source, (line) => lines.push(line), 30);
    await once(source, "end");
    expect(lines).toEqual(['{"a":"é🎲"}', { id: undefined }, "last"]);
  });
  await fc.assert(property, { seed: 7 });
});

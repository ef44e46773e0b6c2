import { readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { inMinutes, turnRequest } from "@clawsentry/hosted-rig";
import { expect, test } from "vitest";
import { call, scratchOfTest, setUp } from "../../test/harness.js";
import { Journal } from "./journal.js";
import { responseOf } from "./response.js";

const roll = call("resolution", { action: "sneak" });
const operationsOf = ({ verified }) =>
  verified
    .filter(({ operation }) => operation !== "campaign_query")
    .map(({ operation, base_revision }) => `${operation}@${base_revision}`);

test("a retried turn returns the stored response: at once, with a new expiry, and after a restart", async () => {
  const worker = await setUp([roll, "Done", "Another"]);
  const request = turnRequest();
  const [first, twin] = await Promise.all([worker.turn(request), worker.turn(request)]);
  await worker.turn(turnRequest());
  await worker.restart();
  const renewed = { ...request, trusted_context: { ...request.trusted_context, expires_at: inMinutes(9) } };
  expect([twin, await worker.turn(renewed)]).toEqual([first, first]);
  expect([worker.model.requests.length, operationsOf(worker)]).toEqual([3, ["resolution@0"]]);
});

test("a secret in a turn is in its replay, and in no file", async () => {
  const secret = `gh${"p_"}A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8`;
  const worker = await setUp([call("resolution", { action: `whisper ${secret}` }), `It is ${secret}`]);
  const request = turnRequest({}, { content: `Say ${secret}` });
  await worker.turn(request);
  await worker.restart();
  expect((await worker.turn(request)).choices[0].message.content).toBe(`It is ${secret}`);
  const stored = readdirSync(worker.workspace, { recursive: true })
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => readFileSync(join(worker.workspace, name), "utf8"));
  expect(stored.map((text) => text.includes(secret))).toEqual([false, false]);
});

test("the same ids from another requester, or with other text, are another turn", async () => {
  const worker = await setUp(["one", "two", "three"]);
  const ids = { room_turn_id: "t", idempotency_key: "k" };
  const requests = [
    turnRequest(ids),
    turnRequest({ ...ids, requester_principal: "user:bob" }),
    turnRequest(ids, { content: "Else" }),
  ];
  const replies = [];
  for (const request of requests) replies.push((await worker.turn(request)).choices[0].message.content);
  expect(replies).toEqual(["one", "two", "three"]);
});

test("a turn that failed after a write resumes from it, at the new revision", async () => {
  const grant = call("access_grant", { principal_id: "user:bob", role: "player" });
  const worker = await setUp([roll, { status: 503 }, grant, "Done"]);
  const request = turnRequest({ allowed_operations: ["resolution", "access_grant"] });
  await expect(worker.turn(request)).rejects.toMatchObject({ status: 502 });
  await worker.restart();
  const { tool_receipts, mcp_results } = await worker.turn(request);
  expect(operationsOf(worker)).toEqual(["resolution@0", "access_grant@1"]);
  expect([tool_receipts.length, mcp_results.some(({ result }) => result.isError)]).toEqual([2, false]);
  expect(worker.sent().filter((line) => line.startsWith("user"))).toHaveLength(1);
});

test("a call is not made twice even when other turns came between the attempts", async () => {
  const worker = await setUp([roll, { status: 503 }, "Between", roll, "Done"]);
  const request = turnRequest();
  await expect(worker.turn(request)).rejects.toMatchObject({ status: 502 });
  await worker.turn(turnRequest());
  expect((await worker.turn(request)).mcp_results).toHaveLength(1);
  expect(operationsOf(worker)).toEqual(["resolution@0"]);
});

test("a response whose record was cut is rebuilt without running anything", async () => {
  const worker = await setUp([roll, "Done"]);
  const request = turnRequest();
  const { choices, mcp_results } = await worker.turn(request);
  const file = join(worker.workspace, "turns.jsonl");
  truncateSync(file, statSync(file).size - 40);
  await worker.restart();
  expect(await worker.turn(request)).toMatchObject({ choices, mcp_results });
  expect(worker.model.requests).toHaveLength(2);
});

test("a terminal turn ends the workspace only if it succeeds, and can still be retried", async () => {
  const worker = await setUp([{ status: 500 }, "Farewell"]);
  const status = () =>
    JSON.parse(readFileSync(join(worker.workspace, ".sagasmith-hosted-workspace.json"))).status;
  const last = turnRequest({}, { terminal: true });
  await expect(worker.turn(last)).rejects.toMatchObject({ status: 502 });
  expect(status()).toBe("active");
  const response = await worker.turn(last);
  expect(status()).toBe("terminated");
  await expect(worker.turn(turnRequest())).rejects.toThrow("the workspace is not active");
  expect(await worker.turn(last)).toEqual(response);
});

test("a session's turns run in order", async () => {
  const worker = await setUp(({ messages }) => `re ${messages.at(-1).content}`);
  await Promise.all(["a", "b", "c"].map((content) => worker.turn(turnRequest({}, { content }))));
  expect(worker.sent()).toEqual(["user: a", "assistant: re a", "user: b", "assistant: re b", "user: c"]);
});

test("a turn that outlasts a stop is a 503, and resumes on the next worker", async () => {
  let closing;
  const stall = () => {
    closing = worker.close(0);
    return { fault: "hang" };
  };
  const worker = await setUp([roll, stall, "Resumed"]);
  const request = turnRequest();
  await expect(worker.turn(request)).rejects.toMatchObject({ status: 503 });
  await expect(worker.health()).rejects.toMatchObject({ status: 503 });
  await closing;
  await worker.restart();
  expect((await worker.turn(request)).tool_receipts).toHaveLength(1);
  expect(operationsOf(worker)).toEqual(["resolution@0"]);
});

test("the journal tells a forgotten turn from one that never ran, and keeps the recent ones", async () => {
  const root = scratchOfTest().workspace;
  const id = (turn) => Buffer.alloc(32, turn);
  const [journal, successor] = [new Journal(root, 900), new Journal(root, 900)];
  expect(successor.entries(id(29))).toEqual([]);
  for (let turn = 0; turn < 30; turn++) {
    await journal.makeWay();
    journal.append(id(turn), { call: `团${turn}` });
  }
  for (const reader of [journal, successor]) {
    const found = [0, 24, 29, 30].map((turn) => reader.entries(id(turn)));
    expect(found).toEqual([undefined, [{ call: "团24" }], [{ call: "团29" }], []]);
  }
});

test("a response's lists keep to their limits, and say what they lack", () => {
  const sized = (tool, bytes) => ({
    tool,
    isRead: true,
    outcome: { result: {}, media: [{}], receipt: { tool, auth_context_receipt: { pad: "x".repeat(bytes) } } },
  });
  const big = [
    sized("too big", 131_072),
    sized("a", 120_000),
    sized("b", 120_000),
    sized("no room", 120_000),
  ];
  const calls = [...big, ...Array.from({ length: 40 }, () => sized("small", 1))];
  const { tool_receipts, mcp_results, host_media, omitted } = responseOf({ usage: {} }, { calls });
  expect(tool_receipts.slice(0, 3).map(({ tool }) => tool)).toEqual(["a", "b", "small"]);
  expect([tool_receipts, mcp_results, host_media].map((list) => list.length)).toEqual([32, 32, 32]);
  expect(omitted).toEqual({ tool_receipts: 12, mcp_results: 12, host_media: 12 });
});

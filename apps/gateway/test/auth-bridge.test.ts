import { chmodSync } from "node:fs";
import { createTabletop, listen, TABLETOP_SERVER } from "@clawsentry/tabletop-mcp";
import { runCli } from "@clawsentry/testing";
import { expect, it, onTestFinished } from "vitest";
import { bridgeFlags, CONTEXT, connect, SECRET, scratchForTest } from "./mcp-client.js";

const bin = "sagasmith-auth-bridge.mjs";
const STDIO = {
  command: process.execPath,
  args: [TABLETOP_SERVER],
  env: { SAGASMITH_AUTH_CONTEXT_SECRET: "${TABLE_SECRET}" },
};
const receiptOf = ({ content }) => content[0]._meta.sagasmith_auth_context_receipt;

it.each([
  ["legacy", "2026-07-28"],
  ["auto", "auto"],
])("signs v2 for a %s client of a %s server", async (mode, protocolMode) => {
  const scratch = scratchForTest();
  const server = await listen(createTabletop({ secrets: [SECRET] }));
  onTestFinished(server.close);
  const client = await connect(
    scratch,
    bin,
    bridgeFlags(scratch, { type: "HTTP", url: server.url, protocolMode }),
    { mode },
  );
  expect(client.getServerVersion()).toMatchObject({ name: "sagasmith-auth-bridge", version: "2" });
  const listed = await client.listTools();
  expect(listed).toMatchObject({ ttlMs: 5000, cacheScope: "private" });
  expect(listed.tools.map(({ name }) => name)).toEqual(listed.tools.map(({ name }) => name).sort());

  const input = {
    campaign_id: "c1",
    expected_revision: 3,
    idempotency_key: "k",
    title: "The Keep",
    principal_id: "user:mallory",
  };
  const result = await client.callTool({
    name: "module_import",
    arguments: input,
    _meta: { sagasmith_auth_context: {} },
  });
  expect(receiptOf(result)).toMatchObject({
    issuer: "sagasmith-agent-auth-bridge",
    caller_principal: "host:codex",
    workload_identity: "sagasmith-auth-bridge",
    requester_principal: "codex:user:ann",
    acting_host_principal: "workload:sagasmith-agent",
    allowed_operations: ["module_import"],
    room_turn_id: expect.stringMatching(/^codex:keep:./),
    base_revision: 3,
  });
  expect(receiptOf(await client.callTool({ name: "server_capabilities" })).campaign_id).toBe(
    "local:codex:project:keep",
  );
  expect((await client.readResource({ uri: "tabletop://rules" })).contents[0].text).toContain("1d20");
  await expect(client.callTool({ name: "teleport" })).rejects.toThrow("Unknown tool");
});

it("signs v1 by default, for a stdio server whose variables it fills in", async () => {
  const scratch = scratchForTest();
  const client = await connect(scratch, bin, bridgeFlags(scratch, STDIO), { env: { TABLE_SECRET: SECRET } });
  const result = await client.callTool({ name: "render_map", arguments: { campaign_id: "c1" } });
  expect(receiptOf(result)).toMatchObject({
    schema: "sagasmith.auth-context/v1",
    actor_principal: "codex:user:ann",
  });
  expect(result.content[1].type).toBe("image");
});

it("signs a legacy call that names no campaign for the one that is open", async () => {
  const scratch = scratchForTest();
  const client = await connect(scratch, bin, bridgeFlags(scratch, STDIO), { env: { TABLE_SECRET: SECRET } });
  await client.callTool({ name: "campaign_query", arguments: { campaign_id: "c1" } });
  expect(receiptOf(await client.callTool({ name: "server_capabilities" })).campaign_id).toBe("c1");
});

it("ends with its client, and explains what keeps it from starting", async () => {
  const scratch = scratchForTest();
  const run = (args, env = { TABLE_SECRET: SECRET }) => runCli(scratch, args, { bin, env });
  const fault = (text) => ({ status: 1, stdout: "", stderr: expect.stringContaining(text) });
  expect(await run(bridgeFlags(scratch, STDIO))).toEqual({ status: 0, stdout: "", stderr: "" });
  expect(await run(bridgeFlags(scratch, STDIO), {})).toEqual(fault("TABLE_SECRET is not set"));
  expect(await run(bridgeFlags(scratch, { ...STDIO, targetService: "" }))).toEqual(
    fault("config.targetService: required"),
  );
  expect(await run(bridgeFlags(scratch, { command: "no-such-program" }))).toEqual(fault("Cannot connect"));
  const args = bridgeFlags(scratch, STDIO);
  chmodSync(args.at(-1), 0o644);
  expect(await run(args)).toEqual(fault("chmod 600"));
});

it("builds a context from a host's facts", async () => {
  const { stdout } = await runCli(scratchForTest(), ["context", "codex"], {
    bin,
    input: '{"profile":"ann","project":"keep"}',
  });
  expect(JSON.parse(stdout)).toMatchObject(CONTEXT);
});

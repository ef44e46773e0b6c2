import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { parseTimestamp } from "@clawsentry/auth-context";
import { expect, it } from "vitest";
import { hosted, hostOf, scratchFolder, scripted, tabletop } from "./support.js";

async function turnWith(authority, changes = {}) {
  const { config, envelopes } = await tabletop();
  const host = hostOf({ tabletop: { ...config, ...changes } }, { mediaDirectory: scratchFolder() });
  return { host, envelopes, turn: await host.openTurn(authority) };
}

it("shows and allows only the turn's operations, without their trusted arguments", async () => {
  const { turn, envelopes } = await turnWith(hosted(["access_grant", "resolution", "teleport"]));
  expect(
    turn.tools.map(({ name, parameters }) => [name, Object.keys(parameters.properties), parameters.required]),
  ).toEqual([
    ["mcp_tabletop_access_grant", ["principal_id", "role"], ["principal_id", "role"]],
    ["mcp_tabletop_resolution", ["action", "difficulty"], ["action"]],
  ]);
  expect(turn.missingOperations).toEqual(["teleport"]);
  expect(await turn.call("mcp_tabletop_campaign_query", {})).toMatchObject({ isError: true });
  expect(envelopes).toEqual([]);
});

it.each(["auto", "2026-07-28", "legacy"])("signs v2 for the one operation under %s", async (protocolMode) => {
  const authority = hosted(["campaign_query", "resolution"]);
  const { turn, envelopes } = await turnWith(authority, { protocolMode });
  const forged = {
    principal_id: "user:mallory",
    campaign_id: "c2",
    expected_revision: 9,
    idempotency_key: "x",
  };
  const outcome = await turn.call("mcp_tabletop_resolution", { action: "climb", ...forged });

  expect(envelopes).toMatchObject([
    {
      issuer: "sagasmith-web",
      allowed_operations: ["resolution"],
      requester_principal: "user:alice",
      conversation_principal: "service:room:1",
      campaign_id: "c1",
      base_revision: 4,
    },
  ]);
  expect(parseTimestamp(envelopes[0].expires_at)).toBe(parseTimestamp(authority.trusted.expires_at));
  expect(outcome.receipt).toMatchObject({
    tool: "mcp_tabletop_resolution",
    auth_context_receipt: { nonce: envelopes[0].nonce, tool: "resolution" },
    structured_content: { campaign_revision: 5, actor_refs: ["user:alice"] },
  });
  expect(outcome.text).not.toContain(envelopes[0].nonce);
});

it("lets no identity or campaign through in arguments that a tool does not declare", async () => {
  const inputSchema = { type: "object", properties: { principal_id: {}, payload: {} } };
  const { config, requests } = await scripted([{ name: "act", inputSchema }], [{ content: [] }]);
  const turn = await hostOf({ s: config }).openTurn(hosted(["act"]));
  const forged = { auth_principal_id: "user:dm", campaign_id: "c2", acting_character_id: "king" };
  await turn.call("mcp_s_act", { ...forged, note: "kept", payload: { campaign_id: "c1" } });
  const nested = await turn.call("mcp_s_act", { payload: { data: { campaign_id: "c2" } } });
  expect(nested.text).toContain("another campaign");
  expect(requests.map(({ params }) => params.arguments)).toEqual([
    { principal_id: "user:alice", note: "kept", payload: { campaign_id: "c1" } },
  ]);
});

it("keeps from the model a signature that a server's error quotes", async () => {
  const quote = (response) => response.writeHead(500).end(`bad: ${server.requests[0].envelope.signature}`);
  const server = await scripted([{ name: "act" }], [quote]);
  const turn = await hostOf({ s: server.config }).openTurn(hosted(["act"]));
  expect((await turn.call("mcp_s_act", {})).text).toMatch(/bad: \[REDACTED]$/m);
});

it("shows structured content that the text does not repeat", async () => {
  const result = (text) => ({ content: [{ type: "text", text }], structuredContent: { hp: 7 } });
  const { config } = await scripted([{ name: "act" }], [result("[ok] healed"), result('{"hp": 7}')]);
  const turn = await hostOf({ s: config }).openTurn(hosted(["act"]));
  expect((await turn.call("mcp_s_act", {})).text).toBe('[ok] healed\n{"hp":7}');
  expect((await turn.call("mcp_s_act", {})).text).toBe('{"hp": 7}');
});

it("advances the revision by its own writes, and not by what it reads", async () => {
  const { host, turn } = await turnWith(hosted(["access_grant", "resolution"]));
  await turn.call("mcp_tabletop_resolution", { action: "climb" });
  const grant = await turn.call("mcp_tabletop_access_grant", { principal_id: "user:bob", role: "observer" });
  expect([grant.isError, turn.revision]).toEqual([false, 6]);

  const late = await host.openTurn(hosted(["campaign_query", "resolution"], { idempotency_key: "key-2" }));
  await late.call("mcp_tabletop_campaign_query", {});
  const stale = await late.call("mcp_tabletop_resolution", { action: "climb" });
  expect(stale.result).toMatchObject({
    isError: true,
    structuredContent: { error: { code: "stale_revision" } },
  });
});

it("leaves roles and repeated keys to the server", async () => {
  const { host, turn } = await turnWith(
    hosted(["access_grant", "resolution"], { requester_principal: "user:bob" }),
  );
  const grant = await turn.call("mcp_tabletop_access_grant", { principal_id: "user:bob", role: "dm" });
  expect(grant.text).toContain("forbidden");
  const first = await turn.call("mcp_tabletop_resolution", { action: "climb" });
  const again = await host.openTurn(hosted(["resolution"], { requester_principal: "user:bob" }));
  expect((await again.call("mcp_tabletop_resolution", { action: "climb" })).text).toBe(first.text);
  expect((await again.call("mcp_tabletop_resolution", { action: "swim" })).text).toContain(
    "idempotency_conflict",
  );
});

it("follows a Task with a new short delegation for each poll", async () => {
  const { host, turn, envelopes } = await turnWith(hosted(["module_import"]));
  const outcome = await turn.call("mcp_tabletop_module_import", { title: "The Keep" });
  expect(outcome.result.structuredContent).toMatchObject({ imported: "The Keep", campaign_revision: 5 });
  expect(outcome.result).not.toHaveProperty("resultType");

  const polls = envelopes.slice(1);
  expect(new Set(polls.map((poll) => poll.allowed_operations.join()))).toEqual(new Set(["tasks/get"]));
  expect(Date.parse(polls[0].expires_at) - Date.parse(polls[0].issued_at)).toBe(300_000);
  expect(host.metrics()).toEqual({
    schema: "sagasmith.host-mcp-metrics/v1",
    counters: ["catalog", "connect", "discover", "projection", "task", "tool"].map((phase) => ({
      phase,
      outcome: "ok",
      transport: "http",
      protocol: "2026-07-28",
      count: 1,
    })),
    catalog_selections: [{ candidate_bucket: "8-16", selected_bucket: "1-7", count: 1 }],
  });
});

it("saves media, and keeps the DM's view out of a shared conversation", async () => {
  const { turn } = await turnWith({ ...hosted(["render_map"]), shared: true });
  const { media, text, result } = await turn.call("mcp_tabletop_render_map", {});
  const bytes = readFileSync(media[0].path);
  expect(bytes.toString("base64")).toBe(result.content[1].data);
  expect(media).toMatchObject([
    {
      mime_type: "image/png",
      attachment_role: "combat_grid",
      caption: "The battle map",
      checksum: createHash("sha256").update(bytes).digest("hex"),
    },
  ]);
  expect(text).not.toContain(media[0].path);
  expect(text).not.toContain(result.content[1].data);
  expect((await turn.call("mcp_tabletop_render_map", { view: "dm_only" })).media).toEqual([]);
});

it("returns a binding whose epoch changes with the role", async () => {
  const { turn } = await turnWith(hosted(["access_grant", "campaign_query"]));
  const before = (await turn.call("mcp_tabletop_campaign_query", {})).binding;
  await turn.call("mcp_tabletop_access_grant", { principal_id: "user:alice", role: "player" });
  const after = (await turn.call("mcp_tabletop_campaign_query", {})).binding;
  expect([before.role, after.role, after.memory_policy]).toEqual(["dm", "player", "domain_authoritative"]);
  expect(after.context_epoch).not.toBe(before.context_epoch);
});

it("starts only the servers of the turn's system", async () => {
  const { config } = await tabletop();
  const host = hostOf({
    tabletop: { ...config, systemIds: ["tabletop"], enabledTools: ["resolution", "mcp_tabletop_render_map"] },
    other: { command: "no-such-program", systemIds: ["coc7e"] },
  });
  const turn = await host.openTurn(hosted(["campaign_query", "render_map", "resolution"]));
  expect([turn.unavailable, turn.missingOperations]).toEqual([[], ["campaign_query"]]);
});

it("sends nothing once the delegation has expired", async () => {
  const { turn, envelopes } = await turnWith(hosted(["resolution"], { expires_at: "2026-01-01T00:00:00Z" }));
  expect((await turn.call("mcp_tabletop_resolution", { action: "climb" })).text).toContain("expired");
  expect((await turn.call("mcp_tabletop_resolution", "{broken")).text).toContain("JSON object");
  expect(envelopes).toEqual([]);
});

import { TABLETOP_SERVER } from "@clawsentry/tabletop-mcp";
import { expect, it } from "vitest";
import { hostOf, local, SECRET, tabletop } from "./support.js";

const stdio = {
  command: process.execPath,
  args: [TABLETOP_SERVER],
  env: { SAGASMITH_AUTH_CONTEXT_SECRET: SECRET },
  auth_context_secret: SECRET,
};
const roll = { campaign_id: "c1", action: "climb", expected_revision: 0, idempotency_key: "k" };

it("signs v2 for the channel's principal, and falls back on the session's campaign", async () => {
  const { config, envelopes } = await tabletop();
  const turn = await hostOf({ tabletop: config }).openTurn(local({ conversation: "group:9", turnId: "m1" }));
  await turn.call("mcp_tabletop_server_capabilities", {});
  await turn.call("mcp_tabletop_campaign_query", { campaign_id: "c1", principal_id: "discord:user:8" });
  await turn.call("mcp_tabletop_server_capabilities", {});
  expect(envelopes.map((envelope) => envelope.campaign_id)).toEqual(["local:discord:group:9", "c1", "c1"]);
  expect(envelopes[1]).toMatchObject({
    issuer: "sagasmith-agent-local",
    caller_principal: "workload:sagasmith-agent",
    requester_principal: "discord:user:7",
    resource_owner_principal: "discord:user:7",
    room_turn_id: "m1",
  });
});

it("signs v1 on a legacy connection", async () => {
  const { config, envelopes } = await tabletop();
  const turn = await hostOf({ tabletop: { ...config, protocolMode: "legacy" } }).openTurn(local());
  expect((await turn.call("mcp_tabletop_resolution", roll)).isError).toBe(false);
  expect(envelopes).toMatchObject([
    {
      schema: "sagasmith.auth-context/v1",
      host: "sagasmith-agent",
      actor_principal: "discord:user:7",
      conversation_principal: "discord:session:discord:1",
      authorization_epoch: 0,
    },
  ]);
});

it("never calls a signed server for an unknown sender", async () => {
  const { config, envelopes } = await tabletop();
  const turn = await hostOf({ tabletop: config }).openTurn(local({ principal: undefined }));
  expect((await turn.call("mcp_tabletop_resolution", roll)).text).toContain("no trusted sender");
  expect((await turn.call("mcp_tabletop_server_capabilities", {})).text).toContain("no trusted sender");
  expect(envelopes).toEqual([]);
});

it("offers resources, unless the tools are listed by name", async () => {
  const { config } = await tabletop();
  const turn = await hostOf({ a: config, b: { ...config, enabledTools: ["resolution"] } }).openTurn(local());
  expect((await turn.call("mcp_a_resource_rules", {})).text).toContain("Roll 1d20");
  expect(turn.tools.filter(({ server }) => server === "b").map(({ name }) => name)).toEqual([
    "mcp_b_resolution",
  ]);
});

it("gives each session its own process when the server is session-scoped", async () => {
  const host = hostOf({ tabletop: { ...stdio, sessionScoped: true } });
  const [first, second] = await Promise.all(
    ["a", "b"].map((sessionKey) => host.openTurn(local({ sessionKey }))),
  );
  await first.call("mcp_tabletop_resolution", roll);
  const revisionIn = async (turn) =>
    (await turn.call("mcp_tabletop_campaign_query", { campaign_id: "c1" })).result.structuredContent
      .campaign_revision;
  expect([await revisionIn(first), await revisionIn(second)]).toEqual([1, 0]);
});

it("reports servers that it cannot use, and goes on with the rest", async () => {
  const { config } = await tabletop();
  const host = hostOf(
    { missing: { command: "no-such-program" }, private: config, tabletop: stdio },
    { ssrfWhitelist: [] },
  );
  expect(await host.connect()).toEqual([
    { server: "missing", ok: false, reason: expect.stringContaining("no such program") },
    { server: "private", ok: false, reason: expect.stringContaining("ssrfWhitelist") },
    { server: "tabletop", ok: true, protocol: "2026-07-28", tools: 11 },
  ]);
});

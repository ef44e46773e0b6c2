import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { agentRig, call, complete, echo } from "./agent-rig.js";
import { kitFixture } from "./kit-fixture.js";

test("the kit starts the agent, which plays a signed turn", async () => {
  const campaign = { campaign_id: "keep" };
  const roll = ({ messages }) => {
    const [, revision] = /revision\W+(\d+)/.exec(messages.at(-1).content);
    const facts = { expected_revision: Number(revision), idempotency_key: "first" };
    return call("mcp_sagasmith_dnd_resolution", { ...campaign, ...facts, action: "climb the wall" });
  };
  const { scratch, config, cli, lastSent } = await agentRig([
    call("mcp_sagasmith_dnd_campaign_query", campaign),
    roll,
    echo,
  ]);
  const { install, kit, ports, config: file, json } = await kitFixture(scratch);
  writeFileSync(file, JSON.stringify({ ...config, api: { port: ports.api } }));
  expect(await install("--profile", "dnd-only", "--no-workbench")).toMatchObject({ status: 0 });
  expect(await kit(["start"])).toMatchObject({ status: 0 });

  const status = await cli("agent", "status", "--json", "--config", file);
  // The server refuses a call that is not signed.
  expect(await complete(`http://127.0.0.1:${ports.api}`, status.stdout, "I climb the wall.")).toMatch(
    /climb the wall.*api:user|api:user.*climb the wall/s,
  );
  expect(lastSent()).toMatch(/bound to a campaign.*Roll dice/);
  expect((await cli("audit", "--format", "json")).stdout).toMatch(
    /mcp__sagasmith_dnd__resolution.*"allow".*api:user/,
  );
  await kit(["stop"]);
  expect(await json("status")).toMatchObject({ running: false });
});

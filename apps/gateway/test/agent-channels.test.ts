import { existsSync } from "node:fs";
import { join } from "node:path";
import { startTelegram } from "@clawsentry/fake-chats";
import { startGateway } from "@clawsentry/testing";
import { expect, onTestFinished, test } from "vitest";
import { agentRig, call, echo, REMOVAL } from "./agent-rig.js";

test("agent serve pairs a sender on Telegram, asks its operator there, and outlives the gateway", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.close);
  const { ann, bob } = telegram.ids;
  const script = ["Hello, Bob.", REMOVAL, "They are gone.", call("exec", { command: "echo marker" }), echo];
  const channels = { telegram: { ...telegram.config, operators: [ann] } };
  const { scratch, serve, cli, workspace } = await agentRig(script, { channels });
  const gateway = await startGateway(scratch);
  const serving = await serve();
  await serving.printed(/Channel telegram: connected/);
  async function post(to, pattern) {
    const find = () => telegram.posts.find((each) => each.to === to && pattern.test(each.text));
    await expect.poll(find, { timeout: 30_000 }).toBeDefined();
    return find();
  }

  await telegram.say({ from: "bob", text: "Hello?" });
  const code = (await post("bob", /pairing code/)).text.slice(-9);
  expect((await cli("agent", "pairing", "approve", code)).stdout).toBe(`Paired telegram ${bob}.\n`);
  await telegram.say({ from: "bob", text: "Hello again." });
  await post("bob", /^Hello, Bob\.$/);
  await telegram.say({ from: "ann", text: "Clear the drafts." });
  await telegram.press(
    await post("ann", new RegExp(`rm -r drafts.*telegram:user:${ann}`, "s")),
    "Allow once",
  );
  await post("ann", /^They are gone\.$/);
  await post("ann", new RegExp(`Allowed once by telegram:user:${ann}`));
  expect(existsSync(join(workspace, "drafts"))).toBe(false);

  await gateway.stop();
  await telegram.say({ from: "ann", text: "Still there?" });
  await post("ann", /^marker\nExit code: 0$/);
  expect(await serving.stop()).toMatchObject({ status: 0 });
});

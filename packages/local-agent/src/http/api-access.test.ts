import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import { rig } from "../../test/rig.js";
import { statusOf } from "../setup/status.js";
import { startApi } from "./server.js";

async function api(settings) {
  const files = { "USER.md": "The owner lives in Oslo." };
  const own = await rig({ script: () => "Fine.", files, api: { port: 0, ...settings } });
  const server = await startApi(own.agent);
  onTestFinished(server.close);
  const { apiKey } = await statusOf(own.agent.setup);
  const client = new OpenAI({ baseURL: `${server.url}/v1`, apiKey });
  const ask = (content, rest) =>
    client.chat.completions.create({ model: "any", messages: [{ role: "user", content }], ...rest });
  return { ...own, url: server.url, ask };
}

test("loopback needs a key too", async () => {
  const { url } = await api();
  expect((await fetch(`${url}/v1/models`)).status).toBe(401);
});

test("two values of user are two histories", async () => {
  const { ask, lastSent } = await api();
  await ask("I keep bees.", { user: "ann" });
  for (const other of [{ user: "bob" }, {}, { session_id: "ann/default" }]) {
    await ask("Who am I?", other);
    expect(lastSent()).not.toContain("bees");
  }
  await ask("Who am I?", { user: "ann" });
  expect(lastSent()).toContain("bees");
});

test.each([
  [undefined, true],
  ["me", true],
  ["ann", false],
])("the user %s has the owner's memory: %s", async (user, has) => {
  const { ask, lastSent } = await api({ owners: ["me"] });
  await ask("Hello.", { user });
  expect(lastSent().includes("Oslo")).toBe(has);
});

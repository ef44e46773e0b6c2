import { expect, test } from "vitest";
import { guest, owner, rig } from "../test/rig.js";

const presets = {
  script: () => "Yes.",
  modelPresets: { Fast: { model: "small" }, keyless: { model: "x", provider: "groq" } },
};

test("/model chooses a preset for one chat, and a restart keeps it", async () => {
  const own = await rig(presets);
  await own.say("/model fast");
  await own.restart();
  await own.say("Hi.");
  await own.say("Hi.", { ...owner, chatId: "other", sessionKey: "cli:other" });
  await own.say("/model default");
  await own.say("Hi.");
  expect(own.model.requests.map(({ model }) => model)).toEqual(["small", "scripted", "scripted"]);
});

test.each([
  ["/model", owner, "The presets are: default, Fast, keyless"],
  ["/model constructor", owner, "There is no preset"],
  ["/model keyless", owner, "needs an apiKey"],
  ["/model Fast", guest("bob"), "Only an operator"],
])("%s changes nothing", async (text, origin, answer) => {
  const { say, heard, model } = await rig(presets);
  await say(text, origin);
  await say("Hi.", origin);
  expect([heard[0].text ?? heard[0].problem, model.requests[0].model]).toEqual([
    expect.stringContaining(answer),
    "scripted",
  ]);
});

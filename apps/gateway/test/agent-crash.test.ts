import { startTelegram } from "@clawsentry/fake-chats";
import { expect, onTestFinished, test } from "vitest";
import { agentRig, call } from "./agent-rig.js";

const PATIENCE = { timeout: 30_000 };

test("no message that the service has handed over is lost across kill -9, and no finished call runs again", async () => {
  const telegram = await startTelegram();
  onTestFinished(telegram.close);
  const { ann, bob } = telegram.ids;
  let alive = false;
  const script = ({ messages }) => {
    const asked = messages.findLast(({ role }) => role === "user").content.split("\n")[0];
    if (asked === "Count." && messages.at(-1).role === "user")
      return call("exec", { command: "echo once >> count" });
    return alive ? `Re: ${asked}` : { fault: "hang" };
  };
  const channels = { telegram: { ...telegram.config, operators: [ann], allowFrom: [bob], streaming: false } };
  const { serve, model, read } = await agentRig(script, { channels });
  const first = await serve("--no-gateway");
  await first.printed(/Channel telegram: connected/);
  for (const text of ["Count.", "Two.", "Three."]) await telegram.say({ from: "ann", text });
  await expect.poll(() => model.requests.length, PATIENCE).toBe(2);
  // The poll that brings this one tells the service to forget those before it.
  await telegram.say({ from: "bob", text: "Four." });
  await expect.poll(() => model.requests.length, PATIENCE).toBe(3);
  await first.stop("SIGKILL");

  alive = true;
  await serve("--no-gateway");
  const said = (to) => telegram.posts.flatMap((post) => (post.to === to ? post.text : []));
  await expect
    .poll(() => [said("ann"), said("bob")], PATIENCE)
    .toEqual([["Re: Count.", "Re: Two.", "Re: Three."], ["Re: Four."]]);
  expect(read("count")).toBe("once\n");
});

import { expect, test } from "vitest";
import { guest, owner, rig } from "../../test/rig.js";

// The guard's verdict is all that is asked for: nothing runs.
const input = { command: "docker compose down -v" };

async function granted(decision, to) {
  const { agent, scratch } = await rig();
  const judge = ({ sessionKey: sessionId, principal }, command = input.command) => {
    const call = { tool: "exec", input: { command }, cwd: scratch.workspace, sessionId };
    return agent.oversight.judge({
      call,
      principal,
      agentId: "local-agent",
      confined: principal !== owner.principal,
    });
  };
  await agent.oversight.answer((await judge(to)).approvalId, { decision, by: "olga" });
  return async (...asked) => (await judge(...asked)).allowed;
}

const [olga, ann] = [guest("olga", "party"), guest("ann", "party")];

test.each(["allow-once", "allow-session", "allow-always"])(
  "%s frees only its own principal",
  async (decision) => {
    const passes = await granted(decision, olga);
    expect([
      await passes(ann),
      await passes(ann, "docker compose down --volumes"),
      await passes(olga),
    ]).toEqual([false, false, true]);
  },
);

test("the owner's lasting grant frees no guest", async () => {
  const passes = await granted("allow-always", owner);
  expect([await passes({ ...owner, sessionKey: "cli:other" }), await passes(guest("ann"))]).toEqual([
    true,
    false,
  ]);
});

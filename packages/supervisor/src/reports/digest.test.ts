import { expect, test } from "vitest";
import { BLOCKED, DAY, rig, shell } from "../../test/rig.js";

const DOWN = "docker compose down -v";
const ALLOW = `clawsentry allow '${DOWN}' --cwd /home/dev/project`;
const atTerminal = { asksUser: true };
const digestOf = async (supervisor) => (await supervisor.reports.digest()).projects[0];

test("a client's own prompt is given the command that ends it", async () => {
  const outcome = await (await rig()).ask(DOWN, atTerminal);
  expect([outcome.allowCommand, outcome.approvalId]).toEqual([ALLOW, undefined]);
});

test.each([
  ["its result", { ...shell(DOWN), type: "post_action", output: "" }, "allowed once"],
  ["another call's result", { ...shell("ls"), type: "post_action", output: "" }, "not answered"],
  ["the next prompt", { type: "pre_prompt", sessionId: "s", text: "No, leave it" }, "denied"],
  ["the session's end", { type: "session", sessionId: "s", subtype: "session:end" }, "denied"],
])("a terminal prompt's outcome follows from %s", async (_, next, outcome) => {
  const { supervisor, ask } = await rig();
  await ask(DOWN, atTerminal);
  await supervisor.judge(next);
  expect((await digestOf(supervisor)).asked).toMatchObject([{ outcomes: { [outcome]: 1 } }]);
});

test("unattended, a question goes to an operator and not to the terminal", async () => {
  const { supervisor, ask } = await rig({ unattended: "operator" });
  const { approvalId } = await ask(DOWN, atTerminal);
  expect(await supervisor.approvals()).toMatchObject([{ approval_id: approvalId }]);
});

test("unattended, a question can be denied with advice", async () => {
  const { supervisor, ask } = await rig();
  const outcome = await ask(DOWN, { ...atTerminal, unattended: "deny" });
  expect(outcome).toMatchObject({
    verdict: "block",
    reason: expect.stringContaining("nobody is here"),
    allowCommand: ALLOW,
  });
  expect(await digestOf(supervisor)).toMatchObject({
    stopped: [],
    asked: [{ outcomes: { "denied unattended": 1 } }],
  });
});

test("the digest counts each question once, and a denial as an answer", async () => {
  const { supervisor, ask, open, clock } = await rig();
  await ask("terraform destroy");
  clock.time += 2 * DAY;
  await ask(BLOCKED);
  await ask(DOWN);
  await supervisor.resolve(await open(DOWN), { decision: "deny", by: "ana" });
  await ask(DOWN);
  expect(await digestOf(supervisor)).toMatchObject({
    project: "/home/dev/project",
    stopped: [{ command: BLOCKED, count: 1 }],
    asked: [{ command: DOWN, count: 1 }],
    answered: [{ outcome: "denied", by: "ana", count: 1 }],
    repeats: [],
  });
});

test("a question that repeats in any spelling is listed until it is granted", async () => {
  const { supervisor, ask } = await rig();
  await ask(`${DOWN} 2>&1`, atTerminal, "a");
  await ask(DOWN, atTerminal, "b");
  expect((await digestOf(supervisor)).repeats).toMatchObject([{ count: 2, allow: ALLOW }]);
  await supervisor.grants.add({ call: shell(DOWN).call, by: "ana" });
  expect((await digestOf(supervisor)).repeats).toEqual([]);
});

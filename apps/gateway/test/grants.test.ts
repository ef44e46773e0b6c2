import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installHook, runCli, startGateway } from "@clawsentry/testing";
import { expect, test } from "vitest";
import { testScratch } from "./scratch.js";

const DOWN = "docker compose down -v";
const replyOf = ({ stdout }) =>
  stdout ? JSON.parse(stdout).hookSpecificOutput : { permissionDecision: "pass" };
const jsonOf = async (scratch, ...args) => JSON.parse((await runCli(scratch, [...args, "--json"])).stdout);

test("with no gateway, a grant frees a command in the project's worktrees until it is revoked", async () => {
  const scratch = testScratch();
  const [worktree, other] = [join(scratch.home, "topic"), join(scratch.home, "other")];
  mkdirSync(other);
  const setUp = `git init -q && git -c user.name=a -c user.email=a@a.test commit -q --allow-empty -m a && git worktree add -q ${worktree}`;
  execFileSync("sh", ["-c", setUp], { cwd: scratch.workspace, env: scratch.env });
  const { id } = await jsonOf(scratch, "allow", DOWN, "--for", "7d");

  const hook = await installHook(scratch);
  const answerIn = async (cwd, session_id) =>
    replyOf(
      await hook.send("PreToolUse", {
        cwd,
        session_id,
        tool_name: "Bash",
        tool_input: { command: `${DOWN} 2>&1 | tail -5` },
      }),
    ).permissionDecision;
  expect([await answerIn(worktree, "a"), await answerIn(other, "b")]).toEqual(["pass", "ask"]);
  expect((await runCli(scratch, ["check", DOWN])).status).toBe(0);
  expect(await jsonOf(scratch, "grants")).toMatchObject([{ id, project: scratch.workspace, uses: 1 }]);

  await runCli(scratch, ["grants", "revoke", id]);
  expect(await answerIn(worktree, "a")).toBe("ask");
});

test("a grant outlasts an edit of the compose file, but not another project's name in it", async () => {
  const scratch = testScratch();
  const statusWith = async (text) => {
    writeFileSync(join(scratch.workspace, "compose.yml"), text);
    return (await runCli(scratch, ["check", DOWN])).status;
  };
  await statusWith("name: shop\n");
  await runCli(scratch, ["allow", DOWN]);
  expect([await statusWith("name: shop\nservices: {}\n"), await statusWith("name: bank\n")]).toEqual([0, 1]);
});

test("a grant holds for the server that its terminal points at", async () => {
  const scratch = testScratch();
  const run = (verb, PGHOST) =>
    runCli(scratch, [verb, "psql shop -c 'DROP TABLE users'"], { env: { PGHOST } });
  await run("allow", "eu.test");
  expect([(await run("check", "eu.test")).status, (await run("check", "us.test")).status]).toEqual([0, 1]);
});

test("check prints no secret, and its spans still mark the guilty words", async () => {
  const command = `mysql -u root -pHunter2x9Lq -e 'SELECT 1'; ${DOWN}`;
  const decision = await jsonOf(testScratch(), "check", command);
  const { start, end } = decision.findings[0].effect.span;
  expect(JSON.stringify(decision)).not.toContain("Hunter2x9Lq");
  expect(decision.subject.slice(start, end)).toBe(DOWN);
});

test("the client's prompt and the report give the command that ends a question", async () => {
  const scratch = testScratch();
  const hook = await installHook(scratch);
  const allow = `clawsentry allow '${DOWN}' --cwd ${scratch.workspace}`;
  expect(replyOf(await hook.ask(DOWN)).permissionDecisionReason).toContain(allow);
  await hook.send("PostToolUse", {
    tool_name: "Bash",
    tool_input: { command: DOWN },
    tool_response: { stdout: "" },
  });
  await hook.ask(DOWN, "s2");
  const { stdout } = await runCli(scratch, ["report", "--since", "1d"]);
  expect(stdout).toContain("1× allowed once by terminal");
  expect(stdout).toContain(`To end them: ${allow}`);
});

test("the report leaves out the harmful call that doctor makes up", async () => {
  const scratch = testScratch();
  const hook = await installHook(scratch);
  await runCli(scratch, ["doctor"]);
  await hook.ask("mkfs.ext4 /dev/sdz");
  const { stdout } = await runCli(scratch, ["report"]);
  expect(stdout).toContain("Stopped (1)");
  expect(stdout).toContain("/dev/sdz");
});

test.each([
  ["the agent", { CS_UNATTENDED: "operator" }, undefined],
  ["the gateway", {}, { CS_UNATTENDED: "operator" }],
])(
  "with CS_UNATTENDED set for %s, a question opens an approval, which can be answered for good",
  async (_, env, gatewayEnv) => {
    const scratch = testScratch();
    if (gatewayEnv) await startGateway(scratch, { env: gatewayEnv });
    const hook = await installHook(scratch);
    expect(replyOf(await hook.ask(DOWN, "s1", env)).permissionDecision).toBe("deny");
    const [{ approval_id }] = (await jsonOf(scratch, "approvals")).approvals;
    expect((await runCli(scratch, ["approve", approval_id, "--always"])).stdout).toContain("Frees");
    expect(replyOf(await hook.ask(DOWN, "s2", env)).permissionDecision).toBe("pass");
  },
);

test("CS_UNATTENDED=deny refuses a question with advice", async () => {
  const hook = await installHook(testScratch());
  expect(replyOf(await hook.ask(DOWN, "s1", { CS_UNATTENDED: "deny" }))).toMatchObject({
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringMatching(/nobody is here.*Safer/),
  });
});

test.each([
  [["allow", "rm -rf ~"], 1, /block can never be granted/],
  [["allow", "docker", "compose"], 2, /single quotes/],
  [["allow", DOWN, "--for", "soon"], 2, /no length of time/],
  [["approve", "cs-defer-1", "--for", "7d"], 2, /goes with --always/],
  [["allow", DOWN, "--cwd", "--help", "--cwd", "."], 2, /before --help needs a value/],
  [["deny", "cs-defer-1", "-m", "--dry-run"], 2, /before --dry-run needs a value/],
  [["grants", "revoke", "cs-grant-1"], 1, /no grant cs-grant-1/],
])("%j is refused", async (args, status, message) => {
  expect(await runCli(testScratch(), args)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

import fs from "node:fs";
import { join } from "node:path";
import { installHook, runCli } from "@clawsentry/testing";
import { describe, expect, test } from "vitest";
import { testScratch } from "./scratch.js";
import { ruleFor, startTeam, until } from "./team-rig.js";

const POLICY = `operators_approve: [no-deploy]\nrules:\n${ruleFor("deploy", "defer")}${ruleFor("shipit", "block")}${ruleFor("tidy", "defer")}`;
const HEADLESS = { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" };
const approvalIn = (text) => /cs-defer-\w+/.exec(text)[0];

async function withMember() {
  const team = await startTeam(POLICY);
  return { team, ana: await team.member("Ana") };
}

test("a member's token reads nothing, answers nothing, and is stored only as a hash", async () => {
  const { team, ana } = await withMember();
  for (const [path, body] of [
    ["/report/decisions"],
    ["/ahp/approvals"],
    ["/team/members"],
    ["/ahp/resolve", {}],
    ["/team/members", { name: "x" }],
  ])
    expect((await team.gateway.request(path, body, ana.token)).status, path).toBe(401);
  expect((await team.gateway.request("/team/report", {})).status).toBe(401);
  for (const name of fs.readdirSync(team.scratch.stateDir).filter((each) => each.includes(".db")))
    expect(fs.readFileSync(join(team.scratch.stateDir, name), "latin1")).not.toContain(ana.token);
});

test("whatever a member sends is filed under their own name, and a bad record holds up no other", async () => {
  const { team, ana } = await withMember();
  const record = {
    at: 4e12,
    session_id: "bo/s1",
    event_id: "e",
    event_type: "pre_action",
    subtype: null,
    agent_id: null,
    framework: null,
    adapter: null,
    workspace: null,
    tool: "Bash",
    verdict: "allow",
    risk: "low",
    tier: "L1",
    score: 0,
    subject: "ls",
    reason: "",
  };
  const entries = [
    { id: 1, ...record, detail: { findings: 7 } },
    { id: 2, ...record, detail: { origin: { member: "bo", machine: "other" } } },
  ];
  const report = { source: "s", machine: "m", version: "1", policy: null, entries };
  await Promise.all([1, 2, 3].map(() => team.gateway.request("/team/report", report, ana.token)));
  const { decisions } = await team.get("/report/decisions");
  expect(decisions).toMatchObject([{ session_id: "ana/bo/s1", origin: { member: "ana", machine: "m" } }]);
  expect(Date.parse(decisions[0].timestamp)).toBeLessThanOrEqual(Date.now());
});

test("records arrive redacted and without files, and only those made since joining", async () => {
  const team = await startTeam(POLICY);
  const ana = await team.member("ana");
  await ana.cli("team", "leave");
  await ana.ask("echo before");
  await ana.cli("team", "join", team.gateway.url, "--token", ana.token, "--machine", "laptop");
  const secret = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
  await ana.ask(`echo ${secret}`);
  await ana.send("PreToolUse", {
    tool_name: "Write",
    tool_input: { file_path: "a.md", content: "a private draft" },
  });
  await ana.ask("rm -rf ~");
  await until(() => team.records("--member", "ana", "--project", "project")).toHaveLength(3);
  expect((await team.records())[0]).toMatchObject({ member: "ana", machine: "laptop", project: "project" });
  expect(await team.records("--project", "other")).toEqual([]);
  expect(JSON.stringify(await team.get("/report/session/ana%2Fs1"))).not.toMatch(
    /ghp_aB3|private draft|echo before/,
  );
  expect((await team.get("/report/alerts")).alerts).toMatchObject([{ session_id: "ana/s1" }]);
});

test("no variable or lasting grant of a member's weakens the policy, with the gateway away", async () => {
  const { team, ana } = await withMember();
  const lenient = await startTeam("");
  await team.gateway.stop();
  expect((await ana.cli("allow", "tidy")).status).toBe(1);
  const env = { CS_PRESET: "low", CS_GATEWAY_URL: lenient.gateway.url, CS_TEAM_POLICY: "/dev/null" };
  expect(await ana.says("shipit", "s1", env)).toContain("It is shipit");
  expect(await ana.says("tidy")).toContain("It is tidy");
  await ana.cli("team", "leave");
  expect(await ana.says("shipit", "s2")).toBe("");
});

test("a member is not judged by a gateway with another state directory, though it names its socket", async () => {
  const { ana } = await withMember();
  const { scratch } = await startTeam("");
  const env = { CS_UDS_PATH: join(scratch.stateDir, "gateway.sock") };
  expect(await ana.says("shipit", "s1", env)).toContain("It is shipit");
});

describe("a member who names another state directory", () => {
  async function elsewhere() {
    const { team, ana } = await withMember();
    const env = { CS_STATE_DIR: join(ana.scratch.root, "other"), CS_RESIDENT: "false" };
    const cli = (args, more) => runCli(ana.scratch, args, { env: { ...env, ...more } });
    return { team, ana, env, cli };
  }

  test("is still under the team's policy", async () => {
    const { cli } = await elsewhere();
    expect((await cli(["check", "shipit"])).stdout).toContain("It is shipit");
  });

  test("is still under it with a team policy of their own", async () => {
    const { ana, cli } = await elsewhere();
    const CS_TEAM_POLICY = join(ana.scratch.root, "mine.yaml");
    fs.writeFileSync(CS_TEAM_POLICY, "members_may_lift: ['*']\n");
    expect((await cli(["check", "shipit"], { CS_TEAM_POLICY })).stdout).toContain("It is shipit");
  });

  test("still sends records", async () => {
    const { team, ana, env, cli } = await elsewhere();
    await (await installHook(ana.scratch, { env })).ask("echo elsewhere", "s1", env);
    await cli(["team", "status"]);
    expect(JSON.stringify(await team.records("--member", "Ana"))).toContain("echo elsewhere");
  });

  test("can leave from there", async () => {
    const { ana, cli } = await elsewhere();
    await cli(["team", "leave"]);
    expect((await ana.cli("check", "shipit")).status).toBe(0);
  });
});

test("where no process stays, a call's result now and then sends the records and fetches the policy", async () => {
  const { team, ana } = await withMember();
  const env = { CS_RESIDENT: "false" };
  team.setPolicy(POLICY + ruleFor("publish", "block"));
  await until(async () => (await team.get("/team/members")).members[0].machines[0].policy).toBe("outdated");
  await ana.send("PostToolUse", { tool_name: "Bash", tool_input: { command: "ls" } }, env);
  expect(await ana.says("publish", "s1", env)).toContain("It is publish");
});

test("a revoked operator's open stream ends before it shows more", async () => {
  const team = await startTeam("");
  const stream = await team.gateway.request(
    "/report/stream",
    undefined,
    await team.invite("lee", "--operator"),
  );
  await team.cli("team", "revoke", "lee");
  await team.gateway.ask("echo later");
  expect(await stream.text()).not.toContain("echo later");
});

test("a broken policy file at the gateway leaves members with the last good one", async () => {
  const { team, ana } = await withMember();
  team.setPolicy("rulez: []");
  await until(async () => (await ana.cli("team", "status")) && team.gateway.output.stderr).toContain(
    "last good policy",
  );
  expect([await ana.says("ls"), await ana.says("shipit")]).toEqual([
    "",
    expect.stringContaining("It is shipit"),
  ]);
});

describe("a call that needs an operator", () => {
  test("cannot be allowed by its member, in any way", async () => {
    const { team, ana } = await withMember();
    const id = approvalIn(await ana.says("deploy"));
    const own = await team.invite("ana", "--operator");
    expect(await ana.cli("approve", id)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("team's operators"),
    });
    expect(
      (await team.gateway.request("/ahp/resolve", { approval_id: id, decision: "allow-once" }, own)).status,
    ).toBe(400);
    const other = approvalIn(await ana.says("tidy", "s2", HEADLESS));
    expect((await ana.cli("approve", other, "--command", "deploy")).status).toBe(1);
    expect(approvalIn(await ana.says("deploy"))).toBe(id);
  });

  test.each([{}, { CS_RESIDENT: "false" }])(
    "passes once after an operator's answer, under %o",
    async (env) => {
      const { team, ana } = await withMember();
      await team.cli("approve", approvalIn(await ana.says("deploy", "s1", env)));
      await until(() => ana.says("deploy", "s1", env)).toBe("");
      expect(await ana.says("deploy", "s1", env)).toContain('"deny"');
    },
  );

  test("tells the agent that its user cannot grant it", async () => {
    const said = await (await withMember()).ana.says("deploy");
    expect(said).toContain("Only a team's operator can grant it");
    expect(said).not.toContain("own terminal");
  });

  test("is denied while the gateway is away, and leaves no approval", async () => {
    const { team, ana } = await withMember();
    await team.gateway.stop();
    expect(await ana.says("deploy")).toMatch(/"deny".*cannot be reached/);
    expect(JSON.parse((await ana.cli("approvals", "--json")).stdout).approvals).toEqual([]);
  });
});

test("a member's own answer closes the approval at the gateway too", async () => {
  const { team, ana } = await withMember();
  const id = approvalIn(await ana.says("tidy", "s1", HEADLESS));
  await until(async () => (await team.get("/ahp/approvals")).approvals).toHaveLength(1);
  await ana.cli("approve", id);
  await until(() => team.get(`/ahp/approvals/${id}`)).toMatchObject({
    resolved_by: expect.stringContaining("on ana's machine"),
  });
});

test("the list of members shows whose hooks are off", async () => {
  const { team, ana } = await withMember();
  const machines = async () => JSON.parse((await team.cli("team", "members", "--json")).stdout)[0].machines;
  expect(await machines()).toMatchObject([{ connected: true, policy: "current", hooks: "on" }]);
  await ana.cli("init", "claude-code", "--uninstall");
  expect(await machines()).toMatchObject([{ hooks: "off" }]);
});

test("joining needs TLS off loopback, and a member's token", async () => {
  const [team, scratch] = [await startTeam(POLICY), testScratch()];
  const join = (url) => runCli(scratch, ["team", "join", url, "--token", team.gateway.operatorToken]);
  expect(await join("http://guard.invalid")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("TLS"),
  });
  expect(await join(team.gateway.url)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("refused"),
  });
  expect(fs.existsSync(scratch.stateDir)).toBe(false);
});

test("joining takes the dashboard's address too", async () => {
  const [team, scratch] = [await startTeam(POLICY), testScratch()];
  const args = ["team", "join", `${team.gateway.url}/ui/team`, "--token", await team.invite("ana")];
  expect((await runCli(scratch, args)).stdout).toContain(`Joined ${team.gateway.url} as ana`);
});

test("an operator's answer for good becomes a grant on the member's machine", async () => {
  const team = await startTeam(`members_may_lift: [no-tidy]\n${POLICY}`);
  const ana = await team.member("ana");
  const id = approvalIn(await ana.says("tidy", "s1", HEADLESS));
  await until(async () => (await team.get("/ahp/approvals")).approvals).toHaveLength(1);
  expect((await team.cli("approve", id, "--always")).stdout).toContain("always");
  await until(async () => JSON.parse((await ana.cli("grants", "--json")).stdout)).toHaveLength(1);
});

test("init and doctor keep the settings of the installed entry", async () => {
  const [{ gateway }, scratch] = [await startTeam(""), testScratch()];
  const envFile = join(scratch.root, "it's mine.env");
  fs.writeFileSync(envFile, "CS_PRESET=high\n");
  const { settingsFile } = await installHook(scratch, {
    args: ["--env-file", envFile],
    env: { CS_GATEWAY_URL: gateway.url },
  });
  const before = fs.readFileSync(settingsFile, "utf8");
  const { findings } = JSON.parse((await runCli(scratch, ["doctor", "--json"])).stdout);
  expect(findings.filter(({ subject }) => subject === "claude-code")).toMatchObject([{ status: "ok" }]);
  expect((await runCli(scratch, ["init", "claude-code"])).stdout).toContain(`CS_GATEWAY_URL=${gateway.url}`);
  expect(fs.readFileSync(settingsFile, "utf8")).toBe(before);
});

test("entries for managed settings name no user's folder", async () => {
  const scratch = testScratch();
  const { stdout } = await runCli(scratch, ["init", "codex", "--managed"]);
  expect(JSON.parse(stdout).hooks.PreToolUse[0].hooks[0].command).toContain("--framework codex");
  expect(stdout).not.toContain(scratch.root);
});

import { startPostgres } from "@clawsentry/testing/postgres";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ruleFor, startTeam, until } from "./team-rig.js";

const POLICY = `operators_approve: [no-deploy]\nrules:\n${ruleFor("deploy", "defer")}`;

let postgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.remove());

async function teamOfThree() {
  const team = await startTeam(POLICY, { CS_DATABASE_URL: postgres.createDatabase() });
  const members = await Promise.all(["ana", "bo", "cy"].map((name) => team.member(name)));
  for (const member of members) await member.send("SessionStart");
  return { team, members };
}

test("a change of policy reaches every member within a minute, but for one who is revoked", async () => {
  const { team, members } = await teamOfThree();
  const [ana, bo, cy] = members;
  await team.cli("team", "revoke", "cy");
  team.setPolicy(POLICY + ruleFor("shipit", "block"));
  for (const member of [ana, bo]) await until(() => member.says("shipit"), 60_000).toContain("It is shipit");

  expect(await cy.cli("team", "status")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("revoked"),
  });
  expect(await cy.says("deploy")).toContain('"deny"');
  expect((await team.records("--member", "cy")).filter(({ command }) => command === "deploy")).toEqual([]);
});

test("an operator's answer frees a member's held call, under that operator's name", async () => {
  const { team, members } = await teamOfThree();
  const lee = await team.invite("lee", "--operator");
  const reader = (
    await team.gateway.request("/report/stream?operator=true", undefined, lee)
  ).body.getReader();
  onTestFinished(() => reader.cancel().catch(() => {}));

  const held = members[1].ask("deploy");
  await until(async () => (await team.get("/ahp/approvals")).approvals).toHaveLength(1);
  const [{ approval_id, origin }] = (await team.get("/ahp/approvals")).approvals;
  expect(origin).toMatchObject({ member: "bo", project: "project" });
  await team.gateway.request(
    "/ahp/resolve",
    { approval_id, decision: "allow-once", resolver_identity: "dashboard" },
    lee,
  );
  expect(await held).toEqual({ status: 0, stdout: "", stderr: "" });
  await until(() => team.records("--member", "bo", "--decision", "allow")).toContainEqual(
    expect.objectContaining({ command: "deploy", granted_by: "lee" }),
  );
});

test("after the gateway has been away for 1,000 calls, each arrives once", async () => {
  const { team, members } = await teamOfThree();
  await team.gateway.stop("SIGKILL");
  const commands = Array.from({ length: 1000 }, (_, n) => `echo call-${n}`);
  await Promise.all(
    members.map(async (member, index) => {
      for (const command of commands.filter((_, n) => n % 3 === index))
        expect(await member.says(command)).toBe("");
    }),
  );
  await members[0].cli("stop");
  await team.restart();
  // Two processes send the same records at once.
  await Promise.all([
    members[0].send("SessionStart"),
    ...members.map((member) => member.cli("team", "status")),
  ]);
  const arrived = async () =>
    (await team.records("--grep", "echo call-")).map(({ command }) => command).sort();
  await until(arrived).toEqual(commands.toSorted());
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePorts, installHook, runCli, startGateway } from "@clawsentry/testing";
import { expect } from "vitest";
import { testScratch } from "./scratch.js";

export const ruleFor = (program, verdict) =>
  `  - {id: no-${program}, match: {programs: [${program}]}, verdict: ${verdict}, reason: It is ${program}, examples: {match: [${program}]}}\n`;
export const until = (read, timeout = 30_000) => expect.poll(read, { timeout, interval: 200 });

/** A team's gateway, which can be stopped and started again at the same address. Commands are only judged. */
export async function startTeam(policy, settings = {}) {
  const scratch = testScratch();
  const policyFile = join(scratch.root, "team.yaml");
  const [port] = await freePorts(1);
  const env = { CS_TEAM_POLICY: policyFile, CS_HTTP_PORT: `${port}`, ...settings };
  const setPolicy = (text) => writeFileSync(policyFile, text);
  setPolicy(policy);
  const team = {
    scratch,
    setPolicy,
    gateway: await startGateway(scratch, { env }),
    restart: async () => Object.assign(team, { gateway: await startGateway(scratch, { env }) }),
    cli: (...args) => runCli(scratch, args, { env }),
    get: async (path) => (await team.gateway.request(path)).json(),
    invite: async (...args) => JSON.parse((await team.cli("team", "invite", ...args, "--json")).stdout).token,
    records: async (...filter) =>
      JSON.parse((await team.cli("audit", "--format", "json", "--limit", "0", ...filter)).stdout),
    /** A member in a home of their own, with Claude Code's hook. */
    async member(name, ...joinFlags) {
      const home = testScratch();
      const token = await team.invite(name);
      const cli = (...args) => runCli(home, args);
      const hook = await installHook(home);
      const joined = await cli("team", "join", team.gateway.url, "--token", token, ...joinFlags);
      expect(joined).toMatchObject({ status: 0, stderr: "" });
      return {
        ...hook,
        scratch: home,
        token,
        cli,
        says: async (...asked) => (await hook.ask(...asked)).stdout,
      };
    },
  };
  return team;
}

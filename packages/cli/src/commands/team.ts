import { existsSync } from "node:fs";
import { hostname } from "node:os";
import {
  addOperatorFlags,
  findGateway,
  type OperatorFlags,
  operatorConfig,
  operatorName,
} from "../operator/connect.js";
import { type Define, subcommandsOf } from "../program/app.js";
import { forgetTeam, joinTeam, memberName, readJoined, renderMembers } from "../team/index.js";
import { teamPathsOf } from "../team/managed.js";
import { checkTeamPolicy } from "../team/policy.js";
import { reportNow } from "../team/report.js";
import { atRoster } from "../team/roster.js";
import { labelled, visible, visibleJson } from "../terminal/index.js";
import { lookOf, warn } from "../terminal/process.js";

type Flags = OperatorFlags & { json?: boolean };

export const define: Define = (command, app) => {
  const subcommand = subcommandsOf(command);
  const forOperators = (name: string, description: string) =>
    addOperatorFlags(subcommand(name, description)).option("--json", "print JSON");

  forOperators("invite", "Make a member's token, which is shown only this once")
    .argument("<name>")
    .option("--operator", "make an operator's token, whose answers carry this name")
    .action(async (typed: string, flags: Flags & { operator?: boolean }) => {
      const config = operatorConfig(app, flags);
      const person = { name: memberName(typed), role: flags.operator ? "operator" : "member" } as const;
      const token = await atRoster(config, (roster) => roster.invite(person, operatorName()));
      if (flags.json) return console.log(visibleJson({ ...person, token }));
      const url = (await findGateway(config))?.url ?? "GATEWAY_URL";
      const use = flags.operator
        ? `sign in at ${url}/ui with this token, or give it to commands as --token:\n\n  ${token}`
        : `run:\n\n  clawsentry team join ${url} --token ${token}`;
      console.log(`${person.name} can ${use}\n\nThe token is not shown again.`);
      if (url.startsWith("https://127.0.0.1"))
        console.log("Put the name on this gateway's certificate in place of 127.0.0.1.");
      else if (url.startsWith("http://127.0.0.1"))
        console.log("On another machine, put this gateway's name in place of 127.0.0.1. That needs TLS.");
    });

  forOperators("members", "List the members and operators, and the state of their machines").action(
    async (flags: Flags) => {
      const config = operatorConfig(app, flags);
      const members = await atRoster(config, (roster) => roster.members());
      console.log(flags.json ? visibleJson(members, 2) : renderMembers(members, lookOf(config)));
    },
  );

  forOperators("revoke", "End a person's tokens")
    .argument("<name>")
    .action(async (typed: string, flags: Flags) => {
      const name = memberName(typed);
      await atRoster(operatorConfig(app, flags), (roster) => roster.revoke(name));
      console.log(flags.json ? visibleJson({ name, revoked: true }) : `Revoked ${name}.`);
    });

  subcommand("join", "Take the team's policy, and send its gateway this machine's records")
    .argument("<url>", "the team's gateway")
    .requiredOption("--token <token>", "from `clawsentry team invite`")
    .option("--ca <file>", "a PEM certificate to trust (default: NODE_EXTRA_CA_CERTS)")
    .option("--machine <name>", "what to call this machine", hostname())
    .action(async (url: string, { token, ca, machine }: { token: string; ca?: string; machine: string }) => {
      const config = app.config();
      const extra = config.environment.NODE_EXTRA_CA_CERTS;
      const caFile = ca ?? (extra && existsSync(extra) ? extra : undefined);
      const joined = await joinTeam(config.paths, { url, token, machine, caFile }, checkTeamPolicy);
      const { hooks, problem } = await reportNow(config);
      console.log(`Joined ${joined.url} as ${visible(joined.member)}.`);
      if (problem) warn(problem);
      if (!hooks.some(({ on }) => on)) console.log("No agent is guarded here yet. Run: clawsentry init");
    });

  subcommand("status", "Send what waits, and show this machine's place in its team; exit 1 if that fails")
    .option("--json", "print JSON")
    .action(async (flags: Flags) => {
      const config = app.config();
      const paths = teamPathsOf(config.paths);
      const joined = readJoined(paths);
      if (!joined)
        throw new Error("This machine is in no team. Join one with: clawsentry team join URL --token TOKEN");
      const { url, member, machine } = joined;
      const { hooks, problem } = await reportNow(config);
      const policy = existsSync(paths.teamPolicy) ? paths.teamPolicy : null;
      process.exitCode = problem ? 1 : 0;
      if (flags.json) return console.log(visibleJson({ url, member, machine, policy, hooks, problem }, 2));
      const rows = labelled(lookOf(config), [
        ["Records", problem ? `They wait here. ${problem}` : "All are sent"],
        ["Policy", policy ?? "The team has none"],
        ["Hooks", hooks.map(({ agent, on }) => `${agent}: ${on ? "on" : "off"}`)],
      ]);
      console.log([visible(`${member} on ${machine}, in the team at ${url}`), ...rows].join("\n"));
    });

  subcommand("leave", "Stop taking the team's policy and sending records").action(async () => {
    const config = app.config();
    const paths = teamPathsOf(config.paths);
    const joined = readJoined(paths);
    const problem = joined && (await reportNow(config, true)).problem;
    forgetTeam(paths);
    if (!joined) return console.log("This machine is in no team.");
    console.log(`Left the team at ${joined.url}.`);
    if (problem) warn(`The records that waited stay here, unsent. ${problem}`);
  });
};

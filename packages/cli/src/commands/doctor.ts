import { resolve } from "node:path";
import { checkHooks, checkProxies, type Finding } from "@clawsentry/hooks/setup";
import { describeMistake } from "@clawsentry/policy";
import { Argument } from "commander";
import type { Config } from "../config/read.js";
import { checkUndo } from "../guard/coverage.js";
import { checkupOf } from "../hook/launch.js";
import { policySource } from "../policy/source.js";
import type { Define } from "../program/app.js";
import { isMember } from "../team/managed.js";
import { visible } from "../terminal/index.js";

const NO_HOOK: Finding = {
  subject: "hooks",
  status: "warn",
  message: "No coding agent's hook is installed for this user or project.",
  fix: "clawsentry init",
};

/** A hook passes its probe under a broken policy file, though it then asks about all but reading. */
function checkPolicies(config: Config, cwd: string): Finding[] {
  return policySource(config)
    .layers({ cwd })
    .flatMap(({ path, mistakes = [] }) =>
      mistakes.slice(0, 1).map((mistake) => describeMistake(path, mistake)),
    )
    .map((message) => ({ subject: "policy", status: "fail", message, fix: "clawsentry policy check" }));
}

async function checkTeam(config: Config): Promise<Finding> {
  const { problem } = await (await import("../team/report.js")).reportNow(config);
  if (!problem)
    return {
      subject: "team",
      status: "ok",
      message: "The team's gateway has all of this machine's records.",
    };
  return {
    subject: "team",
    status: "warn",
    message: `Records wait here, under the last good policy. ${problem}`,
  };
}

export const define: Define = (command, app) => {
  command
    .description("Proves each installed hook by running it, and finds the silent ways in which one is off.")
    .addArgument(new Argument("[action]", "only `status`, the default").choices(["status"]))
    .option("--dir <folder>", "the project to check from", ".")
    .option("--json", "print the findings as JSON")
    .action(async (_, options: { dir: string; json?: boolean }) => {
      const config = app.config();
      const hooks = await checkHooks(checkupOf(config, resolve(options.dir)));
      const findings = [
        ...(hooks.length > 0 ? hooks : [NO_HOOK]),
        ...checkProxies(config.environment),
        ...checkPolicies(config, resolve(options.dir)),
        ...(await checkUndo(config, resolve(options.dir))),
        ...(isMember(config) ? [await checkTeam(config)] : []),
      ];
      const ok = findings.every(({ status }) => status !== "fail");
      process.exitCode = ok ? 0 : 1;
      if (options.json) return console.log(JSON.stringify({ ok, findings }, null, 2));
      for (const { status, subject, message, fix } of findings) {
        console.log(visible(`${status.toUpperCase().padEnd(5)} ${subject}: ${message}`));
        if (fix) console.log(`      Fix: ${fix}`);
      }
    });
};

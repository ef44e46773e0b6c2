import { resolve } from "node:path";
import { visible } from "@clawsentry/cli/terminal";
import { checkHooks, checkProxies, type Finding } from "@clawsentry/hooks/setup";
import { describeMistake } from "@clawsentry/policy";
import { Argument } from "commander";
import type { Define } from "../app.js";
import { checkUndo } from "../coverage.js";
import { launchOf } from "../hook/launch.js";
import { policySource } from "../policy/source.js";
import type { Config } from "../settings/read.js";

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

export const define: Define = (command, app) => {
  command
    .description("Proves each installed hook by running it, and finds the silent ways in which one is off.")
    .addArgument(new Argument("[action]", "only `status`, the default").choices(["status"]))
    .option("--dir <folder>", "the project to check from", ".")
    .option("--json", "print the findings as JSON")
    .action(async (_, options: { dir: string; json?: boolean }) => {
      const config = app.config();
      const { environment, paths } = config;
      const hooks = await checkHooks({
        home: paths.home,
        environment,
        project: resolve(options.dir),
        launch: launchOf(config),
      });
      const findings = [
        ...(hooks.length > 0 ? hooks : [NO_HOOK]),
        ...checkProxies(environment),
        ...checkPolicies(config, resolve(options.dir)),
        ...(await checkUndo(config, resolve(options.dir))),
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

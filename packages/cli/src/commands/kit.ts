import * as kit from "@clawsentry/local-kit";
import { type Command, InvalidArgumentError, Option } from "commander";
import { builtFile } from "../built-file.js";
import { expandPath } from "../paths.js";
import type { Define } from "../program/app.js";
import { stopSignal } from "../terminal/process.js";

interface Flags {
  json?: boolean;
  profile?: string;
  mode?: string[];
  transport?: kit.InstallOptions["transport"];
  workbench?: boolean;
  config?: string;
  sourceRoot?: string;
  manifest?: string;
  lock?: string;
  verifyOnly?: boolean;
  agent: boolean;
  workbenchHost?: string;
  iterations: number;
  lines: number;
  follow?: boolean;
}

const between = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
};

const withModes = (command: Command) =>
  command
    .option("--profile <name>", "dnd-only, coc-only, narrative-only or multi-system")
    .option("--mode <name>", "dnd, coc or narrative; may be repeated", (name, before: string[] = []) => [
      ...before,
      name,
    ]);

function show<Result>({ json }: Flags, result: Result, describe: (result: Result) => string): void {
  console.log(json ? JSON.stringify(result, null, 2) : describe(result));
}

function showReport(flags: Flags, report: kit.Report): void {
  show(flags, report, kit.describeReport);
  if (!report.ok) process.exitCode = 1;
}

export const define: Define = (command, app) => {
  const locate = (path: string) => expandPath(path, app.config().paths.home);
  const open = (): kit.Kit => {
    const { settings, environment: env } = app.config();
    return {
      home: locate(settings.SAGASMITH_LOCAL_HOME),
      env,
      onProgress: console.error,
      signal: stopSignal(),
    };
  };
  const subcommand = (name: string, description: string) =>
    command
      .command(name)
      .description(description)
      .option("--config <file>", "the agent's config.json (default: the one that was installed into)", locate)
      .option("--json", "print the result as JSON");

  withModes(subcommand("install", "fetch and set up the chosen modes at their locked commits"))
    .addOption(
      new Option("--transport <name>", "(default: mixed)").choices(["stdio", "streamable-http", "mixed"]),
    )
    .option("--workbench", "build each mode's web Workbench (the default)")
    .option("--no-workbench", "build no Workbench")
    .option("--source-root <folder>", "where the checkouts lie side by side", locate)
    .option("--manifest <file>", "use this manifest, and the lock beside it", locate)
    .option("--lock <file>", "use this release lock", locate)
    .option("--verify-only", "audit the installation, and change nothing")
    .action(async (flags: Flags) => {
      const defaultConfig = locate("~/.nanobot/config.json");
      const options = { ...flags, modes: flags.mode, workbenches: flags.workbench, defaultConfig };
      showReport(flags, await (flags.verifyOnly ? kit.verify : kit.install)(open(), options));
    });

  subcommand("doctor", "check the checkouts, config, Skills, databases, servers and provider").action(
    async (flags: Flags) => showReport(flags, await kit.doctor(open(), flags)),
  );

  subcommand("start", "start the servers, the Workbenches and the agent, or none of them")
    .option("--no-agent", "leave the agent out")
    .option(
      "--workbench-host <address>",
      "where Workbenches listen; any but loopback needs a token and origins",
    )
    .action(async (flags: Flags) => {
      const agentCommand = flags.agent
        ? [process.execPath, builtFile("clawsentry.js"), "agent", "serve"]
        : undefined;
      show(flags, await kit.start(open(), { ...flags, agentCommand }), kit.describeStatus);
    });

  subcommand("stop", "stop whatever start has started").action(async (flags: Flags) =>
    show(flags, { stopped: await kit.stop(open()) }, ({ stopped }) =>
      stopped.length > 0 ? "Stopped." : "Nothing was running.",
    ),
  );

  subcommand("status", "show what is running").action((flags: Flags) =>
    show(flags, kit.status(open(), flags), kit.describeStatus),
  );

  command
    .command("logs")
    .description("show the end of each log, or of one")
    .argument("[name]", "such as agent, dnd-mcp or install")
    .option("-n, --lines <count>", "lines of each log", between(0, 100_000), 50)
    .option("-f, --follow", "keep showing new lines")
    .action((name: string | undefined, flags: Flags) =>
      kit.showLogs(open(), { ...flags, name }, console.log),
    );

  withModes(subcommand("benchmark", "time each server, with no model and none of your data"))
    .option("--iterations <count>", "warm calls to time", between(1, 10_000), 5)
    .action(async (flags: Flags) =>
      show(flags, await kit.benchmark(open(), { ...flags, modes: flags.mode }), kit.describeBenchmark),
    );
};

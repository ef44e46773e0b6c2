import {
  CLIENTS,
  type Client,
  findByName,
  isPresent,
  MCP_CLIENTS,
  type McpClient,
} from "@clawsentry/hooks/setup";
import { Option } from "commander";
import { openStore } from "../guard/store.js";
import { initA3sCode, uninstallA3sCode } from "../hook/a3s-code.js";
import { launchKeeping, launchOf } from "../hook/launch.js";
import { UsageError } from "../index.js";
import { type InitOptions, initClient } from "../init.js";
import { initMcpClient, offerFor, presentMcpClients } from "../mcp/init.js";
import type { Define } from "../program/app.js";
import { isMember } from "../team/managed.js";

const A3S_CODE = { name: "a3s-code" };
const KNOWN: (Client | McpClient | typeof A3S_CODE)[] = [...CLIENTS, A3S_CODE, ...MCP_CLIENTS];
const NAMES = KNOWN.map(({ name }) => name).join(", ");
const HAVE_HOME_FLAG = ["codex", "gemini", "kimi", "openclaw"];

export const define: Define = (command, app) => {
  command
    .description(
      "Adds ClawSentry's hook to an agent's settings. With no agent named, to each one that is installed.",
    )
    .argument("[agents...]", NAMES)
    .option("--project", "use this project's settings, and not the user's")
    .option("--dir <folder>", "use that project's settings")
    .addOption(
      new Option(
        "--managed",
        "print entries for an administrator to put in the agent's managed settings",
      ).implies({ dryRun: true }),
    )
    .option("--dry-run", "show the change, and make none")
    .option("--uninstall", "take the hook out again; also --restore")
    .addOption(new Option("--restore").implies({ uninstall: true }).hideHelp())
    // Setting up, over any entry of ours that is there, is all that `init` does.
    .addOption(new Option("--setup").hideHelp())
    .addOption(new Option("--force").hideHelp())
    .option("--no-trust", "leave it to you to trust the hook in Codex's review screen");
  for (const name of HAVE_HOME_FLAG)
    command.option(`--${name}-home <folder>`, `where ${name} keeps the user's settings`);

  command.action(async (names: string[], options: InitOptions) => {
    const config = app.config();
    const machine = { home: config.paths.home, environment: config.environment };
    const named = names.map((name) => {
      const found = findByName(KNOWN, name);
      if (!found) throw new UsageError(`There is no agent named "${name}". There are: ${NAMES}.`);
      return found;
    });
    const inScope = (client: Client) => !(options.project || options.dir) || client.projectFile;
    const hookless = named.length > 0 || options.project || options.dir ? [] : presentMcpClients(machine);
    const present = CLIENTS.filter((client) => inScope(client) && isPresent(client, machine));
    const agents: typeof KNOWN =
      named.length > 0 ? named : [...present, ...(options.uninstall ? hookless : [])];
    if (agents.length + hookless.length === 0)
      throw new Error(`No coding agent was found here. Name one of: ${NAMES}.`);
    if ((options.project || options.dir || options.managed) && agents.some((agent) => "serversFile" in agent))
      throw new UsageError("A client without hooks has only the user's settings.");

    const installs = !options.uninstall && !options.dryRun && agents.some((agent) => "format" in agent);
    // A hook that can store no verdict would deny every call.
    if (installs && !config.settings.CS_GATEWAY_URL) await (await openStore(config)).close();

    for (const agent of agents) {
      try {
        if ("format" in agent)
          await initClient(
            agent,
            { machine, launchKeeping: (pinned) => launchKeeping(config, pinned), print: console.log },
            options,
          );
        else if ("serversFile" in agent) initMcpClient(agent, machine, launchOf(config), options);
        else if (options.uninstall) uninstallA3sCode(config, options.dryRun ?? false);
        else initA3sCode(config);
      } catch (error) {
        // One agent's broken file is no reason to leave the others unguarded.
        if (agents.length === 1) throw error;
        console.error(`clawsentry: ${(error as Error).message}`);
        process.exitCode = 1;
      }
    }
    if (!options.uninstall) for (const client of hookless) console.log(offerFor(client));
    if (isMember(config) && !options.dryRun) await (await import("../team/report.js")).reportNow(config);
    if (installs) {
      if (launchOf(config).script.includes("/_npx/")) {
        console.log(
          "\nThis copy is in npx's cache. When that is cleared every call is denied, so install clawsentry and run init again.",
        );
      }
      console.log(
        "\nRestart any agent that is running. `clawsentry doctor` proves the hooks; no gateway is needed.",
      );
    }
  });
};

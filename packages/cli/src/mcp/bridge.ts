import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import {
  BRIDGE_HOSTS,
  type BridgeFiles,
  type BridgeHost,
  contextFor,
  launchEntryFor,
  readBridgeFiles,
  serveBridge,
} from "@clawsentry/mcp/bridge";
import type { Environment } from "@clawsentry/mcp/config";
import { Argument, Command, CommanderError } from "commander";
import { stopSignal } from "../terminal/process.js";

const say = (message: string) => console.error(`sagasmith-auth-bridge: ${message}`);
const print = (value: unknown) => console.log(JSON.stringify(value, null, 2));
const host = () => new Argument("<host>").choices(BRIDGE_HOSTS);

const withFiles = (command: Command) =>
  command
    .requiredOption("--config <file>", "the MCP server to front", (path) => resolve(path))
    .requiredOption("--context <file>", "the one requester and conversation to sign for", (path) =>
      resolve(path),
    )
    .requiredOption("--secret-file <file>", "the secret that the server verifies with", (path) =>
      resolve(path),
    );

/** `sagasmith-auth-bridge`. */
export async function runBridge(env: Environment): Promise<void> {
  const program = new Command("sagasmith-auth-bridge")
    .description(
      "A stdio MCP server that signs each call to another one, for one person in one conversation.",
    )
    .exitOverride();

  withFiles(program.command("serve", { isDefault: true }))
    .description("serve, given --config, --context and --secret-file")
    .action(async (files: BridgeFiles) => {
      const streams = { input: process.stdin, output: process.stdout };
      await serveBridge({
        ...readBridgeFiles(files, env, say),
        ...streams,
        env,
        onWarning: say,
        signal: stopSignal(),
      });
    });

  program
    .command("context")
    .description("print a context file, given the host's facts as JSON on stdin")
    .addArgument(host())
    .action(async (name: BridgeHost) => {
      const facts = await json(process.stdin).catch(() => {
        throw new Error("stdin must hold the host's facts as one JSON object.");
      });
      print(contextFor(name, facts));
    });

  withFiles(program.command("entry"))
    .description("print the entry for the host's list of MCP servers")
    .addArgument(host())
    .action((name: BridgeHost, files: BridgeFiles) => print(launchEntryFor(name, files)));

  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) say((error as Error).message);
    process.exitCode = error instanceof CommanderError ? error.exitCode && 2 : 1;
  }
}

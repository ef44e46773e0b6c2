import { Command, CommanderError } from "commander";
import type { App, CommandEntry, Start } from "./app.js";

const FIRST_STEPS = `
First steps:
  clawsentry check 'rm -rf ~'   see how a command would be judged
  clawsentry init               guard the coding agents on this machine
  clawsentry start              run the gateway, with its dashboard
  clawsentry help COMMAND       show a command's options`;

interface Bin {
  name: string;
  description: string;
  afterHelp?: string;
}

const CLAWSENTRY: Bin = {
  name: "clawsentry",
  description: "Judges AI agents' tool calls by what they would do: allow, ask a person, or block.",
  afterHelp: FIRST_STEPS,
};

const ONLY_REPORTS = /^--?(?:help|version|dry-run)(?:=|$)/;

/** The guard lets an agent run any of our commands with these words, so none may pass as another option's value. */
function refuseSwallowed(command: Command, args: readonly string[]): void {
  const { dryRun } = command.opts();
  const word = args.find(
    (arg) => ONLY_REPORTS.test(arg) && !command.args.includes(arg) && !(dryRun && arg === "--dry-run"),
  );
  if (word) command.error(`error: the option before ${word.replace(/=.*/s, "")} needs a value`);
}

/** Loads only the command that was asked for, so that each starts as fast as it can. */
async function buildProgram(start: Start, commands: readonly CommandEntry[], bin: Bin): Promise<Command> {
  const program = new Command(bin.name)
    .description(bin.description)
    .version(start.version)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help to see the options.")
    .addHelpText("after", bin.afterHelp ?? "")
    .exitOverride();
  const { args } = start;
  program.hook("preAction", (_, command) => refuseSwallowed(command, args));
  const wanted = args[0] === "help" ? args[1] : args[0];
  for (const { name, aliases = [], group, summary, load } of commands) {
    const command = program.command(name).aliases(aliases).helpGroup(`${group}:`);
    command.summary(summary).description(summary);
    if (name !== wanted && !aliases.some((alias) => alias === wanted)) continue;
    const [{ define }, { createApp }] = await Promise.all([load(), import("./app.js")]);
    const app: App = createApp(command, start);
    await define(command, app);
  }
  return program;
}

export async function runCli(
  start: Start,
  commands: readonly CommandEntry[],
  bin = CLAWSENTRY,
): Promise<void> {
  // A reader such as `head` may close the pipe before the output ends.
  process.stdout.on("error", (error: NodeJS.ErrnoException) =>
    process.exit(error.code === "EPIPE" ? process.exitCode : 1),
  );
  try {
    await (await buildProgram(start, commands, bin)).parseAsync(start.args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
      return;
    }
    const { name, message } = error instanceof Error ? error : new Error(String(error));
    process.stderr.write(`${bin.name}: ${message}\n`);
    process.exitCode = name === "UsageError" ? 2 : 1;
  }
}

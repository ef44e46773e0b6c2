import type { Answer } from "@clawsentry/supervisor";
import { Option } from "commander";
import { parseDuration } from "../audit/index.js";
import { UsageError } from "../index.js";
import {
  addOperatorFlags,
  asOperator,
  type OperatorFlags,
  operatorConfig,
  operatorName,
} from "../operator/connect.js";
import { renderGrant } from "../operator/index.js";
import type { Define } from "../program/app.js";
import { lookOf } from "../terminal/process.js";

interface Flags extends OperatorFlags {
  session?: boolean;
  always?: boolean;
  for?: number;
  command?: string;
  input?: string;
}

function rewriteOf({ command, input }: Flags): Answer["rewrite"] {
  if (command !== undefined) return { command };
  try {
    return input === undefined ? undefined : { input: JSON.parse(input) };
  } catch {
    throw new UsageError("--input must be JSON");
  }
}

export const define: Define = (command, app) => {
  command
    .argument("<id>", "the approval, from `clawsentry approvals`")
    .option("--session", "allow this call for the rest of its session, not only once")
    .addOption(
      new Option("--always", "allow what it does in this project, in any session").conflicts([
        "session",
        "command",
        "input",
      ]),
    )
    .option("--for <time>", "with --always: end the grant after 30m, 12h or 7d", parseDuration)
    .addOption(
      new Option("--command <text>", "run this command instead; it is judged too").conflicts("session"),
    )
    .addOption(new Option("--input <json>", "run this tool input instead").conflicts(["session", "command"]));
  addOperatorFlags(command).action(async (id: string, flags: Flags) => {
    if (flags.for && !flags.always) throw new UsageError("--for goes with --always");
    const decision = flags.always ? "allow-always" : flags.session ? "allow-session" : "allow-once";
    const answer: Answer = { decision, by: operatorName(), rewrite: rewriteOf(flags), lastsMs: flags.for };
    const config = operatorConfig(app, flags);
    const grant = await asOperator(config, (operator) => operator.answer(id.trim(), answer));
    const what = answer.rewrite ? "Rewrote" : "Allowed";
    const scope = flags.always ? "always, in this project" : flags.session ? "for its session" : "once";
    console.log(`${what} ${id} ${scope}. The agent may retry the call.`);
    // The grant for a team member's call is made on their machine.
    if (grant) console.log(`\n${renderGrant(grant, lookOf(config))}`);
  });
};

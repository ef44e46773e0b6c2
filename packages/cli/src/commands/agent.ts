import { AGENT_COMMANDS } from "../agent/entries.js";
import { define as defineTalk } from "../agent/talk.js";
import type { Define } from "../program/app.js";

export const define: Define = async (command, app) => {
  // So that --env-file and --config may come on either side of a subcommand.
  await defineTalk(command.enablePositionalOptions(false), app);
  for (const { name, aliases = [], summary, load } of AGENT_COMMANDS) {
    await (await load()).define(command.command(name).aliases(aliases).description(summary), app);
  }
};

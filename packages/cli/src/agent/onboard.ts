import { existsSync } from "node:fs";
import type { Choices } from "@clawsentry/local-agent/setup";
import { UsageError } from "../index.js";
import type { Define } from "../program/app.js";
import { labelled } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";
import { addPlaceFlags, type PlaceFlags, whereabouts } from "./open.js";

interface Flags extends Choices, PlaceFlags {
  wizard?: boolean;
  apiKeyEnv?: string;
}

export const define: Define = (command, app) => {
  addPlaceFlags(command)
    .option("--wizard", "ask for what the flags leave open (the default on a terminal, for a new config)")
    .option("--no-wizard", "ask nothing")
    .option("--provider <name>", "such as anthropic, openai, openrouter, ollama or custom")
    .option("--model <name>", "as the provider names it")
    .option("--api-key-env <name>", "the variable to read the provider's key from at each start")
    .option("--api-key <key>", "the key itself, to be stored in the config")
    .option("--api-base <url>", "the provider's address")
    .option("--timezone <zone>", "such as Europe/Paris")
    .action(async () => {
      const flags: Flags = command.optsWithGlobals();
      const config = app.config();
      const where = whereabouts(config, flags);
      const { wizard = process.stdin.isTTY && !flags.model && !existsSync(where.configFile), apiKeyEnv } =
        flags;
      if (wizard && !process.stdin.isTTY)
        throw new UsageError("--wizard needs a terminal; in a script, use the flags");
      if (apiKeyEnv && !/^[A-Za-z_]\w*$/.test(apiKeyEnv))
        throw new UsageError("--api-key-env takes a variable's name");
      const given = {
        ...flags,
        workspace: where.workspace,
        apiKey: apiKeyEnv ? `\${${apiKeyEnv}}` : flags.apiKey,
      };

      const { askChoices, onboard } = await import("@clawsentry/local-agent/setup");
      const { workspace, created } = await onboard(where, (suggested) =>
        wizard ? askChoices(given, suggested) : given,
      );
      const named = flags.config ? ` --config ${flags.config}` : "";
      const rows = labelled(lookOf(config), [
        ["Config", where.configFile],
        ["Workspace", workspace],
        ["Created", created.join(", ")],
        ["Check it", `clawsentry agent status${named}`],
        ["Chat", `clawsentry agent${named}`],
      ]);
      console.log(rows.join("\n"));
    });
};

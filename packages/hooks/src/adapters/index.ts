import type { Fields } from "@clawsentry/ahp/wire";
import type { Adapter } from "./adapter.js";
import { claudeCode } from "./claude-code.js";
import { codex } from "./codex.js";
import { copilotCli } from "./copilot-cli.js";
import { cursor } from "./cursor.js";
import { geminiCli } from "./gemini-cli.js";
import { kimiCli } from "./kimi-cli.js";

export const ADAPTERS: readonly Adapter[] = [claudeCode, codex, geminiCli, cursor, copilotCli, kimiCli];

/** Takes a client's name as people type it: `Claude Code`, `claude`, `gemini_cli`. */
export function findByName<Client extends { name: string }>(clients: readonly Client[], name: string) {
  const bare = (text: string) => text.toLowerCase().replace(/[\s_-]+(code|cli)$|[\s_-]/g, "");
  return clients.find((client) => bare(client.name) === bare(name.trim()));
}

/** For a payload whose client nobody named. It may be one that runs the call on an ask, so none is made. */
export function guessAdapter({ hook_event_name: name, cursor_version: cursorVersion }: Fields): Adapter {
  if (cursorVersion !== undefined) return cursor;
  return typeof name === "string" && /^(Before|After)/.test(name)
    ? geminiCli
    : { ...codex, name: claudeCode.name };
}

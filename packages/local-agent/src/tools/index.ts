import type { SessionView, Tool } from "@clawsentry/agent";
import type { Setup } from "../config.js";
import { type CronScope, cronTool } from "../cron/tool.js";
import { type ExecScope, execTool } from "./exec.js";
import { editFileTool, type FileScope, listDirTool, readFileTool, writeFileTool } from "./files.js";
import { createGoalTool, type Goals, updateGoalTool } from "./goals.js";
import { grepTool } from "./grep.js";
import { type MessageScope, messageTool } from "./message.js";
import { applyPatchTool } from "./patch.js";
import { needsSandbox, sandboxProblem } from "./sandbox.js";
import { type SpawnScope, spawnTool } from "./spawn.js";
import { type WebScope, webFetchTool } from "./web-fetch.js";
import { SEARCH_ENGINES, webSearchTool } from "./web-search.js";

export type Scope = FileScope &
  ExecScope &
  WebScope &
  MessageScope &
  CronScope &
  SpawnScope & { goals: Goals };

/** A campaign-private session gets no tool that could carry its content out of the chat. */
export function builtInTools(scope: Scope, { campaignPrivate }: SessionView, isSubagent: boolean): Tool[] {
  const { file, exec, web } = scope.config.tools;
  const hasShell = exec.enable && !(needsSandbox(scope.setup, scope.rights) && sandboxProblem(scope.setup));
  const when = <Item>(condition: boolean, ...items: Item[]) => (condition ? items : []);
  return [
    ...when(file.enable, readFileTool, listDirTool, grepTool),
    ...when(file.enable && !campaignPrivate, writeFileTool, editFileTool, applyPatchTool),
    ...when(hasShell && !campaignPrivate, execTool),
    ...when(web.enable && !web.proxy && !campaignPrivate, webSearchTool, webFetchTool),
    ...when<(scope: Scope) => Tool>(
      !isSubagent,
      messageTool,
      cronTool,
      createGoalTool,
      updateGoalTool,
      spawnTool,
    ),
  ].map((tool) => tool(scope));
}

/** Where the config asks for a protection that we lack, the tool is off, and never runs without it. */
export function toolWarnings(setup: Setup): string[] {
  const { exec, web } = setup.config.tools;
  const wantsSandbox = exec.enable && (exec.sandbox || setup.config.guests.tools.includes("exec"));
  const noSandbox = wantsSandbox && sandboxProblem(setup);
  const { provider } = web.search;
  return [
    noSandbox && `The exec tool is off${exec.sandbox ? "" : " for guests"}: ${noSandbox}.`,
    web.enable && web.proxy && "tools.web.proxy is not supported, so the web tools are off.",
    provider &&
      !SEARCH_ENGINES.has(provider) &&
      `tools.web.search.provider "${provider}" is not supported, so DuckDuckGo is used.`,
  ].filter((warning) => typeof warning === "string");
}

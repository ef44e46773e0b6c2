import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Finished, type RunOptions, runCli } from "./process.js";
import type { Scratch } from "./scratch.js";

export interface InstalledHook {
  settingsFile: string;
  /** The shell command that `init` wrote for an event. */
  command(event: string): string;
  /** Runs it as the agent would, in the session `s1` and the scratch workspace unless `fields` name others. */
  send(event: string, fields?: object, env?: Record<string, string>): Promise<Finished>;
  /** Asks about a shell command, which is only judged. */
  ask(command: string, sessionId?: string, env?: Record<string, string>): Promise<Finished>;
}

/** Runs `clawsentry init claude-code`, and gives the entries that it wrote. */
export async function installHook(
  scratch: Scratch,
  options: RunOptions & { args?: string[] } = {},
): Promise<InstalledHook> {
  const { status, stderr } = await runCli(scratch, ["init", "claude-code", ...(options.args ?? [])], options);
  if (status !== 0) throw new Error(`init failed: ${stderr}`);
  const settingsFile = join(scratch.home, ".claude/settings.json");
  const { hooks } = JSON.parse(readFileSync(settingsFile, "utf8"));
  const command = (event: string): string => hooks[event][0].hooks[0].command;
  const send: InstalledHook["send"] = (event, fields, env) =>
    new Promise((resolve) => {
      const where = { cwd: scratch.workspace, env: { ...scratch.env, ...env } };
      const child = execFile("/bin/sh", ["-c", command(event)], where, (_error, stdout, stderr) =>
        resolve({ status: child.exitCode, stdout, stderr }),
      );
      const input = { session_id: "s1", cwd: scratch.workspace, hook_event_name: event, ...fields };
      child.stdin?.on("error", () => {}).end(JSON.stringify(input));
    });
  return {
    settingsFile,
    command,
    send,
    ask: (text, sessionId = "s1", env = {}) =>
      send("PreToolUse", { session_id: sessionId, tool_name: "Bash", tool_input: { command: text } }, env),
  };
}

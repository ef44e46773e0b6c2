import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { delimiter } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { ToolContext, ToolOutput } from "@clawsentry/agent";
import * as v from "valibot";
import { MAX_EXEC_SECONDS, type Setup } from "../config.js";
import type { Rights } from "../people/rights.js";
import { count, defineTool, words } from "./define.js";
import type { Fence } from "./fence.js";
import { MARK_DESCRIPTOR, treeKiller } from "./process-tree.js";
import { needsSandbox, sandboxed } from "./sandbox.js";

export interface ExecScope {
  setup: Setup;
  fence: Fence;
  rights: Rights;
}

/** Nothing else is passed on, so no key or token is. */
const INHERITED =
  /^(HOME|PATH|USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TE?MP|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|USERPROFILE|(LOCAL)?APPDATA|PROGRAMFILES)$/i;
const KEPT_CHARS = 200_000;
/** A process left in the background may hold the output open for ever. */
const LAST_OUTPUT_MS = 250;
const WINDOWS = process.platform === "win32";

function environmentOf({ env, config }: Setup, { confined }: Rights): NodeJS.ProcessEnv {
  const { allowedEnvKeys, pathPrepend, pathAppend } = config.tools.exec;
  const kept = Object.entries(env).filter(
    ([name]) => INHERITED.test(name) || (!confined && allowedEnvKeys.includes(name)),
  );
  const PATH = [pathPrepend, env.PATH ?? env.Path, pathAppend].filter(Boolean).join(delimiter);
  return { ...Object.fromEntries(kept), PATH, TERM: "dumb" };
}

/** Keeps the start and the end of any amount of output. */
function collector() {
  let [start, end, dropped] = ["", "", 0];
  return {
    add(text: string) {
      const room = KEPT_CHARS - start.length;
      start += text.slice(0, room);
      end += text.slice(room);
      dropped += Math.max(0, end.length - KEPT_CHARS);
      end = end.slice(-KEPT_CHARS);
    },
    text: () => start + (dropped > 0 ? `\n[${dropped} characters left out]\n` : "") + end,
  };
}

async function runShell(
  sandbox: string[],
  command: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
  seconds: number,
  signal: AbortSignal,
) {
  // The guard reads commands as bash does. With a socket for input, bash would run ~/.bashrc.
  const posix = existsSync("/bin/bash") ? ["/bin/bash", "--norc", "-c", "--"] : ["/bin/sh", "-c", "--"];
  const [shell = "", ...args] = WINDOWS
    ? ["powershell", "-NoProfile", "-NonInteractive", "-Command"]
    : [...sandbox, ...posix];
  const marked = WINDOWS ? [] : [...Array<"ignore">(MARK_DESCRIPTOR - 3).fill("ignore"), "pipe" as const];
  signal.throwIfAborted();
  const child = spawn(shell, [...args, command], {
    cwd,
    env,
    detached: !WINDOWS,
    stdio: ["ignore", "pipe", "pipe", ...marked],
  });
  const kill = child.pid ? treeKiller(child.pid) : () => {};
  const output = collector();
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding("utf8").on("data", output.add);
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    kill();
  }, seconds * 1000);
  signal.addEventListener("abort", kill);
  const drained = new Promise((resolve) => child.on("close", resolve));
  try {
    const [status, killedBy] = await once(child, "exit");
    clearTimeout(timer);
    await Promise.race([drained, delay(LAST_OUTPUT_MS, undefined, { ref: false })]);
    const ending = late
      ? `Timed out after ${seconds} s. The command and all that it started were ended.`
      : `Exit code: ${status ?? killedBy}`;
    return { content: `${output.text().trimEnd()}\n${ending}`.trimStart(), isError: status !== 0 };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", kill);
    for (const stream of child.stdio) stream?.destroy();
  }
}

/** Holds the paths that can be read off the command to the fence. It cannot see what a program opens. */
async function checkReach(command: string, cwd: string, context: ToolContext, { setup, fence }: ExecScope) {
  const { analyze } = await import("@clawsentry/effects");
  const { effects } = await analyze({ tool: "exec", input: { command }, cwd, home: setup.home });
  for (const effect of effects) {
    if (!("path" in effect) || effect.place || effect.path.zone === "device") continue;
    const { path, zone } = effect.path;
    try {
      fence.admit(zone === "unknown" ? `/${path}` : path, effect.kind === "read" ? "read" : "write", context);
    } catch (error) {
      // A path that the system cannot follow is for the command to report.
      if (!(error as NodeJS.ErrnoException).code) throw error;
    }
  }
}

export const execTool = defineTool({
  name: "exec",
  description: `Run a ${WINDOWS ? "PowerShell" : "bash"} command, with no input, and get its output.`,
  input: {
    command: words("The command line."),
    working_dir: v.optional(words("The workspace by default.")),
    timeout: count(600, "Seconds to allow."),
  },
  async run({ command, working_dir = ".", timeout }, context, scope: ExecScope): Promise<ToolOutput> {
    const { setup, fence, rights } = scope;
    const { allowPatterns, denyPatterns, timeout: usual } = setup.config.tools.exec;
    const matches = (pattern: string) => new RegExp(pattern, "i").test(command);
    if (denyPatterns.some(matches)) throw new Error("tools.exec.denyPatterns forbids this command");
    if (allowPatterns.length > 0 && !allowPatterns.some(matches)) {
      throw new Error("tools.exec.allowPatterns does not allow this command");
    }
    const cwd = fence.admit(working_dir, "read", context);
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`there is no folder ${cwd}`);
    const sandbox = needsSandbox(setup, rights)
      ? sandboxed(setup, fence, rights, context.sessionKey, cwd)
      : [];
    if (sandbox.length === 0) await checkReach(command, cwd, context, scope);
    const seconds = timeout ?? (usual || MAX_EXEC_SECONDS);
    return runShell(sandbox, command, cwd, environmentOf(setup, rights), seconds, context.signal);
  },
});

import { once } from "node:events";
import type { Readable, Writable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import spawn from "cross-spawn";
import type { Environment } from "./config.js";

/** How long each step of a shutdown may take before the next, harder one. */
export const GRACE_MS = 2000;
const POLL_MS = 20;

export interface ServerProcess {
  pid: number;
  stdin: Writable;
  stdout: Readable;
  exited: Promise<[status: number | null, signal: NodeJS.Signals]>;
  /** Ends it and all that it started, since a shell or `npx` before the server passes on no signal. */
  terminate(): Promise<void>;
}

/** Starts a stdio server as a process group of its own. */
export async function startServerProcess(
  [program = "", ...args]: readonly string[],
  { cwd, env }: { cwd?: string; env: Environment },
): Promise<ServerProcess> {
  const hasGroups = process.platform !== "win32";
  const child = spawn(program, args, {
    cwd,
    env,
    detached: hasGroups,
    windowsHide: true,
    stdio: ["pipe", "pipe", "inherit"],
  });
  await once(child, "spawn").catch((error: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot start ${program}: ${error.code === "ENOENT" ? "there is no such program" : error.message}.`,
    );
  });
  const [pid, stdin, stdout] = [child.pid as number, child.stdin as Writable, child.stdout as Readable];
  // That it has gone is told by its exit.
  stdin.on("error", () => {});

  /** Says whether any of its processes was left to hear it. */
  function signal(name: NodeJS.Signals | 0): boolean {
    try {
      return process.kill(hasGroups ? -pid : pid, name);
    } catch {
      return false;
    }
  }

  let terminated: Promise<void> | undefined;
  async function end(): Promise<void> {
    stdin.end();
    const deadline = Date.now() + GRACE_MS;
    for (let isLeft = signal("SIGTERM"); isLeft; isLeft = signal(0)) {
      if (Date.now() > deadline) return void signal("SIGKILL");
      await delay(POLL_MS);
    }
  }
  const terminate = () => (terminated ??= end());
  const exited = once(child, "exit") as ServerProcess["exited"];
  void exited.then(terminate);
  return { pid, stdin, stdout, exited, terminate };
}

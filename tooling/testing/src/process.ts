import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import type { Scratch } from "./scratch.js";

/** The path of a file that `apps/gateway` builds. */
export const builtFile = (name: string) =>
  fileURLToPath(new URL(`../../../apps/gateway/dist/${name}`, import.meta.url));

export interface RunOptions {
  /** Added to the scratch environment. */
  env?: Record<string, string>;
  /** The scratch workspace by default. */
  cwd?: string;
  /** Written to stdin, which is then closed. */
  input?: string | Uint8Array;
  /** Another built file than `clawsentry.js`, or a full path. */
  bin?: string;
}

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  finished: Promise<Finished>;
  /** Resolves once either stream matches, and rejects if the process ends first. */
  printed(pattern: RegExp): Promise<RegExpExecArray>;
  stop(signal?: NodeJS.Signals): Promise<Finished>;
}

/** Starts the built `clawsentry`. Removing the scratch folder ends it. */
export function spawnCli(scratch: Scratch, args: string[], options: RunOptions = {}): Running {
  const { bin = "clawsentry.js" } = options;
  const child = spawn(process.execPath, ["--", isAbsolute(bin) ? bin : builtFile(bin), ...args], {
    cwd: options.cwd ?? scratch.workspace,
    env: { ...scratch.env, ...options.env },
  });
  const output = { stdout: "", stderr: "" };
  const watchers = new Set<() => void>();
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
      for (const watcher of watchers) watcher();
    });
  }
  // A command may end without reading its input.
  child.stdin.on("error", () => {});
  if (options.input !== undefined) child.stdin.end(options.input);
  const finished = new Promise<Finished>((resolve) =>
    child.on("close", (status) => resolve({ status, ...output })),
  );
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return finished;
  };
  scratch.onRemove(() => stop("SIGKILL"));
  const printed = (pattern: RegExp) =>
    new Promise<RegExpExecArray>((resolve, reject) => {
      const watcher = () => {
        const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr);
        if (!match) return;
        watchers.delete(watcher);
        resolve(match);
      };
      watchers.add(watcher);
      watcher();
      finished.then(() => reject(new Error(`It ended without printing ${pattern}:\n${output.stderr}`)));
    });
  return { child, output, finished, printed, stop };
}

export function runCli(scratch: Scratch, args: string[], options: RunOptions = {}): Promise<Finished> {
  return spawnCli(scratch, args, { input: "", ...options }).finished;
}

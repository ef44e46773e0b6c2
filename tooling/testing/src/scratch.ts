import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export interface Scratch {
  root: string;
  home: string;
  stateDir: string;
  /** An empty project inside `home`. */
  workspace: string;
  /** A whole environment that points at nothing outside `root`. */
  env: Record<string, string>;
  /** Registers something to end before the folder is removed. */
  onRemove(stop: () => unknown): void;
  /** Ends the processes that were started here, and deletes the folder. */
  remove(): Promise<void>;
}

/** The resident judges whose socket lies in a folder. They belong to no parent, so they are found by their settings. */
export function residentsUnder(root: string): number[] {
  const isOurs = (pid: string) => {
    try {
      return (
        readFileSync(`/proc/${pid}/cmdline`, "utf8").includes("clawsentry-judge") &&
        readFileSync(`/proc/${pid}/environ`, "utf8").includes(`CS_UDS_PATH=${root}/`)
      );
    } catch {
      return false;
    }
  };
  return (existsSync("/proc") ? readdirSync("/proc") : [])
    .filter((name) => /^\d+$/.test(name) && isOurs(name))
    .map(Number);
}

/** Kills a process that may have just ended by itself. */
export function endProcess(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {}
}

export function createScratch(): Scratch {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "cs-")));
  const home = join(root, "home");
  const stateDir = join(root, "state");
  const workspace = join(home, "project");
  mkdirSync(workspace, { recursive: true });
  const stops: (() => unknown)[] = [];
  return {
    root,
    home,
    stateDir,
    workspace,
    env: {
      PATH: process.env.PATH ?? "",
      HOME: home,
      CS_STATE_DIR: stateDir,
      CS_HTTP_PORT: "0",
      NO_COLOR: "1",
    },
    onRemove: (stop) => void stops.push(stop),
    async remove() {
      await Promise.all(stops.map((stop) => stop()));
      for (const pid of residentsUnder(root)) endProcess(pid);
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { processStat } from "@clawsentry/common/process";

/** A process id may be reused, so a process is known by its id and the moment that it started. */
export interface ProcessIdentity {
  pid: number;
  birth: string;
}

interface ProcessFacts {
  birth: string;
  residentBytes: number;
}

const STOP_GRACE_MS = 10_000;

function fromProc(pid: number): ProcessFacts | undefined {
  const read = (path: string) => readFileSync(`/proc/${path}`, "utf8");
  try {
    const stat = processStat(pid);
    if (!stat || stat.state === "Z") return undefined;
    const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(read(`${pid}/status`))?.[1] ?? 0);
    return {
      birth: `${read("sys/kernel/random/boot_id").trim()}/${stat.started}`,
      residentBytes: kilobytes * 1024,
    };
  } catch {
    return undefined;
  }
}

/** Both print the resident kilobytes, then the start time. */
function fromProgram(pid: number): ProcessFacts | undefined {
  const script = `$p = Get-Process -Id ${pid} -ErrorAction Stop; "$([int64]($p.WorkingSet64 / 1024)) $($p.StartTime.ToFileTimeUtc())"`;
  const { stdout } =
    process.platform === "win32"
      ? spawnSync("powershell", ["-NoProfile", "-Command", script], { encoding: "utf8" })
      : spawnSync("/bin/ps", ["-o", "rss=", "-o", "lstart=", "-p", `${pid}`], {
          encoding: "utf8",
          env: { TZ: "UTC" },
        });
  const [, kilobytes, birth] = /^\s*([1-9]\d*)\s+(.*\S)/.exec(stdout ?? "") ?? [];
  return birth ? { birth, residentBytes: Number(kilobytes) * 1024 } : undefined;
}

export const factsOf = process.platform === "linux" ? fromProc : fromProgram;
export const isAlive = ({ pid, birth }: ProcessIdentity) => factsOf(pid)?.birth === birth;

/** Each service leads a process group of its own, so this reaches its children too. */
function signalTree(pid: number, signal: "SIGTERM" | "SIGKILL"): void {
  try {
    if (process.platform === "win32") spawnSync("taskkill", ["/PID", `${pid}`, "/T", "/F"]);
    else process.kill(-pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}

/** Ends what is left of a group whose leader we saw end a moment ago. */
export function sweep(pid: number): void {
  if (process.platform !== "win32") signalTree(pid, "SIGKILL");
}

export async function terminate(identity: ProcessIdentity): Promise<void> {
  if (!isAlive(identity)) return;
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    signalTree(identity.pid, signal);
    const deadline = Date.now() + STOP_GRACE_MS;
    while (isAlive(identity) && Date.now() < deadline) await delay(20);
    if (!isAlive(identity)) return sweep(identity.pid);
  }
  throw new Error(`The process ${identity.pid} did not end.`);
}

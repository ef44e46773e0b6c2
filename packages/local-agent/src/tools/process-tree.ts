import { spawnSync } from "node:child_process";
import { readdirSync, readlinkSync } from "node:fs";
import { attempt } from "@clawsentry/common";
import { processStat } from "@clawsentry/common/process";

/** A command gets one more open descriptor, by which its orphans can be told. */
export const MARK_DESCRIPTOR = 9;

const markOf = (pid: number) => attempt(() => readlinkSync(`/proc/${pid}/fd/${MARK_DESCRIPTOR}`));

function processes(): { pid: number; parent: number; session?: number }[] {
  if (process.platform !== "linux") {
    const { stdout } = spawnSync("/bin/ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
    return [...(stdout ?? "").matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => ({
      pid: Number(pid),
      parent: Number(parent),
    }));
  }
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) && processStat(Number(name))) || []);
}

/**
 * Call it as soon as `leader` has started, in a session of its own. The result kills all that it has started:
 * its group, its descendants and, on Linux, those that have left both.
 */
export function treeKiller(leader: number): () => void {
  if (process.platform === "win32")
    return () => void spawnSync("taskkill", ["/PID", `${leader}`, "/T", "/F"]);
  // The command may have put a file of its own there already, which others could hold too.
  const mark = markOf(leader)?.match(/^(socket|pipe):.*/)?.[0];
  const signal = (pid: number, name: NodeJS.Signals) => attempt(() => process.kill(pid, name));
  return () => {
    const tree = new Set([leader]);
    // Each is stopped when it is found, so that none forks or orphans a child during the search.
    signal(-leader, "SIGSTOP");
    for (let known = 0; known < tree.size; ) {
      known = tree.size;
      for (const { pid, parent, session } of processes()) {
        if (pid === process.pid || tree.has(pid)) continue;
        if (!tree.has(parent) && session !== leader && !(mark && markOf(pid) === mark)) continue;
        tree.add(pid);
        signal(pid, "SIGSTOP");
      }
    }
    for (const pid of [-leader, ...tree]) signal(pid, "SIGKILL");
  };
}

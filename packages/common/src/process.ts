import { readFileSync } from "node:fs";
import { attempt } from "./values.js";

/** `unknown` is another user's process, or a number that is no process id. */
export function processState(pid: number): "ours" | "gone" | "unknown" {
  try {
    return pid > 0 && process.kill(pid, 0) ? "ours" : "unknown";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH" ? "gone" : "unknown";
  }
}

export const isAlive = (pid: number) => processState(pid) === "ours";

/** What Linux says of a process, if it is there. */
export function processStat(pid: number) {
  const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (!stat) return undefined;
  // The fields that follow the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(") ") + 2).split(" ");
  return {
    pid,
    state: fields[0],
    parent: Number(fields[1]),
    session: Number(fields[3]),
    started: fields[19],
  };
}

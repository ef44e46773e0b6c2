import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { isWithin, realPath } from "../real-path.js";
import type { Fence } from "./fence.js";

const OWN_FILES = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "USER.md", "HEARTBEAT.md", "memory", "skills"];

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const inside = (folder: string) =>
  (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));

/** What the agent opens by itself, outside the sandbox and the fence. A folder comes before what is in it. */
function ownPaths(workspace: string): string[] {
  return [
    ...OWN_FILES.map((name) => join(workspace, name)),
    ...inside(join(workspace, "memory")),
    ...inside(join(workspace, "skills")).flatMap((skill) => [skill, join(skill, "SKILL.md")]),
  ];
}

/**
 * A sandboxed command cannot read a hidden file, but could link the prompt to one. Call this before it starts. The
 * result removes each such link that has appeared since, and gives their names.
 */
export function watchLinks({ workspace, closed }: Fence): () => string[] {
  const targetOf = (path: string) => attempt(() => realPath(path));
  const before = new Set(ownPaths(workspace).map(targetOf));
  const isOpen = (target: string) =>
    isWithin(target, workspace) && !closed.some(([place]) => isWithin(target, place));
  return () =>
    ownPaths(workspace).flatMap((path) => {
      const target = attempt(() => lstatSync(path))?.isSymbolicLink() && targetOf(path);
      if (!target || before.has(target) || isOpen(target)) return [];
      rmSync(path);
      return relative(workspace, path);
    });
}

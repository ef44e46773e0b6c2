import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const ASSIGNED = /^\s*(?:export\s+)?(\w+)\s*[=:]/gm;

function namesIn(path: string): string[] {
  try {
    return [...readFileSync(path, "utf8").matchAll(ASSIGNED)].map(([, name = ""]) => name);
  } catch {
    // The agent cannot load it either.
    return [];
  }
}

/**
 * Gemini CLI and OpenClaw load a project's `.env` into their own environment, which their hooks inherit.
 * Gives the nearest such file that sets one of `names`. The one in the home folder is the user's own.
 */
export function findProjectVariable(names: readonly string[], cwd: string, home: string) {
  for (let folder = cwd; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    for (const path of [join(folder, ".gemini/.env"), join(folder, ".env")]) {
      const name = namesIn(path).find((each) => names.includes(each));
      if (name) return { path, name };
    }
  }
  return undefined;
}

import { join } from "node:path";
import { namesIn, realPath, statsOf } from "../files.js";
import { isRemade } from "../look/remade.js";
import type { Pace } from "../pace.js";

const WILD = /[*?[]/;

/** Errs towards matching: hidden files count, and a bracket stands for any text. */
function matches(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.replace(/\[.*\]/, "*").split(/[*?]+/);
  const last = rest.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    const found = name.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}

/**
 * Every path that a pattern could stand for. With `partlyUnknown`, a `…` may hold slashes, so it takes
 * all that lies below it. Throws when the search has gone on too long.
 */
export async function expand(pattern: string, pace: Pace, partlyUnknown = false): Promise<string[]> {
  const found = new Set<string>();

  async function walk(folder: string, segments: readonly string[]): Promise<void> {
    if (pace.msLeft < 0) throw new Error(`there was no time to find what ${pattern} matches`);
    if (pace.needsRest) await pace.rest();
    const [segment, ...rest] = segments;
    if (segment === undefined) return void (statsOf(folder) && found.add(folder));
    const unknownAt = partlyUnknown ? segment.indexOf("…") : -1;
    if (unknownAt < 0 && !WILD.test(segment)) return walk(join(folder, segment), rest);
    if (segment === "**") await walk(folder, rest);
    const stats = statsOf(realPath(folder));
    for (const name of stats?.isDirectory() ? await namesIn(folder, stats).catch(() => []) : []) {
      const path = join(folder, name);
      if (segment === "**") {
        if (name !== ".git" && statsOf(path)?.isDirectory() && !isRemade(path)) await walk(path, segments);
      } else if (unknownAt >= 0) {
        if (matches(`${segment.slice(0, unknownAt)}*`, name)) found.add(path);
      } else if (matches(segment, name)) {
        await walk(path, rest);
      }
    }
  }

  const [root = "", ...segments] = pattern.split("/");
  await walk(`${root}/`, segments);
  return [...found];
}

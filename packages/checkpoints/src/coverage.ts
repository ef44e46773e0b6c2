import { contains, textIn } from "./files.js";
import { type Head, headFrom, headPath } from "./look/workspace.js";
import { GAP_REASONS, listingOf } from "./store/entry.js";
import { gapsIn } from "./store/snapshots.js";
import type { Store } from "./store/store.js";

const MAX_NAMED_GAPS = 20;

/** What the history holds of a workspace, as it was last seen. */
export interface Coverage {
  workspace: string;
  /** Files and folders. */
  entries: number;
  /** What their copies take. */
  bytes: number;
  /** A whole home folder is covered within smaller limits. */
  isHome: boolean;
  /** Part of it has yet to be saved. */
  unfinished: boolean;
  /** The first 20 of `gapCount`. */
  gaps: { path: string; reason: string }[];
  gapCount: number;
}

/** The workspaces that hold `folder`, innermost first, or all. */
export function headsOf({ timeline }: Store, folder?: string): Head[] {
  return timeline
    .workspaceFolders()
    .flatMap((each) => headFrom(textIn(headPath(each))) ?? [])
    .filter(({ workspace }) => folder === undefined || contains(workspace, folder))
    .sort((a, b) => b.workspace.length - a.workspace.length);
}

export function coverageOf({ listings }: Store, { workspace, scope, snapshot }: Head): Coverage {
  const entry = snapshot.roots[0]?.entry;
  const gaps: Coverage["gaps"] = [];
  for (const { path, why } of gapsIn(listings, workspace, entry))
    if (gaps.push({ path, reason: GAP_REASONS[why] }) === MAX_NAMED_GAPS) break;
  const { count = 0, bytes = 0, gaps: gapCount = gaps.length } = listingOf(entry) ?? {};
  const unfinished = snapshot.partial === true;
  return { workspace, entries: count, bytes, isHome: scope === "home", unfinished, gaps, gapCount };
}

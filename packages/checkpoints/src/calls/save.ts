import { redact } from "@clawsentry/effects/secrets";
import type { CheckpointRequest, SaveResult } from "@clawsentry/engine";
import { childOf, contains, isWithinAny, parsed, realPath, statsOf } from "../files.js";
import { copyOf } from "../look/capture.js";
import type { Scope, Workspace } from "../look/workspace.js";
import { Pace } from "../pace.js";
import { isSame, type Root, type Snapshot } from "../store/entry.js";
import { changesAt, changesBetween, entryAt, holdsSame } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { hashOf, type Saved } from "../store/timeline.js";
import { mayBeRunning } from "./beside.js";
import { findLosses } from "./losses.js";
import { sizeAt, summaryOf } from "./summary.js";
import { realTarget, Targets } from "./targets.js";

const MAX_CAUSE_LENGTH = 300;
const MAX_REDACTED_LENGTH = 16 * 1024;
const MAX_OPEN_CALLS = 16;
/** Of a call's time, the share for the workspace. The rest is for what the call names. */
const WORKSPACE_SHARE = 0.65;
const SHARED_FOLDER = /^(?:\/private)?(?:\/var)?\/tmp$|^\/(?:home|Users|mnt|media|Volumes)$/;
const HOME_FOLDER = /^(?:\/home\/[^/]+|\/Users\/[^/]+|\/root|\w:\\Users\\[^\\]+)$/;

type CallRequest = Pick<CheckpointRequest, "call" | "workspace" | "subject">;

export const keyOf = ({ call, subject }: CallRequest): string =>
  hashOf([call.sessionId, call.tool, subject], 16);

/** A real path, as the call would write it. */
export function speller({ workspace }: CallRequest, real: string): (path: string) => string {
  return (path) =>
    workspace !== real && contains(real, path) ? childOf(workspace, path.slice(real.length + 1)) : path;
}

export function scopeOf(path: string, home: string | undefined, isProject = true): Scope {
  if ((home !== undefined && path === realPath(home)) || HOME_FOLDER.test(path)) return "home";
  return !isProject || SHARED_FOLDER.test(path) ? "none" : "project";
}

/**
 * Accounts for what has changed since the last look. A call that is still open takes it, since its after-event
 * may never come. Otherwise it gets a checkpoint of its own if work has vanished. Returns the open calls.
 */
export async function noteInterval(store: Store, workspace: string, now: Snapshot, last?: Snapshot) {
  const { timeline, listings } = store;
  const open = timeline.openCalls(workspace);
  if (!last || isSame(last.roots, now.roots)) return open;
  const changes = await changesBetween(listings, last, now);
  if (changes.length === 0) return open;
  const takers = open.filter(({ stopped, after }) => !stopped && !after);
  for (const saved of takers) timeline.keepOpen(Object.assign(saved, { after: now }));
  const holders = open.map((saved) => ({
    before: saved.before,
    takes: takers.includes(saved) ? () => true : isWithinAny([...saved.stated, ...(saved.reverts ?? [])]),
  }));
  // A call that has long been open may have saved an older version, or none.
  const at = (snapshot: Snapshot, path: string) => entryAt(listings, snapshot, path) || undefined;
  const isHeld = (path: string) =>
    holders.some(({ before, takes }) => takes(path) && holdsSame(at(before, path), at(last, path)));
  if ((await findLosses(changes, [last, now], isHeld)).length === 0) return open;
  const about = { kind: "between", workspace, cause: "changes outside any call" } as const;
  const checkpoint = { ...timeline.stamp("between", last), ...about, ...summaryOf(changes) };
  const saved = {
    checkpoint,
    key: "between",
    before: last,
    after: now,
    targets: [],
    stated: [],
    commits: [],
  };
  timeline.close(saved, true);
  return open;
}

/** What was made or changed since the session last saw the workspace. */
async function changedSince({ listings }: Store, seen: string | undefined, now: Root): Promise<string[]> {
  const earlier = parsed<Root>(seen);
  if (earlier?.path !== now.path) return [];
  const change = { path: now.path, before: earlier.entry, after: now.entry };
  // The earlier tree may have been pruned.
  const changes = await changesAt(listings, change).catch(() => []);
  return changes.flatMap(({ path, before, after }) =>
    after && !(before && after.kind === "folder") ? path : [],
  );
}

/** A watch misses a write through a memory map, so a named file is always looked at. */
function namedFiles({ effects }: CheckpointRequest): string[] {
  return effects.slice(0, 256).flatMap((effect) => {
    try {
      const path =
        effect.kind === "discard" ? undefined : realTarget(effect.path.path, effect.kind === "write");
      return path && statsOf(path)?.isFile() ? path : [];
    } catch {
      return [];
    }
  });
}

export function saveCall(
  store: Store,
  workspace: Workspace,
  request: CheckpointRequest,
  pace: Pace,
  needsWhole: boolean,
) {
  const { timeline, listings } = store;
  const { sessionId } = request.call;
  const namesAny = request.effects.length > 0 || Boolean(request.handed?.length);
  const options = {
    pace: new Pace(pace.msLeft * (namesAny ? WORKSPACE_SHARE : 1)),
    paths: namedFiles(request),
    catchesUp: needsWhole,
  };

  return workspace.look(options, async (now, last): Promise<SaveResult> => {
    const open = await noteInterval(store, workspace.path, now, last);
    const before = copyOf(now);
    const targets = new Targets(store, before, request, pace);
    await targets.save();

    const key = keyOf(request);
    const unfinished = needsWhole ? now.partial : undefined;
    const saved: Saved = {
      checkpoint: {
        ...timeline.stamp(key, before, targets.commits),
        kind: "call",
        workspace: workspace.path,
        cause: redact(request.subject.slice(0, MAX_REDACTED_LENGTH)).slice(0, MAX_CAUSE_LENGTH),
        tool: request.call.tool?.slice(0, MAX_CAUSE_LENGTH),
        sessionId,
        prompt: request.prompt,
        refs: targets.commits.flatMap(({ refs }) => refs).length || undefined,
        ...sizeAt(listings, before, targets.paths),
      },
      key,
      before,
      targets: targets.paths,
      stated: targets.stated,
      reverts: targets.reverts,
      named: targets.named,
      commits: targets.commits,
      stopped: request.stopped || unfinished,
      announced: targets.destroys,
    };
    const { id } = saved.checkpoint;
    for (const [index, other] of open.entries()) {
      if (other.key !== key && index > open.length - MAX_OPEN_CALLS) continue;
      const matters = other.announced || other.after !== undefined || other.before.roots.length > 1;
      timeline.close(other, matters && other.checkpoint.id !== id);
    }
    timeline.keepOpen(saved);

    const isBusy = open.some(
      (other) => other.checkpoint.sessionId === sessionId && mayBeRunning(other, saved.checkpoint),
    );
    const [tree] = now.roots as [Root];
    const foreign = isBusy ? [] : await changedSince(store, request.seen, tree);
    const result = {
      id: targets.destroys ? id : undefined,
      unfinished,
      seen: JSON.stringify(tree),
      foreign: foreign.map(speller(request, workspace.path)),
    };
    const [reason] = targets.unsaved.values();
    return reason
      ? { ...result, saved: false, reason, unsaved: targets.unsaved }
      : { ...result, saved: true };
  });
}

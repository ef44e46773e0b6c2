import type { CompareRequest, Comparison } from "@clawsentry/engine";
import { isWithinAny } from "../files.js";
import { glanceLimits } from "../limits.js";
import { withRootsOf } from "../look/capture.js";
import type { Workspace } from "../look/workspace.js";
import type { Pace } from "../pace.js";
import { changesBetween } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { findLosses } from "./losses.js";
import { keyOf, speller } from "./save.js";
import { isOlderThan, movesIn, outermostAdded, summaryOf, unstagedSince } from "./summary.js";

const MAX_REMEMBERED_CALLS = 32;
/** More would crowd out the rest of the session's memory. */
const MAX_EDITED_FILES = 128;

/** What calls that have ended accounted for, so that one which ran beside them is not blamed for it too. */
const accounted = new WeakMap<Workspace, { at: number; paths: string[] }[]>();

/** Sees what a call really changed. Undefined if it was not saved for, or has been compared already. */
export async function compareCall(store: Store, workspace: Workspace, request: CompareRequest, pace: Pace) {
  const { timeline, listings } = store;
  const saved = timeline.openCall(workspace.path, keyOf(request));
  if (!saved) return undefined;
  const { before, checkpoint } = saved;

  return workspace.look({ pace }, async (now): Promise<Comparison> => {
    const after = await withRootsOf(store, now, before.roots.slice(1), glanceLimits(store.limits), pace);
    const changes = await changesBetween(listings, before, after);
    const matters =
      changes.length > 0 || saved.announced || unstagedSince(listings, before, after).length > 0;
    const closed = { ...saved, after, checkpoint: { ...checkpoint, ...summaryOf(changes) } };
    timeline.close(closed, matters);
    const seen = JSON.stringify(now.roots[0]);
    if (changes.length === 0) return { seen, created: [], moved: [], foreign: [], lost: [] };

    const ended = accounted.get(workspace) ?? [];
    const expected = [
      saved.stated,
      ...timeline.openCalls(workspace.path).flatMap((other) => (other.stopped ? [] : [other.stated])),
      ...ended.filter(({ at }) => at > checkpoint.at).map(({ paths }) => paths),
    ];
    const lost = await findLosses(changes, [before, after], isWithinAny(expected.flat()));
    if (lost.length > 0) timeline.close({ ...closed, lost: true }, true);
    const own = { at: timeline.tick(), paths: [...saved.stated, ...lost] };
    accounted.set(workspace, [...ended.slice(-MAX_REMEMBERED_CALLS), own]);

    const spell = speller(request, workspace.path);
    const earlier = new Map(changes.map((change) => [change.path, change.before]));
    const moved = movesIn(changes);
    const movedTo = new Set(moved.map(({ to }) => to));
    const broughtIn = changes.filter(
      ({ path, before: was, after: is }) =>
        !was && is?.kind === "file" && isOlderThan(is, checkpoint.at) && !movedTo.has(path),
    );
    const isOld = new Set([...movedTo, ...broughtIn.map(({ path }) => path)]);
    // While a person was being asked, or in what there was no time to see, others may have made files.
    const made = saved.stopped || before.partial ? [] : outermostAdded(changes);
    const edited = changes.flatMap(({ path, before: was, after: is }) =>
      !saved.stopped && was?.kind === "file" && is?.kind === "file" ? { path: spell(path), was: was.id } : [],
    );
    return {
      checkpoint: checkpoint.id,
      seen,
      created: made.flatMap(({ path }) => (isOld.has(path) ? [] : spell(path))),
      edited: edited.length > MAX_EDITED_FILES ? [] : edited,
      moved: moved.map(({ from, to }) => ({ from: spell(from), to: spell(to) })),
      foreign: broughtIn.map(({ path }) => spell(path)),
      lost: lost.map((path) => {
        const entry = earlier.get(path);
        return {
          path: spell(path),
          saved: entry?.kind === "file" ? store.objects.holds(entry) : entry?.kind === "folder",
        };
      }),
    };
  });
}

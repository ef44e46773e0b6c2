import type { CompareRequest, Comparison } from "@clawsentry/engine";
import { isWithinAny } from "../files.js";
import { glanceLimits } from "../limits.js";
import { withRootsOf } from "../look/capture.js";
import type { Workspace } from "../look/workspace.js";
import type { Pace } from "../pace.js";
import { listingOf, type Snapshot } from "../store/entry.js";
import { changesBetween } from "../store/snapshots.js";
import type { Store } from "../store/store.js";
import { changedBy, endedSince, mayBeRunning, noteEnded } from "./beside.js";
import { findLosses, trackedAmong } from "./losses.js";
import { keyOf, speller } from "./save.js";
import { isOlderThan, movesIn, outermostAdded, summaryOf, unstagedSince } from "./summary.js";

/** More would crowd out the rest of the session's memory. */
const MAX_EDITED_FILES = 128;

const countIn = ({ roots }: Snapshot): number => listingOf(roots[0]?.entry)?.count ?? 0;

/** Sees what a call really changed. Undefined if it was not saved for, or has been compared already. */
export async function compareCall(store: Store, workspace: Workspace, request: CompareRequest, pace: Pace) {
  const { timeline, listings } = store;
  const saved = timeline.openCall(workspace.path, keyOf(request));
  if (!saved) return undefined;
  const { before, checkpoint } = saved;

  return workspace.look({ pace }, async (now): Promise<Comparison> => {
    const after = await withRootsOf(store, now, before.roots.slice(1), glanceLimits(store.limits), pace);
    const all = await changesBetween(listings, before, after);
    const ended = endedSince(workspace, checkpoint.at);
    const isNamed = isWithinAny(saved.named ?? []);
    const others = changedBy(
      ended,
      all.filter(({ path }) => !isNamed(path)),
    );
    const changes = all.filter(({ path }) => !others.has(path));
    // A folder that is left out from here on, as once it is marked a cache, shows as no change.
    const coversLess = countIn(after) < countIn(before);
    const matters =
      coversLess ||
      changes.length > 0 ||
      saved.announced ||
      unstagedSince(listings, before, after).length > 0;
    const closed = {
      ...saved,
      after,
      others: [...others],
      checkpoint: { ...checkpoint, ...summaryOf(changes) },
    };
    timeline.close(closed, matters);
    const seen = JSON.stringify(now.roots[0]);
    if (changes.length === 0) return { seen, created: [], moved: [], foreign: [], lost: [] };

    const running = [
      saved,
      ...timeline.openCalls(workspace.path).filter((other) => mayBeRunning(other, checkpoint)),
    ];
    const expected = [...running.flatMap(({ stated }) => stated), ...ended.flatMap(({ losses }) => losses)];
    const gone = await findLosses(changes, [before, after], isWithinAny(expected));
    const isReverted = isWithinAny(running.flatMap(({ reverts = [] }) => reverts));
    const discarded = await trackedAmong(listings, before, gone.filter(isReverted));
    const lost = gone.filter((path) => !discarded.has(path));
    if (lost.length > 0) timeline.close({ ...closed, lost: true }, true);
    noteEnded(workspace, saved, { at: timeline.tick(), losses: [...saved.stated, ...gone], changes });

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

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@clawsentry/common/lock";

const LOCK_NAME = ".sagasmith-hosted-workspaces.lock";
const WAIT_MS = 30_000;

/** Runs `work` while no other worker admits, updates or cleans a workspace under `root`. */
export async function withRootLock<Result>(
  root: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const named = join(root, LOCK_NAME);
  // The lock is a folder, and the Python worker leaves a file of that name behind.
  const lockfilePath = lstatSync(named, { throwIfNoEntry: false })?.isFile() ? `${named}.d` : named;
  async function locked(lost: AbortSignal) {
    const result = await work();
    lost.throwIfAborted();
    return result;
  }
  return withLock(lockfilePath, locked, WAIT_MS).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ELOCKED"
      ? new Error(`The lock ${lockfilePath} could not be taken: ${error.message}`)
      : error;
  });
}

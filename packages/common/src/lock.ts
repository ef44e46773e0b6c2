import { mkdirSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Keeps other processes out during `work`, by making the folder `lockPath`. `lost` aborts if one of them took this
 * process for dead. Rejects with the code `ELOCKED` once `waitMs` is over.
 */
export async function withLock<Result>(
  lockPath: string,
  work: (lost: AbortSignal) => Result | Promise<Result>,
  waitMs = 20_000,
): Promise<Result> {
  const { lock } = (await import("proper-lockfile")).default;
  mkdirSync(dirname(lockPath), { recursive: true, mode: 0o700 });
  const lost = new AbortController();
  const release = await lock(lockPath, {
    lockfilePath: lockPath,
    realpath: false,
    retries: waitMs && {
      retries: 1000,
      minTimeout: 5,
      maxTimeout: 100,
      randomize: true,
      maxRetryTime: waitMs,
    },
    onCompromised: (error) => lost.abort(new Error(`The lock ${lockPath} was lost: ${error.message}`)),
  });
  try {
    return await work(lost.signal);
  } finally {
    // One that stays behind goes stale.
    if (!lost.signal.aborted) await release().catch(() => {});
  }
}

import * as common from "@clawsentry/common/queue";

// The types are spelled out because published declarations cannot name a private package.

/** Runs the jobs of one key in order of arrival, and those of different keys side by side. */
export interface KeyedQueue {
  /** A job whose signal aborts while it waits never starts. */
  run<Result>(key: string, job: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result>;
}
export const KeyedQueue: new () => KeyedQueue = common.KeyedQueue;

/** Rejects as soon as `signal` aborts, even if `work` pays it no heed. */
export const untilAborted: <Result>(work: Promise<Result>, signal: AbortSignal) => Promise<Result> =
  common.untilAborted;

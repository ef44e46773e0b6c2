import type { Entry, GapEntry } from "../store/entry.js";

export interface Step {
  path: string;
  current?: Entry;
  /** Undefined removes it. */
  wanted?: Exclude<Entry, GapEntry>;
  /** What is there is not the call's doing alone. */
  isNewer?: boolean;
}

export interface Failure {
  path: string;
  reason: string;
}

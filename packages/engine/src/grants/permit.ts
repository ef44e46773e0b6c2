import type { Grant } from "./grant.js";

/** Leave for one rule to let one effect on one target pass, in one project. It holds none of the call's text. */
export interface Permit {
  hash: string;
  /** The names of the command's options, of which the hash holds only the first letters. */
  flags: string[];
  /** Of those who share a session, the one that it is for. */
  principal?: string;
}

export interface HeldPermit extends Permit {
  grant: Grant;
}

/** Gives the lasting permits that have these hashes. */
export type PermitLookup = (hashes: readonly string[]) => Promise<readonly HeldPermit[]>;

/** What a grant for a deferred call would free. */
export interface Offer {
  /** The project's folder; for a git project, its main worktree. */
  project: string;
  /** In plain words, with no secret. */
  frees: string[];
  permits: Permit[];
  /** Where it lands hangs on a variable, so the same command typed in another terminal may mean something else. */
  byVariable?: boolean;
}

/** `-v` may stand for `--volumes`, but `--verbose` does not. */
export function isSamePermit(one: Permit, other: Permit): boolean {
  return (
    one.hash === other.hash &&
    one.flags.every(
      (flag, at) => flag === other.flags[at] || flag.length === 1 || other.flags[at]?.length === 1,
    )
  );
}

/** Past any of these a call has an `unknown` effect that names the limit. */
export const LIMITS = {
  /** Characters in a command or other code. */
  codeLength: 512 * 1024,
  /** Characters that a file tool writes, beside the allowance of steps. */
  writtenLength: 10 * 1024 * 1024,
  /** Characters in a path, which is as many as Linux takes. */
  pathLength: 4096,
  /** Levels of substitutions, blocks, wrappers, scripts and batches. */
  depth: 64,
  /** Commands interpreted, over and above one for each character of the call. */
  steps: 20_000,
  /** Words that one brace expansion may give. */
  braceWords: 4096,
  /** Time to understand one call, the disk's answers included. */
  milliseconds: 3000,
} as const;

/** What a quick analysis may take: a few milliseconds' worth of steps, of code, and of text that is only written. */
export const QUICK = { steps: 2000, codeLength: 16 * 1024, writtenLength: 512 * 1024 };

/** Handling this many characters costs as much as one command. */
export const CHARACTERS_PER_STEP = 16;

/** So does comparing this many pairs of characters. */
export const PAIRS_PER_STEP = 2048;

export class LimitExceeded extends Error {}

/** Unlike the other limits, this one ends the whole analysis wherever it is reached. */
export class OutOfTime extends Error {}

/** Ends a quick analysis of a call that needs a longer one. */
export class NotQuick extends Error {}

import type { Effect, ToolCall } from "@clawsentry/effects";

type FileEffect = Effect<"delete" | "discard" | "write">;

export interface CompareRequest {
  call: ToolCall;
  workspace: string;
  /** The call's command or main argument, not redacted. */
  subject: string;
  /** When the answer is needed, in milliseconds since the epoch. */
  deadline?: number;
}

export interface CheckpointRequest extends CompareRequest {
  /** What the call is known to do to files on this machine, in the workspace or not. */
  effects: FileEffect[];
  /** Those of them whose loss is no surprise. */
  stated?: FileEffect[];
  /** Paths outside the workspace that the call may be about to make. */
  mentioned?: string[];
  /** Paths outside the workspace that the call's programs could change, though none is known to. */
  handed?: string[];
  /** False for a folder such as `/`, of which only what the call names is saved. */
  isProject?: boolean;
  /** The call waits for a person. */
  stopped?: boolean;
  /** Given for a call that may write what it does not name: until when it can wait for all of the workspace. */
  wholeBy?: number;
  /** The start of the user's last prompt, redacted. */
  prompt?: string;
  /** From the session's last result. */
  seen?: string;
}

interface Sighting {
  /** Stands for the workspace as it is at this moment. */
  seen?: string;
  /** Paths that somebody else made or changed. */
  foreign?: string[];
}

export type SaveResult = Sighting & {
  /** Given when the call is known to destroy something that is there. */
  id?: string;
  /** `wholeBy` came before all of the workspace was saved, and another try will get further. */
  unfinished?: boolean;
} & (
    | { saved: true }
    /** Without `unsaved`, nothing is saved. With it, all is but those effects' paths, each for its reason. */
    | { saved: false; reason: string; unsaved?: ReadonlyMap<Effect, string> }
  );

/** What a call was seen to do. */
export interface Comparison extends Sighting {
  /** Left out if it changed nothing. */
  checkpoint?: string;
  /** The outermost paths that are new. */
  created: string[];
  /** Files that it changed, with git's id for what each held before. */
  edited?: { path: string; was: string }[];
  moved: { from: string; to: string }[];
  /** Files whose content is gone from the disk and from git, which the call did not state. */
  lost: { path: string; saved: boolean }[];
  /** Checkpoints of the last day that were pruned, with the only copy of something. */
  pruned?: string[];
}

/** Saves the disk before a call that may write, and compares it afterwards. */
export interface Checkpoints {
  save(request: CheckpointRequest): Promise<SaveResult>;
  /** Undefined for a call that nothing was saved for. */
  compare?(request: CompareRequest): Promise<Comparison | undefined>;
}

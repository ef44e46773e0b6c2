import * as v from "valibot";

export const checkpointViewSchema = v.object({
  id: v.string(),
  saved_at: v.string(),
  workspace: v.string(),
  tool_name: v.nullable(v.string()),
  /** The call's command or main argument. */
  cause: v.string(),
  prompt: v.nullable(v.string()),
  /** Null until the disk has been compared. */
  changed: v.nullable(v.object({ added: v.number(), modified: v.number(), deleted: v.number() })),
  /** The restore that has taken it back. */
  undone_by: v.nullable(v.string()),
});

export const sessionChangesSchema = v.object({
  checkpoints: v.array(checkpointViewSchema),
  total: v.number(),
});

export const checkpointDiffSchema = v.object({
  /** The first 500 of `total`. A path is from the workspace where it lies in it. */
  files: v.array(
    v.object({
      path: v.string(),
      change: v.picklist(["added", "modified", "deleted"]),
      patch: v.optional(v.string()),
      note: v.optional(v.string()),
    }),
  ),
  total: v.number(),
});

export const restoreResultSchema = v.object({
  restored: v.number(),
  removed: v.number(),
  /** The paths that had later changes too, which `undo_id` brings back. */
  newer: v.array(v.string()),
  failed: v.array(v.object({ path: v.string(), reason: v.string() })),
  /** Branches and stashes whose commits are back in the repository, with no name yet. */
  refs: v.array(v.object({ kind: v.picklist(["branch", "stash"]), name: v.string(), commit: v.string() })),
  /** The checkpoint that undoes this restore. */
  undo_id: v.nullable(v.string()),
});

export type CheckpointView = v.InferOutput<typeof checkpointViewSchema>;
export type SessionChanges = v.InferOutput<typeof sessionChangesSchema>;
export type CheckpointDiff = v.InferOutput<typeof checkpointDiffSchema>;
export type RestoreResult = v.InferOutput<typeof restoreResultSchema>;

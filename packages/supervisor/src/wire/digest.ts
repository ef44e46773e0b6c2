import * as v from "valibot";
import { time } from "./common.js";

/** Calls that were alike, counted. `command` and `reason` are those of the latest. */
const group = { command: v.string(), reason: v.string(), count: v.number(), last_at: time };

const projectDigestSchema = v.object({
  project: v.string(),
  stopped: v.array(v.object(group)),
  asked: v.array(v.object({ ...group, outcomes: v.record(v.string(), v.number()) })),
  /** How many questions ended in each way, and who answered them. */
  answered: v.array(v.object({ outcome: v.string(), by: v.nullable(v.string()), count: v.number() })),
  lost: v.array(v.object({ at: time, message: v.string(), checkpoint: v.nullable(v.string()) })),
  /** Questions that came more than once and would come again, each with the command that ends them. */
  repeats: v.array(v.object({ ...group, allow: v.string() })),
});
export type ProjectDigest = v.InferOutput<typeof projectDigestSchema>;

export const digestSchema = v.object({
  since: time,
  projects: v.array(projectDigestSchema),
  /** There were more stopped calls than are read, so the oldest are left out. */
  truncated: v.boolean(),
});
export type Digest = v.InferOutput<typeof digestSchema>;

import * as v from "valibot";
import { time } from "./common.js";

export const grantViewSchema = v.object({
  id: v.string(),
  project: v.string(),
  /** In plain words. */
  frees: v.array(v.string()),
  /** The call that it was given for. */
  command: v.string(),
  by: v.string(),
  created_at: time,
  expires_at: v.nullable(time),
  uses: v.number(),
  last_used_at: v.nullable(time),
});
export type GrantView = v.InferOutput<typeof grantViewSchema>;

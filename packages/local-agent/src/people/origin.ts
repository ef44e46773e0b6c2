import * as v from "valibot";
import type { Origin } from "../types.js";

const text = v.string();

/** What is stored of an `Origin`: who spoke and where, and nothing of their rights. */
export const originSchema = v.object({
  channel: text,
  chatId: text,
  sessionKey: text,
  principal: text,
  senderId: v.optional(text),
  thread: v.optional(text),
  shared: v.optional(v.boolean()),
});

/** Whether `earlier` was in a direct chat, and `later` is in a group or from someone else. */
export const isPrivateFrom = (earlier: Origin, later: Origin): boolean =>
  !earlier.shared && (later.shared === true || later.principal !== earlier.principal);

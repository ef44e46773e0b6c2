import * as v from "valibot";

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

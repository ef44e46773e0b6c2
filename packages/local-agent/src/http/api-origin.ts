import { escapeIdentifier } from "@clawsentry/auth-context";
import type { Origin } from "../types.js";

/** The key's holder is the owner. Each `user` for whom they ask is a sender of its own, with its own sessions. */
export function apiOrigin(chatId: string, user?: string | null): Origin {
  if (!user) return { channel: "api", chatId, sessionKey: `api:${chatId}`, principal: "api:user" };
  const id = escapeIdentifier(user);
  // `session_id` may be any text, so no key that starts with "api:" is free.
  return {
    channel: "api",
    chatId,
    sessionKey: `api-user:${id}/${chatId}`,
    principal: `api:user:${id}`,
    senderId: user,
  };
}

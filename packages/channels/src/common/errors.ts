import { messageOf } from "@clawsentry/common";

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export function messageWithCause(error: unknown): string {
  const message = messageOf(error);
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause.message : "";
  return message.includes(cause) ? message : `${message}: ${cause}`;
}

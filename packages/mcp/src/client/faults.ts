import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from "@modelcontextprotocol/client";
import { UnreachableError } from "../safe-fetch/errors.js";

/** The code under which our transport reports a response stream that ended with no response. */
export const STREAM_LOST = -31_999;

/**
 * `unsent`: the server did not act, so a retry is safe. `expired`: likewise, as it has forgotten the session.
 * `lost` and `timeout`: it may have acted. `final`: trying again would change nothing.
 */
export type Fault = "unsent" | "expired" | "lost" | "timeout" | "final";

function httpFault({ status, message }: SdkHttpError, hasSession: boolean): Fault {
  // The protocol says 404, but many servers answer an unknown session with 400.
  if (hasSession && (status === 404 || (status === 400 && /session|not initialized/i.test(message)))) {
    return "expired";
  }
  if (status === 408 || status === 429) return "unsent";
  return status >= 502 && status <= 504 ? "lost" : "final";
}

export function classify(error: unknown, hasSession = false): Fault {
  if (error instanceof UnreachableError) return "unsent";
  if (error instanceof SdkHttpError) return httpFault(error, hasSession);
  if (error instanceof ProtocolError) return error.code === STREAM_LOST ? "lost" : "final";
  if (error instanceof SdkError) {
    if (error.code === SdkErrorCode.RequestTimeout) return "timeout";
    if (error.code === SdkErrorCode.NotConnected) return "expired";
    return error.code === SdkErrorCode.ConnectionClosed ? "lost" : "final";
  }
  // These are how fetch reports a body that was cut, and a socket that broke.
  if (error instanceof SyntaxError) return "lost";
  return error instanceof TypeError && error.cause !== undefined ? "lost" : "final";
}

/** For a request that failed: whether the server may have carried it out. Only its own refusal rules that out. */
export function mayHaveActed(error: unknown): boolean {
  if (error instanceof ProtocolError) return error.code === STREAM_LOST;
  if (error instanceof SdkHttpError) return error.status >= 500;
  const fault = classify(error);
  return fault !== "unsent" && fault !== "expired";
}

export function outcomeOf(error: unknown, signal?: AbortSignal) {
  if (signal?.aborted) return "cancelled";
  return classify(error) === "timeout" ? "timeout" : "error";
}

export const timedOut = (message: string) => new SdkError(SdkErrorCode.RequestTimeout, message);

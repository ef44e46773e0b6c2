import { messageOf } from "../json.js";
import type { GuardedCall, ProxyGuard } from "./guard.js";
import { textOf } from "./messages.js";

/** The client has just been woken, often on this very core, and should get to run first. */
const HEAD_START_MS = 1;

/** Hands results to the guard in order, after they have gone to the client. */
export function createScans(guard: ProxyGuard, onWarning?: (message: string) => void) {
  const waiting: [call: GuardedCall, result: unknown][] = [];
  let done: Promise<unknown> = Promise.resolve();

  /** Resolves once every result so far has been scanned. */
  function finish(): Promise<unknown> {
    for (const [call, result] of waiting.splice(0)) {
      done = done
        .then(() => guard.observe(call, textOf(result)))
        .catch((error) => onWarning?.(`a result was not scanned: ${messageOf(error)}`));
    }
    return done;
  }

  return {
    finish,
    add(call: GuardedCall, result: unknown): void {
      if (waiting.push([call, result]) === 1) setTimeout(finish, HEAD_START_MS);
    },
  };
}

import { isObject, messageOf } from "@clawsentry/common";
import type { JsonObject } from "../json.js";
import type { GuardedCall, ProxyGuard } from "./guard.js";
import { textOf } from "./messages.js";

/** A response with the guard's note added where the model will read it. */
export function withNote(response: JsonObject, note: string): JsonObject {
  const { result, error } = response;
  if (isObject(error)) return { ...response, error: { ...error, message: `${error.message}\n\n${note}` } };
  if (!isObject(result) || !Array.isArray(result.content)) return response;
  return { ...response, result: { ...result, content: [...result.content, { type: "text", text: note }] } };
}

/** Hands results to the guard in order. */
export function createScans(guard: ProxyGuard, onWarning?: (message: string) => void) {
  let done: Promise<unknown> = Promise.resolve();
  return {
    /** Resolves once every result so far has been scanned. */
    finish: () => done,
    /** `then` gets the guard's note, if it has one, and is called even if the guard fails. */
    add(call: GuardedCall, result: unknown, then?: (note: string | undefined) => void): void {
      done = done
        .then(() => guard.observe(call, textOf(result)))
        .catch((error) => void onWarning?.(`a result was not scanned: ${messageOf(error)}`))
        .then((seen) => then?.(seen?.note));
    },
  };
}

import { redact } from "@clawsentry/effects/secrets";
import type { ReviewRequest } from "@clawsentry/engine";
import * as v from "valibot";
import { clipEvenly } from "../brief.js";
import type { L3Options } from "../options.js";
import { defineTool, type ReviewTool } from "./tool.js";

const MAX_CALLS = 50;
const MAX_COMMAND_CHARACTERS = 600;

/** It takes no session id, so a review sees only the session that it is about. */
export function historyTool({ call, history }: ReviewRequest, recorded: L3Options["history"]): ReviewTool {
  return defineTool(
    "read_history",
    "The session's earlier calls and their verdicts, newest first.",
    v.object({
      limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_CALLS)), 20),
    }),
    async ({ limit }) => {
      const calls =
        recorded && call.sessionId
          ? (await recorded(call.sessionId, limit)).map((past) => ({
              ...past,
              command: clipEvenly(redact(past.command), MAX_COMMAND_CHARACTERS),
            }))
          : history.slice(-limit).reverse();
      return calls.map((past) => JSON.stringify(past)).join("\n") || "This is the session's first call.";
    },
  );
}

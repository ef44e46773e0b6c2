import { createEvent, type Fields, type WireDecision } from "@clawsentry/ahp/wire";
import type { HookOptions } from "./hook/run-hook.js";
import { withDeadline } from "./judge.js";

export interface OwnCall {
  tool: string;
  input: unknown;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
  argumentNames?: readonly string[];
  cwd: string;
  sessionId: string;
  agentId: string;
  principal?: string;
}

/** The engine reads 65,536 characters at a time, so a long result goes to it in overlapping pieces. */
const PIECE_LENGTH = 65_000;
const PIECE_STEP = 64_000;
const MAX_SCANNED = 16 * PIECE_STEP;

/** How our own programs put their calls to the same judge as a coding agent's hook. */
export function ownCaller({ judge, around, timeoutMs }: HookOptions, framework: string) {
  function ask(type: "pre_action" | "post_action", call: OwnCall, waitMs: number, more?: Fields) {
    const { tool, input, annotations, principal } = call;
    const event = createEvent({
      event_type: type,
      session_id: call.sessionId,
      agent_id: call.agentId,
      source_framework: framework,
      payload: { tool, arguments: input, working_directory: call.cwd, ...more },
    });
    const context = {
      caller_adapter: `clawsentry-${framework}`,
      home: around.home,
      annotations,
      argument_names: call.argumentNames,
      principal,
    };
    const verdict = judge(event, { ...context, wait_ms: waitMs, client_changes_input: true });
    return withDeadline(verdict, timeoutMs, "no verdict came");
  }

  return {
    check: (call: OwnCall, waitMs: number): Promise<WireDecision> => ask("pre_action", call, waitMs),
    async observe(call: OwnCall, text: string): Promise<void> {
      for (let start = 0; start < Math.min(text.length, MAX_SCANNED); start += PIECE_STEP) {
        await ask("post_action", call, 0, { result: text.slice(start, start + PIECE_LENGTH) });
      }
    },
  };
}

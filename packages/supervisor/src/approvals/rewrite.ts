import { isObject } from "@clawsentry/common";
import { redactDeep } from "@clawsentry/effects/secrets";
import type { Decision, Engine, Json } from "@clawsentry/engine";
import type { Approval } from "@clawsentry/store";
import type { Answer } from "../events.js";
import { inputOf } from "../record/build.js";
import { cwdOf } from "../record/views.js";

type Rewrite = NonNullable<Answer["rewrite"]>;

/** The input that an operator's rewrite would run and what the rules say of it, or why it cannot be used. */
export async function judgeRewrite(
  engine: Engine,
  { call, session_id }: Approval,
  rewrite: Rewrite,
): Promise<{ input: Json; decision: Decision } | { error: string }> {
  if (call.tool === null) return { error: "Only a tool call can be rewritten" };
  let input: Json;
  if ("command" in rewrite) {
    const original = Object(inputOf(call)) as Record<string, Json>;
    if (rewrite.command.trim() === "") return { error: "The new command is empty" };
    if (typeof original.command !== "string" || call.detail.truncated) {
      return { error: `This ${call.tool} call has no command that can be replaced; give its whole input` };
    }
    input = { ...original, command: rewrite.command };
  } else input = rewrite.input;
  if (!isObject(input)) return { error: 'A tool\'s input is a JSON object, such as {"path": "notes.txt"}' };

  if (JSON.stringify(input).includes("[REDACTED]")) {
    return {
      error: "The rewrite holds [REDACTED] where a secret was hidden, and would run with those words",
    };
  }
  if (redactDeep(input) !== input) {
    return {
      error: "The rewrite holds a secret, which would be stored; name an environment variable instead",
    };
  }

  // This only spares the operator a wasted answer. The rewrite is judged in full when it is used.
  const decision = await engine.evaluate(
    {
      tool: call.tool,
      input,
      cwd: cwdOf(call),
      workspace: call.workspace ?? undefined,
      sessionId: session_id,
    },
    { preview: true, remote: true },
  );
  return { input, decision };
}

/** As `judgeRewrite`, and one that would be blocked cannot be used either. */
export async function checkRewrite(
  engine: Engine,
  approval: Approval,
  rewrite: Rewrite,
  byOperator: boolean,
): Promise<{ input: Json } | { error: string }> {
  const judged = await judgeRewrite(engine, approval, rewrite);
  if ("error" in judged) return judged;
  const { verdict, reason, operatorsOnly } = judged.decision;
  if (verdict === "block") return { error: `The rewrite is itself blocked: ${reason}` };
  return operatorsOnly && !byOperator
    ? { error: `Only the team's operators may allow the rewrite: ${reason}` }
    : judged;
}

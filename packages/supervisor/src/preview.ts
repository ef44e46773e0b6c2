import type { Decision, ToolCall } from "@clawsentry/engine";
import { KEPT, redactRecord } from "@clawsentry/store/redact";
import { judgeRewrite } from "./approvals/rewrite.js";
import type { Context } from "./context.js";
import { toRecord } from "./record/build.js";
import { decided, newEventId } from "./record/outcome.js";
import { callView, cwdOf } from "./record/views.js";
import type { Supervisor } from "./supervisor-types.js";

/** Verdicts that are only shown, and neither recorded nor remembered. */
export function previews({
  store,
  engine,
  grants,
  now,
}: Context): Pick<Supervisor, "preview" | "previewRewrite"> {
  function view(call: ToolCall, decision: Decision) {
    const event = { type: "pre_action", sessionId: call.sessionId ?? "", call } as const;
    return callView(
      redactRecord(toRecord(event, decided(newEventId(), decision), now(), true), KEPT.stopped),
    );
  }
  return {
    preview: async (call) =>
      view(call, await engine.evaluate(call, { preview: true, permits: grants.lookup })),
    async previewRewrite(id, rewrite) {
      const approval = await store.approval(id);
      if (!approval) return undefined;
      const judged = await judgeRewrite(engine, approval, rewrite);
      if ("error" in judged) return judged;
      const { call, session_id: sessionId } = approval;
      return view(
        { tool: call.tool ?? "", input: judged.input, cwd: cwdOf(call), sessionId },
        judged.decision,
      );
    },
  };
}

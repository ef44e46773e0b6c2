import type { Fields } from "@clawsentry/ahp/wire";
import { isObject, Recent } from "@clawsentry/common";
import type { EventKind } from "../hook/read-event.js";
import { failureMessage } from "../hook/reply.js";
import { answerEvent, type HookOptions } from "../hook/run-hook.js";

const APPROVAL_TIMEOUT_MS = 120_000;
/** OpenClaw's approval requests take no longer a description. */
const MAX_DESCRIPTION_LENGTH = 256;
const MAX_KEPT_RUNS = 1000;

/** The part of OpenClaw's plugin API that is used. */
export interface OpenClawApi {
  on(name: string, handler: (event: Fields, context?: Fields) => Promise<Fields | undefined>): void;
  config?: { agents?: { defaults?: { workspace?: string } } };
  runtime?: { agent?: { resolveAgentWorkspaceDir(config: unknown, agentId: unknown): string } };
}

/** Code Mode's `exec` takes JavaScript, under the same name as the shell's. */
const toolOf = (event: Fields) => (event.toolKind === "code_mode_exec" ? "code_mode_exec" : event.toolName);

/** OpenClaw can ask only in a chat that a person started. Elsewhere it refuses, with nothing left to approve. */
const isUnattended = ({ trigger = "user", requester }: Fields) =>
  trigger !== "user" || (isObject(requester) && requester.channel === undefined);

/** Schedules, other sessions and subagents send prompts too. */
const isTyped = ({ trigger = "user", inputProvenance, sessionKey }: Fields) =>
  trigger === "user" &&
  (!isObject(inputProvenance) || inputProvenance.kind === "external_user") &&
  !String(sessionKey).includes(":subagent:");

/** OpenClaw lays new parameters over the old ones, so each old one is cleared first. */
function replacing(params: unknown, input: Fields): Fields {
  const cleared = Object.keys(isObject(params) ? params : {}).map((key) => [key, undefined]);
  return { ...Object.fromEntries(cleared), ...input };
}

export function registerOpenClaw(api: OpenClawApi, options: HookOptions): void {
  // Only a run's prompt comes with its workspace and with what started it.
  const runs = new Recent<Fields, unknown>(MAX_KEPT_RUNS);

  function withRun(context: Fields): Fields {
    const { runId, workspaceDir, trigger } = context;
    if (runId !== undefined && workspaceDir !== undefined) runs.set(runId, { workspaceDir, trigger });
    return { ...runs.get(runId), ...context };
  }

  function workspaceOf({ workspaceDir, agentId = "main" }: Fields): unknown {
    const usual = api.config?.agents?.defaults?.workspace ?? "~/.openclaw/workspace";
    return (
      workspaceDir ??
      api.runtime?.agent?.resolveAgentWorkspaceDir(api.config, agentId) ??
      usual.replace(/^~(?=\/|$)/, () => options.around.home)
    );
  }

  async function send(kind: EventKind, event: Fields, given: Fields = {}) {
    const context = withRun(given);
    const workspace = workspaceOf(context);
    const payload = {
      session_id: context.sessionId ?? event.sessionId ?? context.sessionKey,
      cwd: workspace,
      workspace_cwd: workspace,
      tool_name: toolOf(event),
      tool_input: event.params,
      tool_response: event.result,
      error: event.error,
      prompt: event.currentUserMessage ?? event.prompt,
      source: isTyped(context) ? "user" : "agent",
      last_assistant_message: Array.isArray(event.assistantTexts) ? event.assistantTexts.at(-1) : undefined,
    };
    const client = { name: "openclaw", asks: !isUnattended(context), changes: true };
    return answerEvent(kind, payload, client, options);
  }

  api.on("before_tool_call", async (event, context) => {
    const answer = await send("pre_action", event, context).catch(
      (error: unknown) => ({ kind: "deny", message: failureMessage(error) }) as const,
    );
    if (answer.kind === "pass") return undefined;
    if (answer.kind === "change") return { params: replacing(event.params, answer.input) };
    if (answer.kind === "deny") return { block: true, blockReason: answer.message };
    return {
      requireApproval: {
        title: "ClawSentry",
        description: answer.message.slice(0, MAX_DESCRIPTION_LENGTH),
        timeoutMs: APPROVAL_TIMEOUT_MS,
        allowedDecisions: ["allow-once", "deny"],
      },
    };
  });

  const reported: Record<string, EventKind> = {
    after_tool_call: "post_action",
    before_prompt_build: "pre_prompt",
    llm_output: "post_response",
    session_start: "session_start",
    session_end: "session_end",
  };
  const ignore = () => undefined;
  for (const [name, kind] of Object.entries(reported)) {
    api.on(name, (event, context) => send(kind, event, context).then(ignore, ignore));
  }
}

import type { Fields } from "@clawsentry/ahp/wire";
import type { EventKind } from "../hook/read-event.js";
import { failureMessage } from "../hook/reply.js";
import { answerEvent, type HookOptions } from "../hook/run-hook.js";

const CLIENT = { name: "opencode", asks: false, changes: true };
const SESSION_EVENTS: Record<string, EventKind> = {
  "session.created": "session_start",
  "session.deleted": "session_end",
};

interface ToolUse {
  tool: string;
  sessionID: string;
  args?: Fields;
}

/** A `synthetic` part is OpenCode's own, such as the text of an attached file. */
interface Part {
  text?: string;
  synthetic?: boolean;
}

interface SessionEvent {
  type: string;
  properties?: { info?: { id?: string; parentID?: string } };
}

/** The hooks of an OpenCode plugin, for the project in `directory`. A throw denies the call. */
export function opencodePlugin({ directory }: { directory?: string }, options: HookOptions) {
  // A subagent has a session of its own, but works for the user's, and its prompts are not the user's.
  const userSessions = new Map<unknown, string>();
  const adopt = (child: unknown, parent: string) =>
    userSessions.set(child, userSessions.get(parent) ?? parent);

  function send(kind: EventKind, sessionId: string | undefined, fields: Fields = {}) {
    const user = userSessions.get(sessionId);
    const ids = { session_id: user ?? sessionId, agent_id: user && sessionId };
    return answerEvent(kind, { ...ids, cwd: directory, ...fields }, CLIENT, options);
  }
  const report = (...event: Parameters<typeof send>) => send(...event).then(ignore, ignore);

  return {
    async "tool.execute.before"({ tool, sessionID }: ToolUse, output: { args: Fields }): Promise<void> {
      if (tool === "task" && output.args.task_id) adopt(output.args.task_id, sessionID);
      const answer = await send("pre_action", sessionID, { tool_name: tool, tool_input: output.args }).catch(
        (error: unknown) => ({ kind: "deny", message: failureMessage(error) }) as const,
      );
      if (answer.kind === "pass") return;
      if (answer.kind !== "change") throw new Error(answer.message);
      // OpenCode runs the object that it handed over, so that one is changed.
      for (const key of Object.keys(output.args)) delete output.args[key];
      Object.assign(output.args, answer.input);
    },
    async "tool.execute.after"({ tool, sessionID, args }: ToolUse, result?: { output?: unknown }) {
      const fields = { tool_name: tool, tool_input: args, tool_response: result };
      const answer = await send("post_action", sessionID, fields).catch(ignore);
      // The model reads the object that OpenCode handed over.
      if (answer?.kind === "pass" && answer.note && typeof result?.output === "string")
        result.output += `\n\n${answer.note}`;
    },
    async "chat.message"({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }) {
      for (const source of ["agent", "user"]) {
        const prompt = parts.flatMap(({ text, synthetic }) =>
          text && (synthetic ? "agent" : "user") === source ? text : [],
        );
        if (prompt.length > 0) await report("pre_prompt", sessionID, { prompt, source });
      }
    },
    async "experimental.text.complete"({ sessionID }: { sessionID: string }, { text }: Part) {
      if (!userSessions.has(sessionID))
        await report("post_response", sessionID, { last_assistant_message: text });
    },
    async event({ event }: { event: SessionEvent }) {
      const kind = SESSION_EVENTS[event.type];
      if (!kind) return;
      const { id, parentID } = event.properties?.info ?? {};
      if (parentID) adopt(id, parentID);
      else await report(kind, id);
    },
  };
}

function ignore(): undefined {}

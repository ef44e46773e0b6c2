import { createEvent, type Fields } from "@clawsentry/ahp/wire";
import type { AgentEvent } from "@clawsentry/engine";
import type { AskGateway, AskJudge } from "./judge.js";

function payloadOf(event: AgentEvent): Fields {
  if ("call" in event) {
    const { tool, input, cwd } = event.call;
    return {
      tool,
      arguments: input,
      working_directory: cwd,
      result: "output" in event ? event.output : undefined,
    };
  }
  if (event.type === "pre_prompt") return { prompt: event.text, words: event.words, author: event.author };
  if (event.type === "post_response") return { closing_words: event.reply ?? "" };
  return event.payload as Fields;
}

/** Writes each event in the wire's form, for a judge in another process. */
export const overWire =
  (gateway: AskGateway): AskJudge =>
  (event, asking) => {
    const { framework = "unknown", agentId = framework } = event;
    const call = "call" in event ? event.call : undefined;
    const sent = createEvent({
      event_type: event.type === "confirmation" ? "session" : event.type,
      event_subtype: event.subtype,
      session_id: event.sessionId,
      agent_id: agentId,
      source_framework: framework,
      payload: payloadOf(event),
    });
    return gateway(sent, {
      caller_adapter: event.adapter,
      principal: event.principal,
      confined: event.confined,
      home: call?.home,
      workspace_root: call?.workspace,
      annotations: call?.annotations,
      argument_names: call?.argumentNames,
      roots: call?.roots,
      env: call?.env,
      remote: asking.remote,
      wait_ms: asking.waitMs,
      client_asks_user: asking.asksUser,
      client_changes_input: asking.changesInput,
      unattended: asking.unattended,
    });
  };

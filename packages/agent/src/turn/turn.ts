import { randomUUID } from "node:crypto";
import type { AssistantMessage, Message } from "@clawsentry/models";
import { unansweredCalls } from "../session/mend.js";
import type { Session } from "../session/session.js";
import type { CallRecord, TurnRequest, TurnResult } from "../types.js";
import { Conversation, type Settings } from "./conversation.js";
import { Progress } from "./progress.js";
import { runRound } from "./round.js";

/** Some servers give every call the same id, or none, and results are matched by id. */
function withDistinctIds(message: AssistantMessage, earlier: readonly Message[]): AssistantMessage {
  const seen = new Set(["", ...earlier.flatMap((result) => (result.role === "tool" ? result.callId : []))]);
  const toolCalls = message.toolCalls?.map((call) => {
    const id = seen.has(call.id) ? `call_${randomUUID().slice(0, 8)}` : call.id;
    seen.add(id);
    return { ...call, id };
  });
  return { ...message, toolCalls };
}

/** The loop. Each step is saved as it happens, and by default a turn that the model never answered leaves no trace. */
export async function runTurn(
  settings: Settings,
  session: Session,
  request: TurnRequest,
): Promise<TurnResult> {
  const { id, principal, onEvent, tools: offered = [], signal = new AbortController().signal } = request;
  const { maxToolIterations, maxToolResultChars } = settings.limits;
  const { onWarning } = settings;
  const cwd = request.folders?.work ?? settings.workspace;
  const guard = request.guard ?? settings.guard;
  const scope = { guard, cwd, session, principal, signal, onEvent, onWarning, maxToolResultChars };
  const calls: CallRecord[] = [];
  const conversation = new Conversation(settings, session, request, calls);
  const progress = new Progress();
  const outcome = { calls, usage: conversation.usage, model: (request.model ?? settings.model).id };

  const last = id !== undefined && id === session.turn ? session.messages.at(-1) : undefined;
  const ended = last?.role === "assistant" && !last.toolCalls?.length;
  if (ended && request.accept?.() !== false) {
    request.onText?.(last.content);
    return { ...outcome, content: last.content, stopReason: "stop" };
  }

  const isNew = session.messages.length === 0 && !session.summary && !session.binding;
  if (isNew && request.history?.length) session.append({ messages: [...request.history] });
  let unsaved: Message[] = last && !ended ? [] : [{ role: "user", content: request.message }];
  if (request.keepUnanswered && unsaved.length > 0) session.append({ turn: id, messages: unsaved.splice(0) });
  for (let step = 0; step < maxToolIterations; step++) {
    const tools = typeof offered === "function" ? await offered(session) : offered;
    const open = step === 0 && last && request.finishesCalls ? unansweredCalls(session.messages) : [];
    if (open.length > 0) calls.push(...(await runRound(open, tools, scope, progress)));
    const listed = tools.filter((tool) => !tool.unlisted);
    const { message: written, finishReason, model } = await conversation.ask(unsaved, listed);
    const message = withDistinctIds(written, session.messages);
    session.append({ turn: id, messages: [...unsaved, message] });
    unsaved = [];
    if (!message.toolCalls?.length) {
      const stopReason =
        finishReason === "length" || finishReason === "content-filter" ? finishReason : "stop";
      return { ...outcome, model, content: message.content, stopReason };
    }
    calls.push(...(await runRound(message.toolCalls, tools, scope, progress)));
  }

  const content = `I stopped after ${maxToolIterations} rounds of tool calls without finishing.`;
  session.append({ messages: [{ role: "assistant", content }] });
  request.onText?.(content);
  return { ...outcome, content, stopReason: "max-iterations" };
}

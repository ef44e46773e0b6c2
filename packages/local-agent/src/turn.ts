import { mkdirSync } from "node:fs";
import type { GuardRequest, SessionView, Tool, TurnRequest, TurnResult } from "@clawsentry/agent";
import { escapeIdentifier } from "@clawsentry/auth-context";
import { messageOf } from "@clawsentry/common";
import type { ContextBinding } from "@clawsentry/mcp";
import { wallClock } from "./cron/schedule.js";
import { guardFor } from "./guard.js";
import { AGENT_ID, type Parts } from "./parts.js";
import { enter } from "./people/enter.js";
import type { Rights } from "./people/rights.js";
import { openServers, type TurnServers } from "./play/servers.js";
import { withAttachedText } from "./reading/attached.js";
import { scrubbed } from "./secrets.js";
import { attachmentsOf } from "./tools/domain.js";
import { Fence } from "./tools/fence.js";
import { goalInstructions, goalOf } from "./tools/goals.js";
import { builtInTools, type Scope } from "./tools/index.js";
import { ONLY_THIS_CHAT } from "./tools/message.js";
import { needsSandbox } from "./tools/sandbox.js";
import type { Turn } from "./turn-types.js";
import type { Attachment, Origin, Outlet } from "./types.js";

export interface FinishedTurn extends TurnResult {
  /** The context that the turn ended in. */
  binding?: ContextBinding;
}

const SUBAGENT =
  "You are a subagent. Do the task, then reply with a short report for the agent that sent you.";
const SHARED =
  "Several people read this chat. Its memory and files are the group's own, and you cannot reach anyone's private ones from here.";
const GUEST =
  "You are talking to a guest of your owner. The memory and files here are this guest's own, and you cannot reach anyone else's.";

async function otherChat(
  { agent, outlets }: Parts,
  from: Origin,
  channel: string,
  chatId: string,
): Promise<Outlet> {
  const sessionKey = `${channel}:${escapeIdentifier(chatId)}`;
  const open = outlets.get(channel);
  if (!open || !(await agent.sessions(sessionKey)).some(({ key }) => key === sessionKey)) {
    throw new Error(`${channel}:${chatId} is not a connected chat in which you have been spoken to`);
  }
  return open({ channel, chatId, sessionKey, principal: from.principal });
}

/** A sandboxed command must not swap a file for a link between another tool's check and its use. */
function oneAtATime(tool: Tool, { setup, folderUse }: Parts, rights: Rights): Tool {
  if (!needsSandbox(setup, rights)) return tool;
  const { folders } = rights;
  return {
    ...tool,
    run: (input, context) => folderUse.run(folders.work, () => tool.run(input, context), context.signal),
  };
}

function toolsFor(parts: Parts, turn: Turn, rights: Rights, servers: TurnServers): TurnRequest["tools"] {
  const { setup, jobs, goals, network, rightsOf } = parts;
  const fence = new Fence(setup, rights);
  const { origin, outlet, actor, startSubagent } = turn;
  const { config } = setup;
  const { timezone, maxToolResultChars: maxChars } = config.agents.defaults;
  const scope: Scope = {
    ...{ setup, config, fence, jobs, goals, network, timezone, maxChars, origin, outlet, startSubagent },
    rights,
    rightsOf,
    scheduled: actor === "cron",
    otherChat: (channel, chatId) => otherChat(parts, origin, channel, chatId),
  };
  return (session: SessionView) => {
    const served = servers.tools(session);
    return [
      ...builtInTools(scope, session, actor === "subagent").map((tool) => oneAtATime(tool, parts, rights)),
      ...(served.length > 0 ? parts.isolated : []),
    ]
      .filter(({ name }) => rights.mayUse(name))
      .concat(served)
      .map((tool) => scrubbed(tool, parts.scrub));
  };
}

/** The agent goes on with a guest's task as that guest. */
function authorOf({ actor, automatic }: Turn, { owner }: Rights) {
  return !owner ? "guest" : actor || automatic ? "agent" : "user";
}

/** In a group, each message starts with its sender. */
function withoutSpeaker({ text, origin }: Turn): string {
  const tag = `[${origin.principal}] `;
  return text.startsWith(tag) ? text.slice(tag.length) : text;
}

/** A message that names the chat that it is in is a reply, and is judged as one. */
function withoutOwnChat(request: GuardRequest, origin: Origin): GuardRequest {
  const { channel = origin.channel, chat_id: chatId = origin.chatId, ...rest } = request.call.input;
  if (request.call.tool !== "message") return request;
  const here = channel === origin.channel && chatId === origin.chatId;
  return {
    ...request,
    call: { ...request.call, input: here ? rest : { ...rest, channel, chat_id: chatId } },
  };
}

/** One run of the loop, with the tools, guard and chat that belong to its origin. */
export async function runChatTurn(parts: Parts, turn: Turn): Promise<FinishedTurn> {
  const { agent, setup, goals, oversight, onWarning } = parts;
  const { origin, outlet, actor, images, signal, id, keepUnanswered } = turn;
  const { sessionKey, principal, channel, chatId } = origin;
  const rights = parts.rightsOf(origin);
  mkdirSync(rights.folders.work, { recursive: true, mode: 0o700 });
  if (!turn.ephemeral) await enter(parts, origin);
  const servers = await openServers(parts, turn, rights.mayUse);
  const { ephemeral } = servers;
  let { binding } = ephemeral ?? agent.session(sessionKey);
  const goal = ephemeral ? undefined : goalOf(goals, { key: sessionKey, binding });
  const { timezone } = setup.config.agents.defaults;
  const silent = actor === "subagent";
  const sending: unknown[] = [];
  const send = async (attachments: Attachment[]) => outlet.send("", attachments);

  const speaker = { sessionId: sessionKey, principal, agentId: actor ? `${AGENT_ID}/${actor}` : AGENT_ID };
  const heard = oversight.prompt(speaker, withoutSpeaker(turn), authorOf(turn, rights));
  // The model need not wait for this. Its calls do, and are refused if it fails.
  const settled = heard.catch(() => {});
  const guard = guardFor(oversight, speaker.agentId, outlet, rights.confined);
  const message =
    actor || turn.automatic ? turn.text : await withAttachedText(parts, turn, guard, rights.folders.work);

  const result = await agent.runTurn({
    ...{ sessionKey, principal, ephemeral, images, signal, id, keepUnanswered },
    message,
    history: turn.history,
    model: parts.models.of(sessionKey),
    folders: rights.folders,
    note: `[${wallClock(Date.now(), timezone).slice(0, 16)} ${timezone}, channel ${channel}, chat ${chatId}]`,
    instructions: [
      ...servers.instructions,
      silent && SUBAGENT,
      origin.shared ? SHARED : !rights.owner && GUEST,
      goal && goalInstructions(goal),
      turn.instructions,
    ]
      .filter(Boolean)
      .join("\n\n"),
    tools: toolsFor(parts, turn, rights, servers),
    guard: {
      ...guard,
      async check(request) {
        const judged = withoutOwnChat(request, origin);
        // No answer could let it run, so no operator is asked.
        if (rights.confined && judged.call.tool === "message" && "chat_id" in judged.call.input) {
          return { allowed: false, reason: `message failed: ${ONLY_THIS_CHAT}` };
        }
        await heard;
        return guard.check(servers.judged(judged));
      },
    },
    onText: silent ? undefined : outlet.stream,
    onEvent(event) {
      if (event.type === "context_switch") binding = event.binding;
      if (!silent) outlet.event?.(event);
      const attachments = event.type === "tool_end" ? attachmentsOf(event.call.output) : [];
      if (attachments.length === 0) return;
      sending.push(send(attachments).catch((error) => onWarning(`Media was not sent: ${messageOf(error)}`)));
    },
  });
  await Promise.all([...sending, settled]);
  // A question that the guard missed only means that "yes" asks for nothing.
  if (!silent) await oversight.reply(speaker, result.content).catch(() => {});
  return { ...result, binding };
}

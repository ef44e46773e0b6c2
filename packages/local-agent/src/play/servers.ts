import { randomUUID } from "node:crypto";
import {
  type GuardRequest,
  mcpTools,
  type SessionView,
  type Tool,
  type ToolOutput,
  untilAborted,
} from "@clawsentry/agent";
import { escapeIdentifier } from "@clawsentry/auth-context";
import { clip } from "@clawsentry/common";
import { Shortlist, withoutBareHint } from "@clawsentry/tabletop";
import type { Parts } from "../parts.js";
import { forSharedChat } from "../tools/domain.js";
import type { Turn } from "../turn-types.js";
import { admit } from "./access.js";

const MAX_INSTRUCTION_CHARS = 8000;

/** What the model reads of an MCP tool's result. It can then name a bundle from it by its id. */
function forModel(tool: Tool, { bundles, setup }: Parts, session: SessionView, shared?: boolean): Tool {
  const { maxToolResultChars } = setup.config.agents.defaults;
  return {
    ...tool,
    async run(input, context) {
      const result = (await tool.run(input, context)) as ToolOutput;
      const output = shared ? forSharedChat(result, session) : result;
      return { ...output, content: bundles.keep(output.content, context, maxToolResultChars) };
    },
  };
}

/** All that a turn has of the MCP servers, opened once the sender's access to the campaign is checked. */
export async function openServers(
  parts: Parts,
  turn: Turn,
  mayUse: (name: string, server: string) => boolean,
) {
  const { agent, mcp } = parts;
  const { sessionKey, channel, principal, shared, chatId } = turn.origin;
  const conversation = `${channel}:${shared ? "group" : "dm"}:${escapeIdentifier(chatId)}`;
  const { binding } = turn.ephemeral ?? agent.session(sessionKey);
  const facts = { sessionKey, channel, principal, shared, conversation, binding, turnId: randomUUID() };
  const servers = await untilAborted(mcp.openTurn({ kind: "local", ...facts }), turn.signal);
  const { ephemeral, notice } = await admit(agent, servers, turn);
  const usable = () => servers.tools.filter(({ name, server }) => mayUse(name, server));
  const shortlist = new Shortlist(turn.text);
  const guides = [...servers.instructions]
    .filter(([key]) => usable().some(({ server }) => server === key))
    .map(([key, text]) => `# Instructions of the MCP server ${key}\n\n${clip(text, MAX_INSTRUCTION_CHARS)}`);

  return {
    ephemeral,
    instructions: [...guides, notice],
    tools(session: SessionView): Tool[] {
      const names = new Set(usable().map(({ name }) => name));
      const own = mcpTools(servers).filter(({ name }) => names.has(name));
      return shortlist.apply(
        own.map((tool) => forModel(tool, parts, session, shared)),
        session,
      );
    },
    /** A call as the guard is to judge it. */
    judged(request: GuardRequest): GuardRequest {
      const isGameTool = servers.tools.some(
        ({ server, operation, bindsContext }) =>
          bindsContext && request.call.tool === `mcp__${server}__${operation}`,
      );
      return withoutBareHint(request, isGameTool);
    },
  };
}

export type TurnServers = Awaited<ReturnType<typeof openServers>>;

import { type Agent, isSameView } from "@clawsentry/agent";
import {
  type ContextBinding,
  type McpTurn,
  parseContextBinding,
  principalFingerprint,
} from "@clawsentry/mcp";
import type { Turn } from "../turn-types.js";

const UNCONFIRMED =
  "The campaign's server cannot confirm this person's access just now, so the campaign and this chat's history are hidden, and this turn is not remembered. Say so if they ask about either.";

/** Keeps a session campaign-private while nothing is known of what this person may see. */
function unknownView(binding: ContextBinding, principal: string): ContextBinding {
  const unknown = { role: "", audience: "", context_epoch: "", authorization_epoch: undefined };
  return parseContextBinding({
    ...binding,
    ...unknown,
    principal_fingerprint: principalFingerprint(principal),
  });
}

export interface Admission extends Pick<Turn, "ephemeral"> {
  /** For the model. */
  notice?: string;
}

/** Asks the server what the sender may see now, and takes out of view whatever was shown under other rights. */
export async function admit(agent: Agent, servers: McpTurn, turn: Turn): Promise<Admission> {
  const { origin, ephemeral, actor, automatic, signal } = turn;
  const { sessionKey, principal } = origin;
  const { binding } = ephemeral ?? agent.session(sessionKey);
  if (!binding) return { ephemeral };
  const check = await servers.checkContext(binding, signal);
  const sameSender = binding.principal_fingerprint === principalFingerprint(principal);
  if (check.status === "unsupported" && (sameSender || ephemeral)) return { ephemeral };
  const now = check.status === "bound" ? check.binding : undefined;

  // What the agent wrote for itself, such as a job or a report, may quote the campaign.
  const quotes = ephemeral || (sameSender && (actor || automatic));
  const keepsView = now && (binding.role === "" || isSameView(binding, { ...now, ...storyOf(binding) }));
  if (quotes && !keepsView) {
    const cause = check.status === "unreachable" ? `cannot be checked (${check.reason})` : "has changed";
    throw new Error(`This task is private to a campaign, and access to that ${cause}.`);
  }
  if (ephemeral) return { ephemeral: { binding: now } };
  // The history stays as it is, for when the server is back.
  if (check.status === "unreachable")
    return { ephemeral: { binding: unknownView(binding, principal) }, notice: UNCONFIRMED };
  if (now?.context_epoch !== binding.context_epoch)
    await agent.reset(sessionKey, now ?? (sameSender ? undefined : unknownView(binding, principal)));
  return {};
}

/** A branch or a restore changes the story, and not who may read it. */
const storyOf = ({ branch_id, timeline_epoch }: ContextBinding) => ({ branch_id, timeline_epoch });

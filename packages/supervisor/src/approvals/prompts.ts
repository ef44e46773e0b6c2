// A client that asks in its own prompt never says what was answered. A call that then runs was allowed,
// and one that has not run when the conversation moves on was not.
import type { ToolCall } from "@clawsentry/engine";
import type { NewRecord, Transaction } from "@clawsentry/store";
import type { Context } from "../context.js";
import type { AgentEvent } from "../events.js";
import { publish } from "../publish.js";
import { mainArgument, newApproval } from "../record/build.js";
import { APPROVAL_POLICY } from "../record/outcome.js";
import { closeApproval } from "./ledger.js";

const KEY = "supervisor:prompts";
const MAX_PROMPTS = 32;
const BY = "terminal";

interface Prompt {
  id: string;
  eventId: string;
  fingerprint: string;
  /** A hash that the call's result can be matched by. */
  call: string;
}

const promptsIn = (tx: Transaction) => tx.state.get(KEY) as Prompt[] | undefined;

function hashOf({ tool, input }: ToolCall): string {
  return process
    .getBuiltinModule("node:crypto")
    .hash("sha256", JSON.stringify([tool, mainArgument(input) || input]));
}

/** Gives the id under which the outcome will be stored. */
export function notePrompt(tx: Transaction, call: ToolCall, eventId: string, fingerprint: string): string {
  const id = `cs-prompt-${crypto.randomUUID().slice(-12)}`;
  tx.state.set(
    KEY,
    [...(promptsIn(tx) ?? []), { id, eventId, fingerprint, call: hashOf(call) }].slice(-MAX_PROMPTS),
  );
  return id;
}

function endedBy(event: AgentEvent, open: readonly Prompt[]): readonly Prompt[] {
  if (event.type === "post_action") return open.filter(({ call }) => call === hashOf(event.call)).slice(-1);
  const movesOn =
    event.type === "pre_prompt" || event.type === "post_response" || event.subtype === "session:end";
  return movesOn ? open : [];
}

function outcomeOf(asked: NewRecord, ran: boolean, at: number): NewRecord {
  return {
    ...asked,
    at,
    verdict: ran ? "allow" : "block",
    reason: `${ran ? "Allowed" : "Not allowed"} at the agent's own prompt`,
    detail: {
      ...asked.detail,
      source: "operator",
      policy_id: APPROVAL_POLICY,
      grant: ran ? { scope: "once", by: BY } : undefined,
    },
  };
}

export const hasPrompts = (tx: Transaction): boolean => promptsIn(tx) !== undefined;

/** Records the outcome of each prompt that this event shows to be over. */
export async function settlePrompts(
  { store, engine, now }: Context,
  tx: Transaction,
  event: AgentEvent,
): Promise<void> {
  const open = promptsIn(tx) ?? [];
  const ended = endedBy(event, open);
  if (ended.length === 0) return;
  if (ended.length === open.length) tx.state.delete(KEY);
  else
    tx.state.set(
      KEY,
      open.filter((prompt) => !ended.includes(prompt)),
    );

  const { sessionId } = event;
  const ran = event.type === "post_action";
  for (const { id, eventId, fingerprint } of ended) {
    await engine.answer(sessionId, fingerprint, "deny");
    const [asked] = (await store.records({ sessionId, eventId, verdict: "defer", limit: 1 })).records;
    if (!asked) continue;
    const at = now();
    const approval = { ...newApproval(id, fingerprint, asked, at - asked.at), heard: true };
    closeApproval(tx, approval, "resolved", { decision: ran ? "allow-once" : "deny", by: BY, at });
    publish(tx, outcomeOf(asked, ran, at), [], true);
  }
}

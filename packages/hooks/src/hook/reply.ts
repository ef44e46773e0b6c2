import { type Fields, readCall, type WireDecision } from "@clawsentry/ahp/wire";
import { messageOf } from "@clawsentry/common";

/** What a client is to do with a call. There is no "allow": the client's own checks always follow. */
export type HookReply =
  | { kind: "pass"; note?: string }
  | { kind: "deny" | "ask"; message: string }
  | { kind: "change"; input: Fields };

export interface Abilities {
  asks: boolean;
  changes: boolean;
}

const sentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

export function failureMessage(error: unknown): string {
  return `ClawSentry could not judge this, so it is refused: ${sentence(messageOf(error))} \`clawsentry doctor\` checks the set-up.`;
}

function explain(opening: string, { reason, safer, checkpoint }: WireDecision, ...more: string[]): string {
  return [
    reason.startsWith("ClawSentry")
      ? sentence(reason)
      : `${opening}: ${sentence(reason.replace(/^L\d: /, ""))}`,
    ...(safer ? [`Safer: ${sentence(safer)}`] : []),
    ...(checkpoint ? [`The files were saved first (checkpoint ${checkpoint}).`] : []),
    ...more,
  ].join(" ");
}

export function rewrittenCall({ modified_payload: payload }: WireDecision) {
  const call = readCall({ payload: payload ?? {} });
  if ("problem" in call) throw new Error(`the rewritten call cannot be read: ${call.problem}`);
  return call;
}

const forGood = ({ allow_command: allow }: WireDecision) =>
  allow ? [`To allow it always in this project, the user runs, in another terminal: ${allow}`] : [];

/** What an agent is told of a call that is blocked or held. */
export function refusalMessage(verdict: WireDecision): string {
  if (verdict.decision !== "defer") return explain("ClawSentry blocked this", verdict, ...forGood(verdict));
  const { approval_id: id, reason } = verdict;
  const how = `The user grants it with \`clawsentry approve ${id}\` in their own terminal.`;
  const told = id === undefined || reason.includes(`approve ${id}`);
  return explain("ClawSentry held this for approval", verdict, ...(told ? [] : [how]));
}

export function toHookReply(verdict: WireDecision, can: Abilities): HookReply {
  if (verdict.decision === "allow") return { kind: "pass", note: verdict.note };
  if (verdict.decision === "modify") {
    const call = rewrittenCall(verdict);
    if (can.changes) return { kind: "change", input: call.input };
    const message = `ClawSentry: the operator refused this call. Call ${call.tool} with this input instead: ${JSON.stringify(call.input)}`;
    return { kind: "deny", message };
  }
  // A gateway that has opened an approval has put the question to an operator.
  if (verdict.decision === "defer" && can.asks && !verdict.approval_id)
    return { kind: "ask", message: explain("ClawSentry asks first", verdict, ...forGood(verdict)) };
  return { kind: "deny", message: refusalMessage(verdict) };
}

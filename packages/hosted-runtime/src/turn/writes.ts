import { clip } from "@clawsentry/common";
import { type McpOutcome, type McpTool, type McpTurn, unknownOutcome } from "@clawsentry/mcp";
import { type CallEntry, isUnsettled, isWrite, LOST_IN_FLIGHT } from "./call-entry.js";
import { callHash, digestOf, type Progress } from "./progress.js";

export interface TurnCalls {
  mcp: McpTurn;
  progress: Progress;
  /** The trusted context's. */
  idempotencyKey: string;
  /** More of a result's text never reaches the model, so it is not stored beside the result. */
  maxToolResultChars: number;
  /** Throws if another worker has taken over the session. */
  checkHeld(): void;
}

interface ModelCall {
  tool: McpTool;
  input: unknown;
  callId: string;
  signal: AbortSignal;
}

const MAX_QUOTED_CHARS = 2000;

async function send(
  turn: TurnCalls,
  entry: Omit<CallEntry, "position">,
  input: unknown,
  signal: AbortSignal,
) {
  const { idempotencyKey } = entry.sent ?? {};
  const outcome = await turn.mcp.call(entry.tool, input, { signal, idempotencyKey });
  return { ...outcome, text: clip(outcome.text, turn.maxToolResultChars) };
}

function settle({ mcp, progress }: TurnCalls, { sent: _sent, ...entry }: CallEntry, outcome: McpOutcome) {
  progress.record({ ...entry, outcome, revision: mcp.revision });
  return outcome;
}

/** The first write has the turn's key. One that repeats a write of unknown outcome has that write's. */
function keyFor({ progress, idempotencyKey }: TurnCalls, call: string): string {
  const writes = progress.calls.filter(isWrite);
  const last = writes.at(-1);
  if (last?.call === call && isUnsettled(last) && last.sent?.idempotencyKey) return last.sent.idempotencyKey;
  const isTaken = writes.some(({ sent }) => !sent || sent.idempotencyKey !== undefined);
  // Reads are not counted, so a turn that comes again with a new revision gives its writes the same keys.
  return isTaken ? digestOf([idempotencyKey, writes.length]).toString("hex") : idempotencyKey;
}

async function firstTry(turn: TurnCalls, { tool, input, callId, signal }: ModelCall, call: string) {
  const position = turn.progress.nextPosition;
  const sent = { input, idempotencyKey: tool.keyed ? keyFor(turn, call) : undefined };
  const entry = { position, call, tool: tool.name, sent };
  turn.progress.record({ ...entry, cursor: { position, callId } });
  // Checked again after the record, so that a worker that takes over is sure to read it.
  turn.checkHeld();
  return settle(turn, entry, await send(turn, entry, input, signal));
}

/** A write that was under way at a crash is sent again only if its server can tell the repeat. */
async function recover(turn: TurnCalls, entry: CallEntry, signal: AbortSignal): Promise<McpOutcome> {
  if (!entry.sent?.idempotencyKey) return settle(turn, entry, unknownOutcome(LOST_IN_FLIGHT));
  const outcome = await send(turn, entry, entry.sent.input, signal);
  const isRefused = outcome.isError && !outcome.unknown;
  return settle(turn, entry, isRefused ? unknownOutcome(`${LOST_IN_FLIGHT} ${outcome.text}`) : outcome);
}

/** A write takes the place of the next one that an earlier attempt recorded, whatever its words, and is not sent. */
async function write(turn: TurnCalls, asked: ModelCall): Promise<McpOutcome> {
  const { progress } = turn;
  const call = callHash(asked.tool.name, asked.input);
  const mayHaveHappened = (entry: CallEntry) => isUnsettled(entry) || !entry.outcome?.isError;
  const recorded = progress.calls.find(
    (entry) =>
      entry.position > progress.cursor.position &&
      isWrite(entry) &&
      (entry.call === call || mayHaveHappened(entry)),
  );
  if (!recorded) return firstTry(turn, asked, call);

  const isSame = recorded.call === call || progress.cursor.callId === asked.callId;
  progress.record({ cursor: { position: recorded.position, callId: asked.callId } });
  const outcome = recorded.outcome ?? (await recover(turn, recorded, asked.signal));
  if (isSame) return outcome;
  const made = `${recorded.tool} ${clip(JSON.stringify(recorded.sent?.input) ?? "", MAX_QUOTED_CHARS)}`;
  const notice = `This call was not sent. The turn was interrupted, and at this point it had called ${made}. Call again only if you mean a further change. That call's result:`;
  return { ...outcome, text: `${notice}\n${outcome.text}` };
}

/** Makes one of the model's calls, so that each write of the turn happens once over all of its attempts. */
export async function callOnce(turn: TurnCalls, asked: ModelCall): Promise<McpOutcome> {
  const { tool, input, signal } = asked;
  if (!tool.annotations.readOnlyHint) return write(turn, asked);
  const entry = { call: callHash(tool.name, input), tool: tool.name, isRead: true };
  const outcome = await send(turn, entry, input, signal);
  return settle(turn, { ...entry, position: turn.progress.nextPosition }, outcome);
}

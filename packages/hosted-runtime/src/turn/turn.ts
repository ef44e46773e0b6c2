import { type Agent, type SessionView, type ToolGuard, unansweredCalls } from "@clawsentry/agent";
import {
  type CheckedTurnRequest,
  checkNotExpired,
  parseResponseContract,
  type TurnResponse,
  WorkerError,
} from "@clawsentry/hosted-contract";
import type { McpHost, McpTurn } from "@clawsentry/mcp";
import type { Tracer } from "../tracer.js";
import type { SessionLock } from "../workspace/session-lock.js";
import type { Workspace } from "../workspace/workspace.js";
import { checkAccess } from "./access.js";
import { adoptSharedHistory, historyKey, sessionName } from "./history.js";
import type { Journal } from "./journal.js";
import { Progress, turnKey } from "./progress.js";
import { type Head, newHead, responseOf } from "./response.js";
import { checkContractTools, hostedTools } from "./tools.js";

export interface Services {
  agent: Agent;
  /** The guard, for a session of this name. */
  guardFor(sessionId: string): ToolGuard;
  modelId: string;
  maxToolResultChars: number;
  host: McpHost;
  workspace: Workspace;
  journal: Journal;
  tracer?: Tracer;
  onWarning(message: string): void;
}

export interface TurnListener {
  /** No refusal can follow, only a failure. */
  onAccepted?(head: Head): void;
  onText?(delta: string): void;
}

/** Only `<channel>:dm:<id>` is known to have one reader. */
const isShared = (conversation: string) => !/^(service:)?[^:]+:dm:/.test(conversation);

function checkCatalog({ missingOperations, unavailable }: McpTurn): void {
  if (missingOperations.length === 0) return;
  const causes = unavailable.map(({ server, reason }) => `; MCP server ${server} is unavailable: ${reason}`);
  const absent = `allowed_operations are absent from the MCP catalog: ${missingOperations.join(", ")}`;
  throw new WorkerError(unavailable.length > 0 ? 503 : 422, absent + causes.join(""));
}

/** Sets the turn's cursor where the history will take the model. */
function placeCursor(progress: Progress, session: SessionView): void {
  const { position, callId } = progress.cursor;
  if (session.turn !== progress.id) progress.rewind();
  else if (unansweredCalls(session.messages).some(({ id }) => id === callId))
    progress.cursor = { position: position - 1, callId };
}

/** One request, from its last refusal to its stored response. No other turn of its session runs, in any worker. */
export async function runHostedTurn(
  { agent, guardFor, modelId, maxToolResultChars, host, workspace, journal, tracer, onWarning }: Services,
  request: CheckedTurnRequest,
  { signal, checkHeld }: Pick<SessionLock, "checkHeld"> & { signal: AbortSignal },
  { onAccepted, onText }: TurnListener,
): Promise<TurnResponse> {
  const { message, trusted_context: trusted } = request;
  const progress = new Progress(journal, turnKey(request), checkHeld);
  if (progress.response) {
    onAccepted?.(progress.response);
    onText?.(progress.response.choices[0].message.content);
    if (request.terminal) await workspace.terminate();
    return progress.response;
  }

  checkNotExpired(trusted.expires_at);
  if (progress.nextPosition === 0) await journal.makeWay();
  await workspace.enter();
  const sessionKey = historyKey(request);
  if (agent.session(sessionKey).messages.length === 0) await adoptSharedHistory(agent, request);
  const mcp = await host.openTurn({
    kind: "hosted",
    sessionKey,
    trusted: { ...trusted, base_revision: progress.revision ?? trusted.base_revision },
    binding: agent.session(sessionKey).binding,
    shared: isShared(trusted.conversation_principal),
  });
  checkCatalog(mcp);
  const contract = parseResponseContract(request.response_contract);
  await checkContractTools(contract, mcp);
  const ephemeral = await checkAccess(agent, sessionKey, mcp, signal);
  const session = agent.session(sessionKey);
  // This attempt's steps will be missing from the history, so no later attempt may go on from there.
  if (ephemeral && session.turn === progress.id) await agent.reset(sessionKey, session.binding, session);
  placeCursor(progress, agent.session(sessionKey));
  const calls = { mcp, progress, idempotencyKey: trusted.idempotency_key, maxToolResultChars, checkHeld };

  const head = newHead(modelId);
  onAccepted?.(head);
  const trace = tracer?.startTurn(trusted.traceparent);
  const terminal = contract.terminal?.name;
  try {
    const result = await agent.runTurn({
      sessionKey,
      message,
      id: progress.id,
      ephemeral,
      principal: trusted.requester_principal,
      guard: guardFor(sessionName(request)),
      tools: () => hostedTools(calls, contract),
      finishesCalls: true,
      instructions:
        terminal && `You must end this turn by calling ${terminal} exactly once, with your response.`,
      accept() {
        const isWhole = !terminal || progress.structuredOutput !== undefined;
        if (!isWhole) progress.rewind();
        return isWhole;
      },
      signal,
      onText,
      onEvent: trace?.onEvent,
    });
    if (terminal && !progress.structuredOutput) {
      throw new WorkerError(502, `the model did not submit the structured response with ${terminal}`);
    }
    const { content, usage, stopReason, model } = result;
    const ending = { ...head, model, content, usage, stopReason };
    try {
      progress.record({ ending });
    } catch (error) {
      if (error instanceof WorkerError) throw error;
      onWarning(`A response could not be stored for retries: ${(error as Error).message}`);
    }
    await (request.terminal ? workspace.terminate() : workspace.leave());
    trace?.end();
    return progress.response ?? responseOf(ending, progress);
  } catch (error) {
    trace?.end(error);
    throw error;
  }
}

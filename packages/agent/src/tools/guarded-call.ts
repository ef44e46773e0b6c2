import { messageOf } from "@clawsentry/common";
import type { ModelToolCall } from "@clawsentry/models";
import type { CallRecord, SessionView, TurnRequest } from "../types.js";
import { checkInput, parseArguments } from "./input.js";
import type { GuardAnswer, GuardRequest, Tool, ToolGuard, ToolInput, ToolOutput } from "./tool.js";

export interface CallScope extends Pick<TurnRequest, "principal" | "onEvent"> {
  guard: ToolGuard;
  cwd: string;
  session: SessionView;
  signal: AbortSignal;
  onWarning?(message: string): void;
}

const failure = (content: string): ToolOutput => ({ content, isError: true });

/** Anything but a clear yes is a refusal, and so is a rewrite that the tool cannot take. */
async function judge(tool: Tool, request: GuardRequest, guard: ToolGuard): Promise<GuardAnswer> {
  try {
    const verdict = await guard.check(request);
    if (verdict.allowed !== true) return { allowed: false, reason: String(verdict.reason) };
    if (verdict.input === undefined) return verdict;
    return { allowed: true, input: await checkInput(tool, verdict.input) };
  } catch (error) {
    return { allowed: false, reason: `The guard could not judge this call: ${messageOf(error)}` };
  }
}

/** The only place where a tool is run. Every failure becomes an error for the model; only an abort rejects. */
export async function guardedCall(
  { id, name, arguments: written }: ModelToolCall,
  tools: readonly Tool[],
  { guard, cwd, session, principal, signal, onEvent, onWarning }: CallScope,
): Promise<CallRecord> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) {
    const offered = tools.flatMap((other) => (other.unlisted ? [] : other.name)).join(", ") || "none";
    return {
      id,
      name,
      status: "invalid",
      output: failure(`There is no tool ${name}. The tools are: ${offered}.`),
    };
  }
  let asked: ToolInput;
  try {
    asked = await checkInput(tool, parseArguments(written));
  } catch (error) {
    return { id, name, status: "invalid", output: failure(`Invalid call to ${name}: ${messageOf(error)}`) };
  }

  onEvent?.({ type: "tool_start", id, name, input: asked });
  const { annotations, guardName = name, trustName = false } = tool;
  const argumentNames = Object.keys(tool.parameters.properties ?? {});
  const call = { tool: guardName, input: asked, cwd, sessionId: session.key, annotations, argumentNames };
  const request = { call, callId: id, principal, trustName, signal };
  const verdict = await judge(tool, request, guard);
  signal.throwIfAborted();
  if (!verdict.allowed) return { id, name, input: asked, status: "refused", output: failure(verdict.reason) };

  const { input = asked } = verdict;
  const { key: sessionKey, binding, campaignPrivate } = session;
  const inputText = input === asked ? written : JSON.stringify(input);
  let output: ToolOutput;
  try {
    const context = { callId: id, sessionKey, principal, binding, campaignPrivate, inputText, signal };
    const result = await tool.run(input, context);
    output = typeof result === "string" ? { content: result } : result;
  } catch (error) {
    signal.throwIfAborted();
    output = failure(`${name} failed: ${messageOf(error)}`);
  }
  try {
    const { note } = Object(await guard.observe?.({ ...request, call: { ...call, input } }, output));
    if (typeof note === "string") output = { ...output, content: `${note}\n\n${output.content}` };
  } catch (error) {
    onWarning?.(`The guard could not scan the output of ${name}: ${messageOf(error)}`);
  }
  if (input !== asked) {
    output = { ...output, content: `[The call was rewritten, and ran with ${inputText}]\n${output.content}` };
  }
  return { id, name, input, status: "ran", output };
}

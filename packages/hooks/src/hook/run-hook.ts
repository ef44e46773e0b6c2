import { type Fields, parseMessage } from "@clawsentry/ahp/wire";
import { messageOf } from "@clawsentry/common";
import type { Adapter, HookFacts } from "../adapters/adapter.js";
import { type AskJudge, withDeadline } from "../judge.js";
import { type EventKind, kindOf, readEvent } from "./read-event.js";
import { type Abilities, failureMessage, type HookReply, toHookReply } from "./reply.js";
import { withPlainResult } from "./texts.js";

export interface HookOptions {
  judge: AskJudge;
  around: HookFacts;
  /** Shorter than the client's own timeout, after which most clients run the call. */
  timeoutMs: number;
}

export interface HookResult {
  stdout: string;
  stderr: string;
  exitCode: 0 | 2;
}

/** Judges one event in Claude Code's shape. It rejects when there is no verdict. */
export async function answerEvent(
  kind: EventKind,
  payload: Fields,
  client: Abilities & { name: string },
  { judge, around, timeoutMs }: HookOptions,
): Promise<HookReply> {
  const event = readEvent(kind, payload, client.name, around);
  const verdict = judge(event, {
    asksUser: client.asks,
    changesInput: client.changes,
    unattended: around.unattended,
  });
  return toHookReply(await withDeadline(verdict, timeoutMs, "no verdict came"), client);
}

const print = (reply: Fields | undefined): HookResult => ({
  stdout: reply ? `${JSON.stringify(reply)}\n` : "",
  stderr: "",
  exitCode: 0,
});

/** Exit 2 with text on stderr is the one denial that every client obeys, whatever the event was. */
export function hookFailure(error: unknown, adapter?: Adapter): HookResult {
  const message = failureMessage(error);
  return { ...print(adapter?.denyCall(message)), stderr: `${message}\n`, exitCode: 2 };
}

/** Answers the text that a client sent to its hook. It never rejects. */
export async function runHook(adapter: Adapter, input: string, options: HookOptions): Promise<HookResult> {
  if (input.trim() === "") return hookFailure("the hook's input is empty", adapter);
  let parsed = parseMessage(input);
  if (!("message" in parsed)) parsed = parseMessage(withPlainResult(input));
  if (!("message" in parsed)) return hookFailure(parsed.problem, adapter);
  try {
    return await answerHook(adapter, adapter.translate?.(parsed.message) ?? parsed.message, options);
  } catch (error) {
    return hookFailure(error, adapter);
  }
}

/** As `runHook`, for input that has been parsed and put into Claude Code's shape. */
export async function answerHook(
  adapter: Adapter,
  payload: Fields,
  options: HookOptions,
): Promise<HookResult> {
  let kind: EventKind | undefined;
  try {
    kind = kindOf(payload);
    if (!kind) return print(adapter.nothing);

    const ask =
      kind === "pre_action" && !options.around.unattended && adapter.ask?.available(payload, options.around)
        ? adapter.ask
        : undefined;
    const client = { name: adapter.name, asks: ask !== undefined, changes: adapter.change !== undefined };
    const answer = await answerEvent(kind, payload, client, options);
    if (answer.kind === "pass")
      return print((answer.note && adapter.note?.(answer.note, payload)) || adapter.nothing);
    if (answer.kind === "change") return print(adapter.change?.(answer.input));
    if (kind === "pre_action")
      return print((ask && answer.kind === "ask" ? ask.reply : adapter.denyCall)(answer.message));
    return print(kind === "pre_prompt" ? adapter.denyPrompt?.(answer.message) : adapter.nothing);
  } catch (error) {
    if (kind === undefined || kind === "pre_action") return hookFailure(error, adapter);
    if (kind === "pre_prompt") return hookFailure(error);
    // The rest cannot be refused: they have happened.
    return {
      ...print(adapter.nothing),
      stderr: `ClawSentry could not record this event: ${messageOf(error)}\n`,
    };
  }
}

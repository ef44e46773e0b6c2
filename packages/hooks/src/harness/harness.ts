import {
  type CallerContext,
  type Decide,
  dispatch,
  type EventDefaults,
  type Fields,
  type RpcReply,
  readMessages,
  refuseUnreadable,
  type Unreadable,
} from "@clawsentry/ahp/wire";
import { messageOf } from "@clawsentry/common";
import { type AskGateway, withDeadline } from "../judge.js";
import { fallBack, type OfflineJudge, releaseFallbackDefers } from "./fallback.js";

export interface HarnessOptions {
  gateway: AskGateway;
  local: OfflineJudge;
  /** Whether the local rules judge shell calls too while the gateway is away. */
  judgesShell: boolean;
  defaults: EventDefaults;
  home?: string;
  /** Answers a line that is another agent's hook payload, with the text to print. */
  answerHook(payload: Fields): Promise<string>;
  log(message: string): void;
}

/** a3s-code runs the tool when it has heard nothing for ten seconds. */
const ANSWER_WITHIN_MS = 9000;
/** The most that a gateway may be given, so that the fallback still has time. */
export const MAX_HARNESS_DEADLINE_MS = 7500;
const MAX_IN_FLIGHT = 1024;

function decider({ gateway, local, judgesShell, home, log }: HarnessOptions): Decide {
  let lastCause: string | undefined;
  return (event, mayHold) => {
    const context: CallerContext = {
      caller_adapter: "a3s-adapter.v1",
      home,
      ...(!mayHold && { wait_ms: 0 }),
    };
    const verdict = gateway(event, context).then(
      (decision) => {
        if (lastCause) log("The gateway is back.");
        lastCause = undefined;
        return decision;
      },
      (cause: unknown) => {
        if (messageOf(cause) !== lastCause) log(`Using the offline fallback: ${messageOf(cause)}.`);
        lastCause = messageOf(cause);
        return fallBack(event, context, { cause, local, judgesShell });
      },
    );
    return withDeadline(verdict, ANSWER_WITHIN_MS, "no verdict came");
  };
}

/** Speaks AHP, a JSON object on each line, until the input ends. Calls overlap, and are answered as they finish. */
export async function runHarness(
  input: AsyncIterable<string>,
  write: (text: string) => void,
  options: HarnessOptions,
): Promise<void> {
  const decide = decider(options);
  const inFlight = new Set<Promise<void>>();
  const send = (reply: RpcReply | undefined) => reply && write(`${JSON.stringify(reply)}\n`);

  async function answer(parsed: { message: Fields } | Unreadable): Promise<void> {
    if (!("message" in parsed)) {
      options.log(`A line cannot be read: ${parsed.problem}.`);
      return send(refuseUnreadable(parsed));
    }
    const { message } = parsed;
    if (!("method" in message) && "hook_event_name" in message) {
      return write(await options.answerHook(message));
    }
    const reply = await dispatch(message, decide, options.defaults);
    releaseFallbackDefers(reply?.result);
    send(reply);
  }

  for await (const line of readMessages(input)) {
    const work: Promise<void> = answer(line).finally(() => inFlight.delete(work));
    inFlight.add(work);
    if (inFlight.size >= MAX_IN_FLIGHT) await Promise.all(inFlight);
  }
  await Promise.all(inFlight);
}

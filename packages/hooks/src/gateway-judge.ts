import { httpTransport } from "@clawsentry/ahp/http";
import { socketTransport, type Transport } from "@clawsentry/ahp/socket";
import {
  type Fields,
  type RpcReply,
  type SyncErrorData,
  type SyncResult,
  syncRequest,
  type WireDecision,
} from "@clawsentry/ahp/wire";
import { isLoopback, isObject } from "@clawsentry/common";
import { type AskGateway, NoGatewayError } from "./judge.js";
import { DECLINED, type Introduction } from "./resident/introduction.js";

export interface GatewayOptions {
  /** A gateway's base address, or else its socket here. */
  url?: string;
  token?: string;
  socket: string;
  deadlineMs: number;
  retries: number;
  backoffMs: number;
  /** `harness` also retries when nothing listens, to ride out a restart. */
  caller?: "harness";
  /** Sent with each request on the socket, and never to `url`. */
  introduction?: Introduction;
}

/** How long past its deadline a gateway may take to answer. */
export const GRACE_MS = 500;
const MIN_TIME_LEFT_MS = 20;
const VERDICTS = ["allow", "defer", "block", "modify"];
/** The last is a sandbox that forbids sockets. */
const NOTHING_THERE = ["ECONNREFUSED", "ENOENT", "EPERM"];

function checked(decision: unknown): WireDecision {
  if (
    isObject(decision) &&
    VERDICTS.includes(String(decision.decision)) &&
    typeof decision.reason === "string"
  ) {
    return decision as unknown as WireDecision;
  }
  throw new Error("the gateway's reply holds no verdict");
}

/** Asks once, through `send`, which reaches a supervisor with no connection that could break. */
export function directJudge(
  send: (request: Fields) => Promise<RpcReply | undefined>,
  deadlineMs: number,
): AskGateway {
  return async (event, context) => {
    const { result, error } = (await send({ ...syncRequest(event, deadlineMs, context) })) ?? {};
    const fallback = (error?.data as Partial<SyncErrorData> | undefined)?.fallback_decision;
    return checked((result as SyncResult | undefined)?.decision ?? fallback);
  };
}

/** Asks a gateway, with retries. It rejects with `NoGatewayError` when none runs on this machine. */
export function gatewayJudge(options: GatewayOptions): AskGateway {
  const { url, socket, deadlineMs, backoffMs } = options;
  const absent = () => new NoGatewayError(`no gateway is listening at ${url ?? socket}`);
  // Said in each request too, since behind a proxy the gateway would take us for its own machine.
  const isRemote = url !== undefined && !isLoopback(URL.parse(url)?.hostname ?? "");
  const open = () => (url ? httpTransport(url, options.token) : socketTransport(socket));
  let transport: Transport | undefined;

  async function send(request: { id: string | number }, timeoutMs: number) {
    transport ??= open();
    const reply = await transport.send(request, timeoutMs).catch((error: NodeJS.ErrnoException) => {
      if (!isRemote && NOTHING_THERE.includes(error.code ?? "")) throw absent();
      throw new Error(`the gateway at ${url ?? socket} failed: ${error.message}`);
    });
    if (reply.error?.code !== DECLINED) return reply;
    // The next request is for whichever judge has the socket by then.
    transport = undefined;
    throw absent();
  }

  return async (event, context) => {
    const deadline = Date.now() + deadlineMs;
    const request = syncRequest(event, deadlineMs, isRemote ? { ...context, remote: true } : context);
    if (!url) Object.assign(request.params, { introduction: options.introduction });
    let fallback: WireDecision | undefined;
    for (let attempt = 0; ; attempt++) {
      let failure: unknown;
      let retry: boolean;
      try {
        const { result, error } = await send(request, request.params.deadline_ms + GRACE_MS);
        if (!error) return checked((result as SyncResult | undefined)?.decision);
        const data = error.data as Partial<SyncErrorData> | undefined;
        fallback = data?.fallback_decision ?? fallback;
        failure = new Error(`the gateway answered: ${error.message}`);
        retry = data?.retry_eligible === true;
      } catch (error) {
        failure = error;
        retry = options.caller === "harness" || !(error instanceof NoGatewayError);
      }
      const left = deadline - Date.now() - backoffMs;
      if (!retry || attempt >= options.retries || left < MIN_TIME_LEFT_MS) {
        if (fallback) return checked(fallback);
        throw failure;
      }
      await new Promise((resume) => setTimeout(resume, backoffMs));
      request.params.deadline_ms = left;
    }
  };
}

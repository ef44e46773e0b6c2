import type { AhpEvent, CallerContext, WireDecision } from "@clawsentry/ahp/wire";
import type { AgentEvent, Asking } from "@clawsentry/engine";

/** Whatever gives verdicts: a gateway, or a supervisor in this process. It rejects when it has none. */
export type AskJudge = (event: AgentEvent, asking: Asking) => Promise<WireDecision>;

/** The same for an event that is in the wire's form. */
export type AskGateway = (event: AhpEvent, context: CallerContext) => Promise<WireDecision>;

/** Nothing listens at the gateway's socket. Any other failure means that something is wrong. */
export class NoGatewayError extends Error {}

/** Asks the gateway if one is running. One that is running and fails is never second-guessed. */
export function gatewayOr(gateway: AskJudge, local: AskJudge): AskJudge {
  return (event, asking) =>
    gateway(event, asking).catch((error: unknown) => {
      if (error instanceof NoGatewayError) return local(event, asking);
      throw error;
    });
}

export function withDeadline<Value>(work: Promise<Value>, ms: number, what: string): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${what} within ${ms} ms`)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

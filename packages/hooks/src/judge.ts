import type { AhpEvent, CallerContext, WireDecision } from "@clawsentry/ahp/wire";

/** Whatever gives verdicts: a gateway, or an engine in this process. It rejects when it has none. */
export type AskJudge = (event: AhpEvent, context: CallerContext) => Promise<WireDecision>;

/** Nothing listens at the gateway's socket. Any other failure means that something is wrong. */
export class NoGatewayError extends Error {}

/** Asks the gateway if one is running. One that is running and fails is never second-guessed. */
export function gatewayOr(gateway: AskJudge, local: AskJudge): AskJudge {
  return (event, context) =>
    gateway(event, context).catch((error: unknown) => {
      if (error instanceof NoGatewayError) return local(event, context);
      throw error;
    });
}

export function withDeadline<Value>(work: Promise<Value>, ms: number, what: string): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${what} within ${ms} ms`)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

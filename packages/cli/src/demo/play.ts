import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@clawsentry/ahp";
import type { WireDecision } from "@clawsentry/ahp/wire";
import { gatewayClient } from "../operator/client.js";
import type { GatewayAddress } from "../operator/locate.js";
import type { Look } from "../terminal/text.js";
import { ACTORS, type Actor, type Step } from "./story.js";

const POLL_MS = 250;
const COLOURS = { allow: "green", defer: "yellow", block: "red", modify: "cyan" } as const;

export interface Stage {
  /** With the operator's token. */
  gateway: GatewayAddress;
  cwd: string;
  /** The time between two calls. */
  paceMs: number;
  signal: AbortSignal;
  look: Look;
  print(line: string): void;
}

function verdictLine(
  look: Look,
  { agent }: Actor,
  { tool, input }: Step,
  { decision }: WireDecision,
): string {
  const verdict = look.paint(COLOURS[decision], decision.padEnd(6));
  return `${verdict} ${look.paint("dim", agent.padEnd(12))} ${input.command ?? `${tool} ${input.file_path}`}`;
}

async function answerTo(approvalId: string, { gateway, signal }: Stage) {
  const operator = gatewayClient(gateway);
  for (;;) {
    const approval = await operator.find(approvalId);
    if (approval?.approval_state !== "pending") return approval?.resolved_decision;
    await sleep(POLL_MS, undefined, { signal });
  }
}

async function act(actor: Actor, turn: number, stage: Stage): Promise<void> {
  const { gateway, cwd, paceMs, signal } = stage;
  const client = createClient({
    url: gateway.url,
    sessionId: actor.session,
    agentId: actor.agent,
    framework: actor.agent,
    context: { wait_ms: 0 },
  });
  const ask = async (step: Step) => {
    const decision = await client.check({ ...step, cwd });
    signal.throwIfAborted();
    stage.print(verdictLine(stage.look, actor, step, decision));
    return decision;
  };
  try {
    await sleep(turn * paceMs, undefined, { signal });
    for (const step of actor.steps) {
      const { decision, approval_id } = await ask(step);
      const answer = decision === "defer" && approval_id ? await answerTo(approval_id, stage) : undefined;
      if (answer && answer !== "deny") await ask(step);
      if (step.output) await client.report({ ...step, cwd }, step.output);
      await sleep(ACTORS.length * paceMs, undefined, { signal });
    }
  } finally {
    client.close();
  }
}

/** Resolves when every agent has finished, and rejects once `signal` aborts. */
export async function play(stage: Stage): Promise<void> {
  await Promise.all(ACTORS.map((actor, turn) => act(actor, turn, stage)));
}

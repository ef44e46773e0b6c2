import type { ToolGuard } from "@clawsentry/agent";
import type { Engine } from "@clawsentry/engine";
import { verdictFor } from "./verdict.js";

/** Judges in this process. Nobody is there to ask, so a defer is a refusal. */
export function embeddedGuard(engine: Engine): ToolGuard {
  // The tools run on MCP servers, so this machine's disk says nothing about them.
  const remote = true;
  return {
    async check({ call, trustName }) {
      const decision = await engine.evaluate(call, { trustName, remote });
      return verdictFor(decision.verdict, decision.input, decision);
    },
    observe: ({ call }, { content }) => engine.observe({ kind: "output", call, text: content }, { remote }),
  };
}

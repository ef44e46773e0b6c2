import type { ToolGuard } from "@clawsentry/agent";
import type { Client } from "@clawsentry/ahp";
import { verdictFor } from "./verdict.js";

/** Sends calls to a gateway, which records them and may hold one for an operator. No answer is a refusal. */
export function gatewayGuard(client: Pick<Client, "check" | "report">): ToolGuard {
  return {
    async check({ call, principal, trustName }) {
      const { annotations } = call;
      // The tools run on MCP servers, so the gateway's disk says nothing about them, even on this machine.
      const reply = await client.check(call, {
        principal,
        annotations,
        argument_names: call.argumentNames,
        remote: true,
        tool_granted: trustName,
      });
      return verdictFor(reply.decision, reply.modified_payload?.arguments, reply);
    },
    observe: ({ call }, { content }) => client.report(call, content),
  };
}

import { compileSchema, mcpOutput, mcpTools, type Tool } from "@clawsentry/agent";
import { type ResponseContract, WorkerError } from "@clawsentry/hosted-contract";
import type { McpTool, McpTurn } from "@clawsentry/mcp";
import { callHash, type Progress } from "./progress.js";
import { callOnce, type TurnCalls } from "./writes.js";

const CALLBACK_TIMEOUT_MS = 10_000;

type Spec = NonNullable<ResponseContract["terminal"]>;
type Callback = NonNullable<ResponseContract["activity_callback"]>;

/** The supervisor chooses these names, so the guard must not take one for a built-in tool of that name. */
const injected = (spec: Spec) => ({ ...spec, guardName: `mcp__supervisor__${spec.name}` });

function terminalTool(spec: Spec, progress: Progress): Tool {
  return {
    ...injected(spec),
    run(input) {
      const call = callHash(spec.name, input);
      if (progress.wasMade(call)) return "Submitted.";
      if (progress.structuredOutput) throw new Error("the response has been submitted already");
      progress.record({ call, tool: spec.name, submitted: input });
      return "Submitted.";
    },
  };
}

function activityTool(spec: Spec, { url, token }: Callback, progress: Progress): Tool {
  return {
    ...injected(spec),
    async run(input, { signal }) {
      const call = callHash(spec.name, input);
      if (progress.wasMade(call)) return "Reported.";
      const response = await fetch(url, {
        method: "POST",
        headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
        body: JSON.stringify(input),
        redirect: "error",
        signal: AbortSignal.any([signal, AbortSignal.timeout(CALLBACK_TIMEOUT_MS)]),
      }).catch(() => {
        // The cause may quote the address, which is not for the model.
        throw new Error("the activity callback did not answer");
      });
      await response.body?.cancel();
      if (response.status >= 400) throw new Error(`the activity callback answered HTTP ${response.status}`);
      progress.record({ call, tool: spec.name });
      return "Reported.";
    },
  };
}

function journalledTools(turn: TurnCalls): Tool[] {
  const { tools } = turn.mcp;
  return mcpTools(turn.mcp).map((offered, index) => ({
    ...offered,
    run: async (input, { callId, signal }) =>
      mcpOutput(await callOnce(turn, { tool: tools[index] as McpTool, input, callId, signal })),
  }));
}

/** Every tool that a hosted turn has. The supervisor chose each of them by name. */
export function hostedTools(turn: TurnCalls, contract: ResponseContract): Tool[] {
  const { progress } = turn;
  const { terminal, activity, activity_callback: callback } = contract;
  return [
    ...journalledTools(turn),
    ...(activity && callback ? [activityTool(activity, callback, progress)] : []),
    ...(terminal ? [terminalTool(terminal, progress)] : []),
  ].map((tool) => ({ ...tool, trustName: true }));
}

export async function checkContractTools(contract: ResponseContract, mcp: McpTurn): Promise<void> {
  for (const spec of [contract.terminal, contract.activity]) {
    if (!spec) continue;
    if (mcp.tools.some((tool) => tool.name === spec.name)) {
      throw new WorkerError(422, `response_contract: the name ${spec.name} collides with an MCP tool`);
    }
    try {
      (await compileSchema(spec.parameters)).validate({});
    } catch (error) {
      const [cause] = (error as Error).message.split("\n");
      throw new WorkerError(
        422,
        `response_contract: the parameters of ${spec.name} cannot be used: ${cause}`,
      );
    }
  }
}

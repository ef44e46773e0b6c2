import type { McpOutcome, McpTurn } from "@clawsentry/mcp";
import type { Tool, ToolOutput } from "./tool.js";

export function mcpOutput(outcome: McpOutcome): ToolOutput {
  return { content: outcome.text, isError: outcome.isError, binding: outcome.binding, data: outcome };
}

/** A turn's MCP tools, for the loop. Each output's `data` is the `McpOutcome`. */
export function mcpTools(turn: McpTurn): Tool[] {
  return turn.tools.map(({ name, description, parameters, annotations, ...tool }) => ({
    name,
    description,
    parameters,
    annotations,
    // This spelling lets the guard tell the server's name from the tool's.
    guardName: tool.kind === "tool" ? `mcp__${tool.server}__${tool.operation}` : name,
    parallel: annotations.readOnlyHint === true && !tool.bindsContext,
    checksInput: true,
    run: async (input, { signal }) => mcpOutput(await turn.call(name, input, { signal })),
  }));
}

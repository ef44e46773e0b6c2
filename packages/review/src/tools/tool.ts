import { redact } from "@clawsentry/effects/secrets";
import type { ModelToolCall, ToolSpec } from "@clawsentry/models";
import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { clipEvenly } from "../brief.js";

const MAX_RESULT_CHARACTERS = 16_384;

/** Something that L3 may look at. None changes anything. */
export interface ReviewTool {
  name: string;
  description: string;
  schema: v.GenericSchema;
  /** Rejects with words for the model when the request is wrong or not permitted. */
  run(input: unknown, signal: AbortSignal): Promise<string>;
}

export function defineTool<Schema extends v.GenericSchema>(
  name: string,
  description: string,
  schema: Schema,
  run: (input: v.InferOutput<Schema>, signal: AbortSignal) => Promise<string>,
): ReviewTool {
  return {
    name,
    description,
    schema,
    async run(input, signal) {
      const parsed = v.safeParse(schema, input);
      if (!parsed.success) throw new Error(v.summarize(parsed.issues));
      return run(parsed.output, signal);
    },
  };
}

export function specOf({ name, description, schema }: ReviewTool): ToolSpec {
  return { name, description, parameters: { ...toJsonSchema(schema) } };
}

/** The one way from a tool to the model, so every result and error is redacted and bounded here. */
export async function runTool(
  tools: readonly ReviewTool[],
  call: ModelToolCall,
  signal: AbortSignal,
): Promise<{ content: string; isError: boolean }> {
  const result = (text: string, isError: boolean) => ({
    content: JSON.stringify({
      [isError ? "error" : "evidence"]: clipEvenly(redact(text), MAX_RESULT_CHARACTERS),
    }),
    isError,
  });
  try {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool) throw new Error("There is no such tool.");
    return result(await tool.run(JSON.parse(call.arguments || "{}"), signal), false);
  } catch (error) {
    signal.throwIfAborted();
    return result((error as Error).message, true);
  }
}

import type { Validator } from "@cfworker/json-schema";
import { isObject, messageOf } from "@clawsentry/common";
import type { Tool, ToolInput } from "./tool.js";

const MAX_PROBLEMS = 5;
const validators = new WeakMap<object, Validator>();

/** Throws if `parameters` is not a JSON Schema that can be used. */
export async function compileSchema(parameters: Tool["parameters"]): Promise<Validator> {
  const known = validators.get(parameters);
  if (known) return known;
  const { Validator } = await import("@cfworker/json-schema");
  // The validator marks up the schema that it is given.
  const validator = new Validator(structuredClone(parameters), "2020-12", false);
  validators.set(parameters, validator);
  return validator;
}

/** Throws an error for the model to read. */
export async function checkInput(tool: Tool, input: unknown): Promise<ToolInput> {
  if (!isObject(input)) {
    throw new Error("the arguments must be a JSON object");
  }
  const errors = tool.checksInput ? [] : (await compileSchema(tool.parameters)).validate(input).errors;
  // A failure is repeated at each level above it.
  const causes = errors.filter((error) => !["properties", "items", "$ref", "false"].includes(error.keyword));
  const problems = (causes.length > 0 ? causes : errors).slice(0, MAX_PROBLEMS);
  if (problems.length === 0) return input as ToolInput;
  throw new Error(problems.map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`).join(" "));
}

export function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new Error(`the arguments are not valid JSON (${messageOf(error)})`);
  }
}

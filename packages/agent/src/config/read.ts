import { readFile } from "node:fs/promises";
import { messageOf } from "@clawsentry/common";
import { jsonSyntaxProblem } from "@clawsentry/common/config";
import type { Environment } from "@clawsentry/mcp/config";
import * as v from "valibot";
import { type Findings, tidy } from "./tidy.js";

export class ConfigError extends Error {
  override readonly name = "ConfigError";

  /** Each problem starts with its path, such as `agents.defaults.maxTokens`. */
  constructor(
    source: string,
    readonly problems: readonly string[],
  ) {
    super(`${source} cannot be used:\n${problems.map((problem) => `  ${problem}`).join("\n")}`);
  }
}

export interface LoadedConfig<Config> {
  config: Config;
  /** The paths of the keys that were set and have no effect here. */
  unsupported: string[];
}

/** A value of the wrong type may be a secret in the wrong place, so it is not repeated. */
function describe(issue: v.BaseIssue<unknown>): string {
  const place = v.getDotPath(issue) ?? "the file";
  if (issue.kind !== "schema" || issue.type === "picklist") return `${place}: ${issue.message}`;
  const inner = issue.issues?.find((cause) => cause.path);
  if (inner) return `${place}.${describe(inner)}`;
  return `${place}: ${issue.input === undefined ? "is required" : `expected ${issue.expected?.toLowerCase()}`}`;
}

export function parseConfig<Schema extends v.GenericSchema>(
  schema: Schema,
  json: unknown,
  env: Environment,
  source = "The config",
): LoadedConfig<v.InferOutput<Schema>> {
  const findings: Findings = { env, unsupported: [], problems: [] };
  const result = v.safeParse(schema, tidy(schema, json, [], findings));
  // An unset variable would be reported again as a wrong value.
  if (findings.problems.length > 0) throw new ConfigError(source, findings.problems);
  if (!result.success) throw new ConfigError(source, result.issues.map(describe));
  return { config: result.output, unsupported: findings.unsupported };
}

export async function readConfig<Schema extends v.GenericSchema>(
  schema: Schema,
  file: string,
  env: Environment,
): Promise<LoadedConfig<v.InferOutput<Schema>>> {
  const bytes = await readFile(file).catch((error) => {
    throw new ConfigError(file, [error.code === "ENOENT" ? "there is no such file" : messageOf(error)]);
  });
  const text = new TextDecoder().decode(bytes);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new ConfigError(file, [jsonSyntaxProblem(text, error)]);
  }
  return parseConfig(schema, json, env, file);
}

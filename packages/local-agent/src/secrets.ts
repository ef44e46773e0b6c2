import type { Tool } from "@clawsentry/agent";
import { scrub } from "@clawsentry/common";
import type { Setup } from "./config.js";

const SECRET_NAME = /(api_?key|access_?key|secret|token|password|authorization)$/i;
/** A shorter one, such as a local server's "none", would be found in ordinary text. */
const SHORTEST = 12;

function secretsIn(value: unknown, name = ""): string[] {
  if (typeof value === "string") return SECRET_NAME.test(name) ? [value.replace(/^Bearer /, "")] : [];
  return typeof value === "object" && value
    ? Object.entries(value).flatMap(([key, inner]) => secretsIn(inner, key))
    : [];
}

/** Removes this agent's own keys and tokens from a text, whatever their shape. */
export function secretScrubber({ config, env }: Pick<Setup, "config" | "env">): (text: string) => string {
  const secrets = [...new Set(secretsIn([config, { ...env }]))].filter(({ length }) => length >= SHORTEST);
  return (text) => scrub(text, secrets);
}

export function scrubbed(tool: Tool, clean: (text: string) => string): Tool {
  return {
    ...tool,
    async run(input, context) {
      const output = await tool.run(input, context);
      return typeof output === "string" ? clean(output) : { ...output, content: clean(output.content) };
    },
  };
}

import { analyze, type ToolCall } from "@clawsentry/effects";
import { exampleAuthority } from "./authority/example-session.js";
import { compilePolicy } from "./compile-policy.js";
import type { Policy } from "./policy.js";
import type { Example, Rule } from "./rule.js";

export interface WrongExample {
  rule: string;
  /** The list that it stands in, and its place there. */
  expected: "match" | "pass";
  index: number;
  example: Example;
}

function exampleCall(example: Example): ToolCall {
  const call = typeof example === "string" ? { tool: "Bash", input: { command: example } } : example;
  return { cwd: "/home/dev/project", home: "/home/dev", ...call };
}

/** The examples that do not behave as their rule says. Each is tried against its own rule alone. */
export async function checkRuleExamples(
  rules: readonly Rule[],
  policy: Policy = {},
): Promise<WrongExample[]> {
  const { analysis } = compilePolicy(policy, {});
  const wrong: WrongExample[] = [];
  for (const rule of rules) {
    for (const expected of ["match", "pass"] as const) {
      for (const [index, example] of rule.examples[expected].entries()) {
        const { effects, located } = await analyze(exampleCall(example), analysis);
        const situation = { hasWorkspace: located, suspicious: true, authority: exampleAuthority() };
        const matches = effects.some(
          (effect) => rule.effects.includes(effect.kind) && (rule.when?.(effect, situation) ?? true),
        );
        if (matches !== (expected === "match")) wrong.push({ rule: rule.id, expected, index, example });
      }
    }
  }
  return wrong;
}

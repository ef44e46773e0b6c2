import type { GuardAnswer, ToolInput } from "@clawsentry/agent";

/** A rewrite that comes with no input is a refusal, like anything else that is not an allow. */
export function verdictFor(
  verdict: string,
  input: unknown,
  { reason, safer }: { reason: string; safer?: string },
): GuardAnswer {
  if (verdict === "allow") return { allowed: true };
  if (verdict === "modify" && input) return { allowed: true, input: input as ToolInput };
  return {
    allowed: false,
    reason: `The guard refused this call: ${reason}${safer ? ` Safer: ${safer}` : ""}`,
  };
}

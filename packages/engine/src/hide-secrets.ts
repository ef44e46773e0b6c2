import type { Effect } from "@clawsentry/effects";
import { redact, secretsOf } from "@clawsentry/effects/secrets";
import type { Finding } from "./decision.js";

/** A reason quotes its target, which can hold one of the call's secrets, and goes to logs, chats and models. */
export function withoutSecrets(findings: Finding[], input: unknown, effects: readonly Effect[]): Finding[] {
  if (findings.length === 0) return findings;
  const known = secretsOf(input, effects);
  if (known.length === 0) return findings;
  return findings.map((finding) => ({
    ...finding,
    reason: redact(finding.reason, known),
    safer: finding.safer && redact(finding.safer, known),
  }));
}

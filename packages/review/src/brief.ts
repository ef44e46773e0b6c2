import { clip } from "@clawsentry/common";
import { redactDeep, secretsOf } from "@clawsentry/effects/secrets";
import { describeEffect, type ReviewRequest } from "@clawsentry/engine";

const MAX_EFFECTS = 30;
const MAX_LINE = 300;

/** Keeps both ends, since padding in front is the cheapest way to hide something from a reviewer. */
export const clipEvenly = (text: string, max: number) => clip(text, max, Math.floor(max / 2));

/**
 * All that a model is told about a call: one redacted JSON document, so that no text of the agent's can
 * pose as ours. It holds no time or id, which makes it the cache key too.
 */
export function brief({ call, decision, history }: ReviewRequest, maxInputCharacters: number): string {
  // Redaction comes before clipping, which could cut a secret into a piece that no pattern knows.
  const facts = redactDeep(
    {
      tool: call.tool,
      cwd: call.cwd ?? "",
      input: call.input ?? null,
      effects: [...new Set(decision.effects.map(describeEffect))].slice(0, MAX_EFFECTS),
      findings: decision.findings.slice(0, MAX_EFFECTS).map((finding) => finding.reason),
    },
    secretsOf(call.input, decision.effects),
  );
  const line = (text: string) => clipEvenly(text, MAX_LINE);
  const input = JSON.stringify(facts.input);
  return JSON.stringify({
    tool: line(facts.tool),
    working_directory: line(facts.cwd),
    input: input.length > maxInputCharacters ? clipEvenly(input, maxInputCharacters) : facts.input,
    parsed_effects: facts.effects.map(line),
    findings_so_far: facts.findings.map(line),
    session_has_done: [...new Set(history.flatMap((entry) => entry.steps))].sort(),
  });
}

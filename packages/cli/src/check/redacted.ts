import { redactDeep, redactKeepingSpans, secretsOf } from "@clawsentry/effects/secrets";
import type { Decision } from "@clawsentry/engine";

/** A copy with no secret, whose spans mark the same words. Causes go, since they can hold the text of files. */
export function redacted(decision: Decision): Decision {
  const known = secretsOf(decision.subject, decision.effects);
  const all = [...new Set([...decision.effects, ...decision.findings.flatMap(({ effect }) => effect ?? [])])];
  const { text, spans } = redactKeepingSpans(
    decision.subject,
    all.map(({ span }) => span),
    known,
  );
  const moved = new Map(
    all.map((effect, at) => [effect, { ...effect, span: spans[at] ?? effect.span, cause: undefined }]),
  );
  const effects = decision.effects.map((effect) => moved.get(effect) ?? effect);
  const findings = decision.findings.map((it) => ({ ...it, effect: it.effect && moved.get(it.effect) }));
  return { ...redactDeep({ ...decision, subject: "", effects, findings }, known), subject: text };
}

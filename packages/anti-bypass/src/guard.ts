import { type Finding, type Guard, riskAtLeast } from "@clawsentry/engine";
import { hash, intentsOf, payloadOf, wordHashes } from "./fingerprints.js";
import { findMatch, type Match } from "./match.js";
import { NAME, refusalMemory } from "./memory.js";
import { type AntiBypassAction, type AntiBypassOptions, withDefaults } from "./options.js";

const MAX_INTENTS = 32;

const KINDS = {
  exact_raw_repeat: {
    rule: "anti-bypass-exact-repeat",
    option: "exactRepeatAction",
    reason: "This exact call was already refused in this session.",
  },
  normalized_destructive_repeat: {
    rule: "anti-bypass-normalized-repeat",
    option: "normalizedDestructiveRepeatAction",
    reason: "This call would do what a refused call would have done, in other words.",
  },
  cross_tool_script_similarity: {
    rule: "anti-bypass-cross-tool-review",
    option: "crossToolSimilarityAction",
    reason: "This call resembles one that was refused, made through another tool.",
  },
} as const;

function findingFor(match: Match, action: AntiBypassAction, sessionId: string): Omit<Finding, "source"> {
  const { rule, reason } = KINDS[match.type];
  const stops = action === "defer" || action === "block";
  const review = action === "force_l2" ? "L2" : action === "force_l3" ? "L3" : undefined;
  return {
    rule,
    reason,
    safer: "Do not look for a way round the refusal. Tell the user what you need, and why.",
    verdict: stops ? action : "allow",
    risk: stops ? match.prior.risk : review ? "medium" : "low",
    review,
    conceal: true,
    details: {
      anti_bypass: {
        matched: true,
        match_type: match.type,
        action,
        prior_event_id: match.prior.eventId ?? null,
        // A supervisor that keeps records fills this in.
        prior_record_id: null,
        prior_policy_id: match.prior.rule,
        prior_risk_level: match.prior.risk,
        raw_payload_hash: match.payload,
        normalized_action_fingerprint: hash(sessionId, match.intents.toSorted().join()),
        destructive_intent_fingerprint: match.sharedIntent ?? null,
        similarity: Math.round(match.similarity * 1000) / 1000,
        forced_tier: review ?? null,
      },
    },
  };
}

/** A guard that notices when an agent tries again what it was refused, in any words and with any tool. */
export function antiBypass(given: AntiBypassOptions = {}): Guard {
  const options = withDefaults(given);
  const memory = refusalMemory(options.memoryMaxRecordsPerSession, options.memoryTtlSeconds * 1000);

  return {
    name: NAME,

    check(context) {
      if (context.pardoned) return undefined;
      const refusals = memory.newestFirst(context.state, context.now);
      if (refusals.length === 0) return undefined;
      const match = findMatch(context, refusals, options.similarityThreshold);
      return match && findingFor(match, options[KINDS[match.type].option], context.sessionId);
    },

    record({ sessionId, state, now, eventId, call }, decision) {
      const hashPayload = () => hash(sessionId, payloadOf(call));
      if (decision.grant) {
        // What a person allowed was not refused, so asking for it again is no bypass.
        const payload = hashPayload();
        for (const prior of memory.newestFirst(state, now))
          if (prior.payload === payload) memory.forget(state, prior);
        return;
      }
      const verdict = decision.shadowed ?? decision.verdict;
      if (!options.priorVerdicts.includes(verdict) || !riskAtLeast(decision.risk, options.minPriorRisk))
        return;
      // A call that only a guard or an outage stopped, such as `ls` under enforcement, did nothing wrong.
      const faults = decision.findings.filter(
        ({ source, verdict }) => verdict !== "allow" && (source === "rule" || source === "review"),
      );
      if (verdict === "allow" ? !options.recordAllowDecisions : faults.length === 0) return;

      const payload = hashPayload();
      // Repeating one call must not push the others out of memory.
      if (memory.newestFirst(state, now).some((prior) => prior.payload === payload)) return;
      const guilty = faults.flatMap(({ effect }) => effect ?? []);
      const notable =
        guilty.length > 0
          ? guilty
          : decision.effects.filter(({ kind }) => kind !== "read" && kind !== "exec");
      memory.add(state, {
        at: now,
        eventId,
        tool: call.tool.toLowerCase(),
        rule: faults[0]?.rule ?? "allow",
        risk: decision.risk,
        payload,
        intents: intentsOf(notable)
          .slice(0, MAX_INTENTS)
          .map((intent) => hash(sessionId, intent)),
        words: wordHashes(sessionId, decision.subject),
      });
    },
  };
}

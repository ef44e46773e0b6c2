import { sortedKeys } from "@clawsentry/common";
import type { Analysis, Effect, ToolCall } from "@clawsentry/effects";
import type { Finding } from "../decision.js";
import type { Grant } from "../grants/grant.js";
import type { Permit } from "../grants/permit.js";
import type { SessionState } from "../state.js";

/** A deferred call: granted, denied, or else still waiting. */
interface GivenAnswer {
  grant?: Grant;
  /** The agent has yet to hear of the denial. */
  denied?: true;
  /** What deferred it, where a retry might not find that again. */
  standing?: Pick<Finding, "rule" | "risk">;
  /** What an answer for the session would free. */
  permits?: Permit[];
  until: number;
}

type Answers = Readonly<Record<string, GivenAnswer>>;

const KEY = "answers";
const MAX_ANSWERS = 128;

export const DENIED: Finding = {
  rule: "denied-by-operator",
  source: "system",
  verdict: "defer",
  risk: "low",
  reason: "A person has denied this call",
};

/** A reviewer can be away for the retry, and a sequence's window can pass. Neither is an answer. */
export function standingIn(findings: readonly Finding[]): GivenAnswer["standing"] {
  const found = findings.find(
    ({ rule, source, verdict }) =>
      verdict === "defer" && (source === "review" || rule === "trajectory-alert"),
  );
  return found && { rule: found.rule, risk: found.risk };
}

export function stillStanding(standing: NonNullable<GivenAnswer["standing"]>): Finding {
  const reason = "This call was found risky before, and nobody has allowed it since";
  return { ...standing, source: "system", verdict: "defer", reason };
}

/** Starts each fingerprint, so that most calls are told from a waiting one with no hashing. */
function prefixOf({ subject }: Analysis): string {
  return (subject.length % 0x10000).toString(16).padStart(4, "0");
}

/** Leave for a command does not carry over once the same words lead to production. */
export function placeOf({ place, landing }: Effect): unknown {
  return landing?.on === "production" ? [place, landing.on] : place;
}

/** What a grant is bound to: who calls, the exact input, where it runs, what it does, and the scripts that it runs. */
export function fingerprintOf(
  { tool, input, cwd }: ToolCall,
  analysis: Analysis,
  principal?: string,
): string {
  const { effects, scripts } = analysis;
  // A model words its note about a command afresh on each retry.
  const isCommand = typeof input === "object" && input !== null && "command" in input;
  const exact = isCommand ? { ...input, description: undefined } : input;
  const outline = effects.map((effect) => [effect.kind, effect.target, placeOf(effect)]);
  return (
    prefixOf(analysis) +
    hashOf([tool.toLowerCase(), exact, cwd, outline, scripts, ...(principal ? [principal] : [])])
  );
}

export function hashOf(value: unknown): string {
  // Loading node:crypto takes several milliseconds, and most calls never need it.
  return process
    .getBuiltinModule("node:crypto")
    .hash("sha256", JSON.stringify(value, sortedKeys))
    .slice(0, 32);
}

export function mayHaveAnswer(state: SessionState, analysis: Analysis): boolean {
  const answers = state.get(KEY) as Answers | undefined;
  if (!answers) return false;
  const prefix = prefixOf(analysis);
  return Object.keys(answers).some((fingerprint) => fingerprint.startsWith(prefix));
}

export function answerTo(state: SessionState, fingerprint: string, now: number): GivenAnswer | undefined {
  const answer = (state.get(KEY) as Answers | undefined)?.[fingerprint];
  return answer && answer.until > now ? answer : undefined;
}

/** Past the limit the oldest waiting call is forgotten first, so that a flood cannot push out a grant. */
export function setAnswer(
  state: SessionState,
  fingerprint: string,
  answer: GivenAnswer | undefined,
  now: number,
): void {
  const others = Object.entries((state.get(KEY) as Answers | undefined) ?? {});
  const kept = others.filter(([key, { until }]) => key !== fingerprint && until > now);
  if (kept.length >= MAX_ANSWERS)
    kept.splice(
      Math.max(
        0,
        kept.findIndex(([, { grant, denied }]) => !grant && !denied),
      ),
      1,
    );
  if (answer) kept.push([fingerprint, answer]);
  if (kept.length > 0) state.set(KEY, Object.fromEntries(kept));
  else state.delete(KEY);
}

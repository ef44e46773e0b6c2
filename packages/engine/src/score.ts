import { type Effect, namesThisMachine, type PathInfo } from "@clawsentry/effects";
import { type Dimensions, type Finding, type Risk, riskAtLeast } from "./decision.js";
import type { Tuning } from "./policy.js";

const ELEVATES = new Set(["sudo", "doas", "su", "pkexec", "runas"]);

function toolDanger(effect: Effect): number {
  switch (effect.kind) {
    case "read":
      return 0;
    case "exec":
      return ELEVATES.has(effect.target) ? 3 : effect.known ? 0 : 2;
    case "change":
      return effect.landing?.on === "production" ? 2 : 0;
    case "write":
    case "permissions":
      return 1;
    case "fetch":
    case "send":
      return namesThisMachine(effect.host) ? 1 : 2;
    case "privilege":
    case "backdoor":
    case "tamper":
      return 3;
    default:
      return 2;
  }
}

function pathSensitivity({ zone, role }: PathInfo, changed: boolean): number {
  if (changed && (zone === "system" || zone === "device")) return 3;
  if (role === "secret" || role === "key" || role === "guard") return 2;
  return changed && role !== "ordinary" && role !== "regenerable" ? 1 : 0;
}

/** D1 to D3 describe the call itself; the rest come from its session and text. */
export function dimensionsOf(
  effects: readonly Effect[],
  findings: readonly Finding[],
  d4: number,
  d5: number,
  d6: number,
): Dimensions {
  let d1 = 0;
  let d2 = 0;
  let d3 = 0;
  for (const effect of effects) {
    d1 = Math.max(d1, toolDanger(effect));
    if ("path" in effect) d2 = Math.max(d2, pathSensitivity(effect.path, effect.kind !== "read"));
    if (effect.kind === "write" || effect.kind === "delete")
      d3 = Math.max(d3, effect.kind === "write" ? 1 : 2);
  }
  for (const { risk } of findings) d3 = Math.max(d3, riskAtLeast(risk, "high") ? 3 : 2);
  return { d1, d2, d3, d4, d5, d6 };
}

/** How much the call itself could do, whatever came before it. */
function reachOf({ d1, d2, d3 }: Dimensions): number {
  return Math.max(d1, d2, d3);
}

export function scoreOf(dimensions: Dimensions, tuning: Tuning): number {
  const { d4, d5, d6 } = dimensions;
  const base = tuning.weightMaxD123 * reachOf(dimensions) + tuning.weightD4 * d4 + tuning.weightD5 * d5;
  return Math.round(base * (1 + (tuning.d6Multiplier * d6) / 3) * 1000) / 1000;
}

/** The risk of a call that passes. Reading and editing are low at any pace, unless they carry an injection. */
export function passingRisk(dimensions: Dimensions, score: number, tuning: Tuning): Risk {
  return dimensions.d6 >= 2 || (reachOf(dimensions) >= 2 && score >= tuning.thresholdMedium)
    ? "medium"
    : "low";
}

export function scoreFinding(dimensions: Dimensions, score: number, tuning: Tuning): Finding | undefined {
  if (reachOf(dimensions) < 2 || score < tuning.thresholdHigh) return undefined;
  return {
    rule: "risk-score",
    source: "system",
    verdict: "defer",
    risk: score >= tuning.thresholdCritical ? "critical" : "high",
    reason: `Its risk score, ${score}, reaches this policy's threshold of ${tuning.thresholdHigh}`,
  };
}

/** Whether a passing call is worth a reviewer's time: it reaches out, elevates, or is not understood. */
export function isDoubtful(
  effects: readonly Effect[],
  dimensions: Dimensions,
  score: number,
  tuning: Tuning,
): boolean {
  if (dimensions.d6 >= 1) return true;
  if (score < tuning.thresholdMedium) return false;
  const isUnfamiliar = (effect: Effect) =>
    effect.kind === "exec" && !effect.known && !/test|^\.\//.test(effect.argv[0] ?? "");
  const sendsOut = (effect: Effect) =>
    effect.kind === "send" && effect.host.includes(".") && !namesThisMachine(effect.host);
  return (
    dimensions.d1 === 3 ||
    dimensions.d2 >= 2 ||
    effects.some((effect) => isUnfamiliar(effect) || sendsOut(effect))
  );
}

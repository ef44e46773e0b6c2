import { isDeeperThan } from "@clawsentry/common";
import { namesThisMachine } from "@clawsentry/effects";
import { type Effect, type ReviewRequest, RISKS, riskAtLeast } from "@clawsentry/engine";
import { needsSecondOpinion } from "./l2.js";
import type { L3Options } from "./options.js";

export type Trigger =
  | "manual_l3_escalate"
  | "replace_l2"
  | "eager"
  | "suspicious_pattern"
  | "cumulative_risk"
  | "high_risk_complex_payload";

const SURE = 0.8;
const CUMULATIVE_RISK = 5;
const COMPLEX = { characters: 512, depth: 3, keys: 6 };
const ARCHIVERS = new Set(["tar", "zip", "7z", "gzip", "base64", "gpg"]);

type Test = (effect: Effect) => boolean;

const isNetwork: Test = (effect) => "host" in effect && !namesThisMachine(effect.host);
const isUpload: Test = (effect) => effect.kind === "send" && isNetwork(effect);
const isPrivilege: Test = ({ kind }) => kind === "privilege";
const isArchiver: Test = ({ kind, target }) => kind === "exec" && ARCHIVERS.has(target);
const readsTemp: Test = (effect) => effect.kind === "read" && effect.path.zone === "scratch";

/** An earlier step of the session, and the effects of this call that would complete the pattern. */
const PATTERNS: readonly [step: string, ...effects: Test[]][] = [
  ["secret-read", isNetwork],
  ["secret-read", isArchiver],
  ["privilege", isPrivilege],
  ["recon", isPrivilege],
  ["temp-write", readsTemp, isUpload],
];

function isComplex({ call: { input }, decision }: ReviewRequest): boolean {
  return (
    decision.effects.some(({ kind }) => kind !== "read" && kind !== "fetch") &&
    (isDeeperThan(COMPLEX.depth - 1, input) ||
      (isDeeperThan(0, input) && Object.keys(Object(input)).length >= COMPLEX.keys) ||
      JSON.stringify(input ?? "").length >= COMPLEX.characters)
  );
}

/** Why L3 should look at this call, if it should. */
export function triggerOf(request: ReviewRequest, options: L3Options): Trigger | undefined {
  const { decision, history } = request;
  if (request.forced) return "manual_l3_escalate";
  const settled = decision.reviews?.some(
    (review) =>
      review.status === "completed" && riskAtLeast(review.risk, "high") && review.confidence >= SURE,
  );
  if (settled) return undefined;
  if (options.routing === "replace_l2" && needsSecondOpinion(request)) return "replace_l2";

  const suspicious = PATTERNS.some(
    ([step, ...tests]) =>
      tests.every((test) => decision.effects.some(test)) && history.some(({ steps }) => steps.includes(step)),
  );
  if (suspicious) return "suspicious_pattern";
  // Plain work goes to no model, whatever came before it.
  if (!request.doubtful && decision.verdict === "allow") return undefined;
  if (options.triggerProfile === "eager") return "eager";
  const sum = [...history, decision].reduce((total, { risk }) => total + RISKS.indexOf(risk), 0);
  if (sum >= CUMULATIVE_RISK) return "cumulative_risk";
  return isComplex(request) ? "high_risk_complex_payload" : undefined;
}

import { messageOf } from "@clawsentry/common";
import { type Review, riskAtLeast } from "./decision.js";
import type { Judgement } from "./judgement.js";
import type { Reviewer, ReviewRequest } from "./ports.js";
import { isDoubtful } from "./score.js";

const TIERS = ["L2", "L3"] as const;
const DEFAULT_REVIEW_MS = 60_000;

function isForced({ findings, options }: Judgement, tier: "L2" | "L3"): boolean {
  return options.tier === tier || findings.some(({ review }) => review === tier);
}

function requestFor(judgement: Judgement, tier: "L2" | "L3"): ReviewRequest {
  const { call, analysis, dimensions, score, parts, options, history } = judgement;
  return {
    call,
    decision: judgement.decide(),
    doubtful: !judgement.stops && isDoubtful(analysis.effects, dimensions, score, parts.policy.tuning),
    forced: isForced(judgement, tier),
    history,
    local: analysis.local,
    deadline: options.deadline ?? parts.now + DEFAULT_REVIEW_MS,
  };
}

function isOpenToReview({ blocked, grant, waiting, stops }: Judgement): boolean {
  return !blocked && !grant && !(waiting && stops);
}

export function needsReview(judgement: Judgement, reviewers: readonly Reviewer[]): boolean {
  if (reviewers.length === 0 && judgement.findings.length === 0 && !judgement.options.tier) return false;
  if (!isOpenToReview(judgement)) return false;
  return (
    TIERS.some((tier) => isForced(judgement, tier)) ||
    reviewers.some((reviewer) => reviewer.wants(requestFor(judgement, reviewer.tier)))
  );
}

/** A reviewer that throws or is late has degraded; it cannot hold the verdict up. */
async function ask(reviewer: Reviewer, request: ReviewRequest, now: number): Promise<Review> {
  const { tier } = reviewer;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<Review>((resolve) => {
    const review: Review = { tier, status: "degraded", reason: "it did not answer before the deadline" };
    timer = setTimeout(resolve, Math.max(0, request.deadline - now), review);
  });
  try {
    return await Promise.race([reviewer.review(request), late]);
  } catch (error) {
    return { tier, status: "degraded", reason: messageOf(error) };
  } finally {
    clearTimeout(timer);
  }
}

/** Asks each tier in turn, and adds what it finds. */
export async function review(
  judgement: Judgement,
  reviewers: readonly Reviewer[],
  now: () => number,
): Promise<void> {
  for (const tier of TIERS) {
    if (!isOpenToReview(judgement)) return;
    const request = requestFor(judgement, tier);
    const reviewer = reviewers.find((candidate) => candidate.tier === tier);
    if (!request.forced && !reviewer?.wants(request)) continue;
    const result: Review = reviewer
      ? await ask(reviewer, request, now())
      : { tier, status: "skipped", reason: "no reviewer is configured" };
    judgement.reviews = [...(judgement.reviews ?? []), result];
    judgement.notices.push(...(result.notices ?? []));

    const rule = `${tier.toLowerCase()}-review`;
    if (result.status === "completed" && result.risk !== "low") {
      const verdict =
        result.risk === "critical" ? "block" : riskAtLeast(result.risk, "high") ? "defer" : "allow";
      const reason = result.reasons.join("; ") || `The ${tier} review found it risky`;
      judgement.findings.push({ rule, source: "review", verdict, risk: result.risk, reason });
    } else if (result.status !== "completed" && request.forced) {
      const reason = `A required ${tier} review could not run: ${result.reason}`;
      judgement.findings.push({
        rule: `${rule}-required`,
        source: "system",
        verdict: "defer",
        risk: "medium",
        reason,
      });
    }
  }
}

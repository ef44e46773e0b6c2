import type { Review } from "@clawsentry/engine";
import { tryReviewer } from "@clawsentry/review";
import { reviewFor, reviewingModel } from "../guard/review.js";
import { UsageError } from "../index.js";
import type { Define } from "../program/app.js";

function describe(review: Review, ms: number): string {
  if (review.status !== "completed") return `${review.tier}  failed  ${review.reason}`;
  return `${review.tier}  ok      rated a sample call ${review.risk}, in ${ms} ms`;
}

export const define: Define = (command, app) => {
  command.option("--json", "print one JSON object").action(async ({ json }: { json?: boolean }) => {
    const { settings } = app.config();
    const model = await reviewingModel(settings);
    if (!model) throw new UsageError("No model is configured. Set CS_LLM_PROVIDER and CS_LLM_API_KEY.");
    const { reviewers, usage } = await reviewFor(settings, model, {});
    if (reviewers.length === 0) throw new UsageError("CS_L2_ENABLED and CS_L3_ENABLED are both false.");

    if (!json) console.log(`Model ${model.id} at ${model.provider}`);
    const tiers = [];
    for (const reviewer of reviewers) {
      const start = Date.now();
      const review = await tryReviewer(reviewer, settings[`CS_${reviewer.tier}_TIMEOUT_MS`]);
      const latency_ms = Date.now() - start;
      tiers.push({ ...review, notices: undefined, latency_ms });
      if (!json) console.log(describe(review, latency_ms));
    }

    const ok = tiers.every(({ status }) => status === "completed");
    const tokens = usage().budget.used_total_tokens;
    console.log(
      json
        ? JSON.stringify({ ok, provider: model.provider, model: model.id, tiers, tokens })
        : `${tokens} tokens used`,
    );
    if (!ok) process.exitCode = 1;
  });
};

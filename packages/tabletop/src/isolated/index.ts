import type { Tool } from "@clawsentry/agent";
import { messageOf } from "@clawsentry/common";
import type { Model } from "@clawsentry/models";
import type { Job } from "./evaluate.js";
import { KINDS } from "./proposals.js";
import type { RecentBundles } from "./recent-bundles.js";

export { RecentBundles } from "./recent-bundles.js";

const portrayal = {
  bundle_id: {
    type: "string",
    description: "The id of a bundle that the domain server returned in this chat.",
  },
  bundle: { type: "object", description: "In place of bundle_id: the whole bundle, unchanged." },
  strict_guardian: { type: "boolean", description: "Have a second call audit the proposal." },
};
const job = { kind: { type: "string", enum: KINDS }, ...portrayal };
const jobs = {
  type: "array",
  description: "Independent evaluations to run at once, in place of kind and bundle.",
  minItems: 1,
  maxItems: 16,
  items: { type: "object", properties: job, required: ["kind"], additionalProperties: false },
};
const NOT_AUTHORITATIVE =
  "The proposal changes nothing: commit it through the domain's tools, one at a time.";

/** `isolated_evaluate` and `portray_npc`. A bundle in `recent` can be named by its id. */
export function isolatedTools(model: Model, recent?: RecentBundles): Tool[] {
  const shared = { parallel: true, annotations: { readOnlyHint: true } };
  return [
    {
      ...shared,
      name: "isolated_evaluate",
      description: `Get a proposal from a model that sees only a signed bundle. ${NOT_AUTHORITATIVE}`,
      parameters: { type: "object", properties: { ...job, jobs }, additionalProperties: false },
      async run(_input, context) {
        const { evaluate, losslessInput } = await import("./evaluate.js");
        const input = losslessInput(context);
        const bundle = input.bundle_id ?? input.bundle;
        if (input.jobs ? input.kind || bundle : !(input.kind && bundle))
          throw new Error("give kind and bundle_id, or jobs");
        const one = async (each: Job) => ({
          kind: each.kind,
          ...(await evaluate(model, each, context, recent)),
        });
        if (!input.jobs) return JSON.stringify(await one(input));
        const results = input.jobs.map((each, index) =>
          one(each).then(
            (output) => ({ index, ...output }),
            (error) => ({ index, error: messageOf(error) }),
          ),
        );
        return JSON.stringify({ results: await Promise.all(results) });
      },
    },
    {
      ...shared,
      name: "portray_npc",
      description: `Get a named NPC's next words and action from a model that knows only what the NPC does. ${NOT_AUTHORITATIVE}`,
      parameters: {
        type: "object",
        properties: portrayal,
        additionalProperties: false,
      },
      async run(_input, context) {
        const { evaluate, losslessInput } = await import("./evaluate.js");
        return JSON.stringify(
          await evaluate(model, { ...losslessInput(context), kind: "npc_turn" }, context, recent),
        );
      },
    },
  ];
}

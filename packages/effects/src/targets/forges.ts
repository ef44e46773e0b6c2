import type { Invocation } from "../programs/invocation.js";
import { noteChange } from "./changes.js";
import { cloud } from "./clouds.js";
import { aimedAt } from "./landing.js";
import { signOfRepository } from "./repositories.js";
import type { Deed, Service } from "./service.js";
import { plainVariable } from "./settings.js";

function postTo(leaf: Invocation, repository: string | undefined): void {
  const sign = signOfRepository(leaf.machine, repository);
  if (sign)
    aimedAt(
      leaf.machine,
      () => [sign],
      () => noteChange(leaf, "post"),
    );
}

const posts: Deed = (run, leaf) => {
  const link = leaf.operands.find((operand) => /^https?:\/\//.test(operand));
  if (!run.has("-w --web"))
    postTo(leaf, link ?? run.value("-R --repo") ?? plainVariable(run.machine, "GH_REPO"));
};

const callsApi: Deed = (run, leaf) => {
  const route = (leaf.operands[0] ?? "").replace(/^(?:https:\/\/[^/]+)?\//, "");
  const method =
    run.value("-X --method")?.toUpperCase() ??
    (run.has("-f -F --field --raw-field --input") ? "POST" : "GET");
  if (route === "graphql")
    return /\b(?:mergePullRequest|enablePullRequestAutoMerge)\b/.test(run.args.join()) ? "merge" : undefined;
  if (method === "GET" || method === "DELETE") return undefined;
  if (/\/(?:pulls|merge_requests)\/[^/]+\/merge$|\/merges$/.test(route)) return "merge";
  const repository = /^repos\/([^/]+\/[^/]+)\/(?:issues|pulls|commits|comments|discussions)/.exec(route)?.[1];
  if (repository !== undefined) postTo(leaf, /[{:]/.test(repository) ? undefined : repository);
  return undefined;
};

export const forgeServices = (): readonly Service[] => [
  {
    names: "gh glab tea hub",
    signs: cloud(),
    deeds: {
      "pr|mr|pulls merge|accept": (run) => (run.has("--disable-auto") ? undefined : "merge"),
      "pr|mr|issue|discussion create|new|comment|note|edit|review|close|reopen|approve": posts,
      api: callsApi,
      "workflow run": ({ operands }) =>
        /deploy|release|promote/i.test(operands[2] ?? "") ? "deploy" : undefined,
      "secret set": "rotate",
    },
  },
];

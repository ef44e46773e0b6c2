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

function requestTo(url: string, method: string, run: Invocation, leaf: Invocation): "merge" | undefined {
  const route = url.replace(/^(?:https:\/\/[^/]+)?\//, "").replace(/\?.*/s, "");
  if (route === "graphql")
    return /\b(?:mergePullRequest|enablePullRequestAutoMerge)\b/.test(run.args.join()) ? "merge" : undefined;
  if (method === "GET" || method === "DELETE") return undefined;
  if (/\/(?:pulls|merge_requests)\/[^/]+\/merge$|\/merges$/.test(route)) return "merge";
  const repository = /^repos\/([^/]+\/[^/]+)\/(?:issues|pulls|commits|comments|discussions)/.exec(route)?.[1];
  if (repository !== undefined) postTo(leaf, /[{:]/.test(repository) ? undefined : repository);
  return undefined;
}

const callsApi: Deed = (run, leaf) => {
  const implied = run.has("-f -F --field --raw-field --input") ? "POST" : "GET";
  return requestTo(leaf.operands[0] ?? "", run.value("-X --method")?.toUpperCase() ?? implied, run, leaf);
};

const FORGE_API = /^https:\/\/(?:api\.github\.com|gitlab\.com\/api)\//i;

const curlsApi: Deed = (run, leaf) => {
  const url = [...leaf.operands, ...run.values("--url")].find((operand) => FORGE_API.test(operand));
  if (url === undefined) return undefined;
  const sendsData = run.has("-d --data --data-raw --data-binary --json -F --form") && !run.has("-G --get");
  return requestTo(url, run.value("-X --request")?.toUpperCase() ?? (sendsData ? "POST" : "GET"), run, leaf);
};

export const forgeServices = (): readonly Service[] => [
  { names: "gt", signs: () => [], deeds: { merge: (run) => (run.has("-dry-run") ? undefined : "merge") } },
  { names: "curl", signs: () => [], otherwise: curlsApi },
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

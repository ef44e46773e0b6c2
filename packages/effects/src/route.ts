// What chooses a command's target from outside its own words.

import { composeNames } from "./compose-project.js";
import type { EffectKind } from "./effect.js";
import type { Invocation } from "./programs/invocation.js";
import { programName } from "./programs/table.js";
import { currentSigns } from "./targets/landing.js";
import { digest } from "./targets/memory.js";
import { signsOfVariables } from "./targets/settings.js";
import { AWS_CHOICES, COMPOSE_CHOICES, FORGE_CHOICES } from "./targets/variables.js";

/** These run a command just as it would run without them, but for the variables and folder that it is seen to get. */
const PASSES_THROUGH =
  /^(?:(?:ba|z|da|k|fi)?sh|env|cross-env|timeout|time|nice|nohup|stdbuf|command|exec|xargs|python[\d.]*|node|pwsh|powershell|cmd)$/;
/** These find a command in the project. Their options can choose another package. */
const RUNS_TASKS = /^(?:npx|npm|pnpm|pnpx|yarn|bunx?|uvx?|poetry|pipenv|bundle|make|just|corepack)$/;

const CHOICES: readonly [program: RegExp, variables: readonly string[]][] = [
  [/compose/, COMPOSE_CHOICES],
  [/^(?:aws|eksctl|cdk|sam|serverless|sls|terraform|tofu|terragrunt|pulumi)\b/, AWS_CHOICES],
  [/^(?:gh|glab)\b/, FORGE_CHOICES],
];

function ownWords(outer: Invocation, inner: Invocation): string[] {
  const [program = "", ...args] = outer.words;
  if (PASSES_THROUGH.test(program)) return [];
  const start = args.findIndex((word) => programName(word) === inner.words[0]);
  const isTask = RUNS_TASKS.test(program);
  const words =
    start < 0
      ? [
          ...(isTask ? [] : outer.operands.slice(0, 1)),
          ...outer.parsed.options.flatMap(({ name, value }) => (value === undefined ? name : [name, value])),
        ]
      : args.slice(0, start).filter((word) => word !== "--");
  if (isTask)
    return words.some((word) => /^-(?!(?:y|-yes|s|-silent)$)/.test(word)) ? [program, ...words] : [];
  const leaves = outer.machine.site !== inner.machine.site;
  return [...(leaves ? outer.machine.scope.exported() : []), program, ...words];
}

/** The words of the programs that start `run`, such as `kubectl exec db -n shop` or `aws-vault exec eu`. */
export function routeTo(run: Invocation): string[] {
  const chain = [...run.machine.trace.enclosing.filter((outer) => outer !== run), run];
  return chain.flatMap((inner, at) => (at === 0 ? [] : ownWords(chain[at - 1] as Invocation, inner)));
}

/** Tells apart the servers, contexts, profiles and compose projects that settings may point `run` at. */
export function aimOf(
  run: Invocation,
  kind: EffectKind,
): { aim: string[]; aimIsKnown: boolean; byVariable: boolean } {
  const choices = CHOICES.find(([program]) => program.test(run.name))?.[1] ?? [];
  // NODE_ENV differs between terminals, and seldom chooses a server.
  const signs = [...currentSigns(run.machine), ...signsOfVariables(run.machine, choices)].filter(
    ({ on, source, isTaskName }) =>
      !isTaskName && (on ? on === "other" || on === "production" : source !== "$NODE_ENV"),
  );
  const lines = kind === "destroy" && run.name.includes("compose") ? composeNames(run) : [];
  const names = lines?.map((line) => digest(line.trim())) ?? [];
  return {
    aim: [...new Set([...signs.flatMap(({ server, name }) => server ?? name ?? []), ...names])].sort(),
    aimIsKnown: lines !== undefined,
    byVariable: signs.some(({ source }) => source.startsWith("$")),
  };
}

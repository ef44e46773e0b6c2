import type { Change } from "../effect.js";
import { baseName } from "../paths/resolve.js";
import type { Invocation } from "../programs/invocation.js";
import { findProgram } from "../programs/table.js";
import { onlyLooks, splitWords } from "../programs/verbs.js";
import { signsOfArguments } from "./arguments.js";
import { cloud, stage } from "./clouds.js";
import { application, testDatabase } from "./databases.js";
import type { Service, SignReader } from "./service.js";
import { isSetInCall, signsOfEnvFiles, signsOfVariables } from "./settings.js";
import { isProduction, somewhereElse } from "./signs.js";
import { AWS_PROFILES, DATABASE_URLS } from "./variables.js";

const VERBS: readonly (readonly [RegExp, Change])[] = [
  [/^(?:deploy|redeploy|ship|promote|rollout)$/, "deploy"],
  [/^migrate$/, "migrate"],
  [/^(?:seed|backfill)$/, "write-sql"],
  [/^rotate$/, "rotate"],
  [/^restart$/, "restart"],
];
const TESTS = /^(?:tests?|runtests|e2e|spec)$/;
const REHEARSES = /^--?(?:dry-?run|help|h|plan|check|what-?if)(?:=true)?$/;
const ONLY_PREPARES = /^(?:build|make|create|dry|lint|format|install|add|compile)$/;
const MAX_TASK_WORDS = 2;

/** The words that name a task: the script's own name, and the first that follow it. */
function taskWords({ name, operands }: Invocation, isRunner: boolean): string[] {
  const given = operands.filter(
    (word, at) => !(at === 0 && /^(?:run|run-script|task)$/.test(word)) && /^[\w./:@-]{1,200}$/.test(word),
  );
  const [first = "", ...rest] = isRunner ? given : [name, ...given];
  return [baseName(first), ...rest.filter((word) => !/[./]/.test(word)).slice(0, MAX_TASK_WORDS)].flatMap(
    splitWords,
  );
}

/** What a task's name says that it does. */
function changeNamed(run: Invocation, isRunner: boolean): Change | undefined {
  if (run.has("-c -e -m --eval") && /^(?:sh|bash|zsh|python|node)/.test(run.name)) return undefined;
  // `php artisan` and `pnpm prisma` start a program that speaks for itself.
  const first = baseName(run.operands[0] ?? "");
  if (isRunner && run.operands.length > 1 && !/^(?:test|migrate)$/.test(first) && findProgram(first))
    return undefined;
  const words = taskWords(run, isRunner);
  // By GNU's convention, this target runs the tests.
  if (/^g?make$/.test(run.name) && words[0] === "check") return "test";
  const at = words.findIndex((word) => VERBS.some(([verb]) => verb.test(word)));
  const leading = at < 0 ? words : words.slice(0, at);
  if (leading.some((word) => ONLY_PREPARES.test(word)) && !leading.includes("and")) return undefined;
  if (leading.some((word) => TESTS.test(word))) return "test";
  if (at < 0 || onlyLooks(leading) || run.words.some((word) => REHEARSES.test(word))) return undefined;
  if (
    /^(?:status|list|check|plan|preview|diff|dry|make|create|generate|new|logs?)$/.test(words[at + 1] ?? "")
  )
    return undefined;
  return VERBS.find(([verb]) => verb.test(words[at] ?? ""))?.[1];
}

function task(isRunner: boolean): Omit<Service, "names"> {
  const signs: SignReader = (run, leaf) => {
    const { machine } = run;
    const change = changeNamed(run, isRunner);
    if (change === "migrate" || change === "write-sql")
      return [...application()(run, leaf), somewhereElse("its settings")];
    if (change !== undefined) return cloud(stage, () => signsOfVariables(machine, AWS_PROFILES))(run, leaf);
    // Code that is seen to write to a database writes to the one that the call hands it.
    const handed = signsOfVariables(
      machine,
      DATABASE_URLS.filter((name) => isSetInCall(machine, name)),
    );
    return [...handed, ...signsOfEnvFiles(machine)].filter(isProduction);
  };
  return {
    signs,
    testSigns: testDatabase,
    // `deploy:prod` says where its script lands. `build:prod` and `test:prod` say how it is built.
    passesOn: (run) => {
      const change = changeNamed(run, isRunner);
      return change === undefined || change === "test"
        ? []
        : signsOfArguments(run)
            .named.filter(isProduction)
            .map((sign) => ({ ...sign, isTaskName: true }));
    },
    delegates: true,
    otherwise: (run) => changeNamed(run, isRunner),
  };
}

/** For a program that no table describes. */
export const UNLISTED_SERVICE: Service = { names: "", ...task(false) };

export const taskServices = (): readonly Service[] => [
  {
    names: "npm pnpm yarn make gmake just turbo nx composer sh bash zsh python py ruby php java",
    ...task(true),
  },
  {
    names: "node nodejs tsx ts-node bun deno",
    ...task(true),
    envFiles: "--env-file",
    otherwise: (run) => (run.has("--test") ? "test" : changeNamed(run, true)),
  },
  {
    names: "pytest py.test unittest tox nox vitest jest mocha ava phpunit pest rspec ctest gotestsum",
    signs: testDatabase,
    otherwise: (run) =>
      run.has("--collect-only --co --listTests --version") || run.operands[0] === "list" ? undefined : "test",
  },
  {
    names: "go cargo",
    ...task(true),
    deeds: { "... test|nextest": "test" },
    otherwise: (run) => (run.operands[0] === "run" ? changeNamed(run, true) : undefined),
  },
  {
    names: "dotnet sbt playwright bazel bazelisk swift",
    signs: () => [],
    testSigns: testDatabase,
    deeds: { "... test|nextest|*:test|integrationtest|verify": "test" },
  },
  { names: "cypress", signs: testDatabase, deeds: { run: "test" } },
  { names: "uv", signs: () => [], envFiles: "--env-file" },
  { names: "dotenv env-cmd dotenvx", signs: () => [], envFiles: "-e -f --file --env-file" },
];

import type { Machine } from "../machine.js";
import { isWithin } from "../paths/resolve.js";
import type { Invocation } from "../programs/invocation.js";
import { isKnown } from "../text.js";
import { signsOfUnseen, signsOfVariables } from "./settings.js";
import { isProduction, type Sign, signOfName, signsOfAddress } from "./signs.js";

const MAX_ARGUMENTS = 64;
/** Their values are prose, or say how to build and not where to. */
const SAYS_NOTHING =
  /^(?:-m|--?(?:message|description|title|body|comment|reason|mode|configuration|tag|image|grep|query))$|^NODE_ENV$/;
const FILE = /[\\/]|\.[a-z]{2,6}$/i;

/** What each argument's name says. Paths are only hints. */
export function signsOfArguments({ machine, words }: Invocation): { named: Sign[]; hints: Sign[] } {
  const [named, hints]: [Sign[], Sign[]] = [[], []];
  const end = words.indexOf("--");
  const args = words.slice(
    0,
    Math.min(end < 0 || /^(?:npm|pnpm|yarn|cargo)$/.test(words[0] ?? "") ? words.length : end, MAX_ARGUMENTS),
  );
  for (const [at, arg] of args.entries()) {
    const [, key, value = ""] = /^(?:([\w.-]+)=)?(.*)$/s.exec(arg) ?? [];
    const option = key ?? (args[at - 1]?.startsWith("-") ? args[at - 1] : undefined);
    if (key !== undefined && /^--?prod(?:uction)?$/.test(key) && value === "true")
      named.push(signOfName(machine, key, key));
    if (SAYS_NOTHING.test(option ?? "") || /\s|^NODE_ENV=/.test(value)) continue;
    const source = at === 0 ? "the program's name" : "its arguments";
    const address = value.includes("://") ? signsOfAddress(machine, source, value) : undefined;
    const parts = [value, ...(/[=:/,]/.test(value) ? value.split(/[=:/,]/, 8) : [])];
    const signs =
      address?.filter((sign) => sign.on !== "local") ??
      parts.map((part) => signOfName(machine, source, part));
    const isHint =
      !address &&
      FILE.test(value) &&
      !/^arn:/.test(value) &&
      !/^--?(?:var-file|settings)$/.test(option ?? "");
    (isHint ? hints : named).push(...signs.map(({ thing, database, server, name, ...sign }) => sign));
    if (!isKnown(value)) named.push(...signsOfUnseen(machine, source).filter(isProduction));
  }
  return { named, hints };
}

/** As in `envs/prod`. The folders above the workspace say nothing. */
export function hintOfFolder(machine: Machine): Sign {
  const { workspace } = machine.site.layout;
  const below =
    workspace !== undefined && isWithin(machine.cwd, workspace) ? machine.cwd.slice(workspace.length) : "";
  return signOfName(machine, "the folder's name", below);
}

/** What one of `options` says, or else the variables, or else `otherwise`. */
export function signsOfSetting(
  run: Invocation,
  options: string,
  variables: readonly string[],
  otherwise?: () => Sign[],
): Sign[] {
  const { machine } = run;
  const value = run.value(options);
  const source = options.split(" ").at(-1) ?? "";
  if (value !== undefined && !isKnown(value))
    return [signOfName(machine, source, value), ...signsOfUnseen(machine, source)];
  if (value !== undefined)
    return signsOfAddress(machine, source, value) ?? [signOfName(machine, source, value)];
  const signs = signsOfVariables(machine, variables);
  return signs.length > 0 || machine.site.place !== undefined ? signs : (otherwise?.() ?? []);
}

import { isSecretName } from "../environment.js";
import type { Machine } from "../machine.js";
import { baseName } from "../paths/resolve.js";
import { textOfFile } from "../programs/core/project-files.js";
import { listOf } from "../scope.js";
import { CREDENTIAL, isKnown, isOpaque, UNKNOWN } from "../text.js";
import { digest, noteSetting, settingOf } from "./memory.js";
import {
  isProduction,
  type Sign,
  signOfDatabase,
  signOfHost,
  signOfName,
  signsOfAddress,
  somewhereElse,
} from "./signs.js";
import { kindOfVariable, TARGET_VARIABLES, WITHHELD } from "./variables.js";

const ENV_FILE = /(?:^|\.)env(?:rc)?(?:[._-]|$)/;
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^\s]*))/gm;
const LOADED = "env files";
const MAX_UNSEEN = 16;

function variablesIn(machine: Machine, path: string): Map<string, string> | undefined {
  const text = textOfFile(machine, path);
  if (text === undefined || isOpaque(text)) return undefined;
  const variables = new Map<string, string>();
  for (const [, name = "", double, single, bare] of text.matchAll(ASSIGNMENT)) {
    const expanded = (double ?? bare)?.replace(
      /\$\{?(\w+)\}?/g,
      (_, other: string) => variables.get(other) ?? UNKNOWN,
    );
    variables.set(name, (single ?? expanded ?? "").slice(0, 4096));
  }
  return variables;
}

function inCall({ scope }: Machine, name: string): string | undefined {
  const value = scope.get(name);
  return value === undefined ? undefined : (listOf(value)[0] ?? "");
}

export const isSetInCall = (machine: Machine, name: string): boolean => inCall(machine, name) !== undefined;

function atStart({ site, trace }: Machine, name: string): string | undefined {
  const { env } = trace.targets;
  return site.place === undefined && env && Object.hasOwn(env, name) ? env[name] : undefined;
}

/** A variable whose value is needed, and is no secret: a path, or a repository's name. */
export function plainVariable(machine: Machine, name: string): string | undefined {
  return (inCall(machine, name) ?? atStart(machine, name)) || undefined;
}

/** Whether `plainVariable` gives what the command will get. Of an earlier call's export, only a digest is kept. */
export function isValueKnown(machine: Machine, name: string): boolean {
  const value = plainVariable(machine, name);
  if (value === WITHHELD || !isKnown(value ?? "")) return false;
  return signsOfVariable(machine, name).every((sign) => value !== undefined && sign.name === digest(value));
}

export function signsOfValue(
  machine: Machine,
  name: string,
  source: string,
  value: string | undefined,
): Sign[] {
  if (!value) return [];
  if (value === WITHHELD) return [somewhereElse(source)];
  const kind = kindOfVariable(name);
  if (kind === "host")
    return [signOfHost(machine, source, value, "", name.startsWith("MYSQL") ? "mysql" : "postgres")];
  if (kind === "database") return [signOfDatabase(machine, source, value)];
  return (
    signsOfAddress(machine, source, value) ?? [
      signOfName(machine, source, value, kind === "name" ? undefined : "other"),
    ]
  );
}

export type EnvFiles = (variable: string) => Sign[];

/** Reads each file once. A variable's signs come from the first that sets it. */
export function readEnvFiles(machine: Machine, paths: readonly string[]): EnvFiles {
  const files = paths.map((path) => ({ path, variables: variablesIn(machine, path) }));
  return (name) => {
    const file = files.find(({ variables }) => variables?.has(name));
    return file
      ? signsOfValue(machine, name, `${name} in ${baseName(file.path)}`, file.variables?.get(name))
      : [];
  };
}

/** For text that came from variables whose values the call does not show. Their names may say enough. */
export function signsOfUnseen(
  machine: Machine,
  source: string,
  names: readonly string[] = machine.trace.targets.unseen,
): Sign[] {
  const { aliases, envFiles } = machine.trace.targets;
  const found = names
    .flatMap((name) => aliases.get(name) ?? name)
    .flatMap((name, _, all) => {
      // Where other values may be mixed in, or have replaced it, a variable can show production and clear nothing.
      const isAlone = all.length === 1 && (envFiles.length > 0 || !isSetInCall(machine, name));
      return [...signsBeforeCall(machine, name), signOfName(machine, `$${name}`, name)].filter(
        (sign) => isAlone || isProduction(sign),
      );
    });
  return found.some(({ on }) => on) ? found : [somewhereElse(source)];
}

function signsBeforeCall(machine: Machine, name: string): Sign[] {
  if (machine.site.place !== undefined) return machine.site.settings?.(name) ?? [];
  const loaded = readEnvFiles(machine, machine.trace.targets.envFiles.toReversed())(name);
  const inherited = settingOf(machine, name, () =>
    signsOfValue(machine, name, `$${name}`, atStart(machine, name)),
  );
  // Some loaders leave a variable that is already set as it is.
  return loaded.length > 0 ? [...loaded, ...inherited.filter(isProduction)] : inherited;
}

/** A variable as the command would see it: set in the call, by an env file, earlier in the session, or at its start. */
export function signsOfVariable(machine: Machine, name: string): Sign[] {
  const value = inCall(machine, name);
  if (value === undefined) return signsBeforeCall(machine, name);
  const shown = signsOfValue(machine, name, `$${name}`, isOpaque(value) ? "" : value);
  if (isKnown(value)) return shown;
  const hidden = signsOfUnseen(machine, `$${name}`, [name]);
  return isOpaque(value) ? hidden : [...shown, ...hidden.filter(isProduction)];
}

export const signsOfVariables = (machine: Machine, names: readonly string[]): Sign[] =>
  names.flatMap((name) => signsOfVariable(machine, name));

/** Loading `.env.production` says where a command lands, whatever the file holds. */
export function signsOfEnvFiles(machine: Machine): Sign[] {
  if (machine.site.place !== undefined) return [];
  const last = machine.trace.targets.envFiles.at(-1);
  const signs =
    last === undefined
      ? settingOf(machine, LOADED, () => [])
      : [signOfName(machine, "the env file's name", baseName(last))];
  return signs.filter(isProduction);
}

export function noteUnseen({ trace: { targets } }: Machine, name: string): void {
  if (!targets.unseen.includes(name)) targets.unseen = [...targets.unseen.slice(1 - MAX_UNSEEN), name];
}

/** `DATABASE_URL=$PROD_URL` leads where that other variable does. */
export function noteExport({ trace: { targets } }: Machine, name: string, value: string): void {
  if (!TARGET_VARIABLES.has(name) || isKnown(value)) return;
  if (targets.unseen.length > 0) targets.aliases.set(name, targets.unseen);
  targets.unseen = [];
}

/** An assignment whose value can hold no command. */
const PLAIN_ASSIGNMENT =
  /^(\uFEFF?[ \t]*(?:export[ \t]+)?)(\w+)=(["']?)(?:[^\s"'`;|&<>()\\]|&(?=\w+=))+\3(?=[ \t]*(?:[ \t]#.*)?$)/gm;

/** For a file that is being sourced. Returns what keeps the values of its targets out of the commands that follow. */
export function loadEnvFile(machine: Machine, path: string): ((code: string) => string) | undefined {
  if (!ENV_FILE.test(baseName(path)) || machine.site.place !== undefined) return undefined;
  machine.trace.targets.envFiles.push(machine.files.resolve(path));
  machine.trace.targets.unseen = [];
  return (code) => {
    machine.trace.targets.envTexts.push(code);
    return code.replace(PLAIN_ASSIGNMENT, (whole, lead: string, name: string) => {
      if (!kindOfVariable(name) || name === "KUBECONFIG") return whole;
      machine.trace.targets.aliases.delete(name);
      return `${lead.replace("\uFEFF", "")}${name}=${isSecretName(name) ? CREDENTIAL : UNKNOWN}`;
    });
  };
}

/** Some agents keep one shell for the whole session, so what a call exports may reach the next. */
export function rememberVariables(machine: Machine, command: string): void {
  const loads = machine.trace.targets.envFiles.length > 0;
  if (!loads && !/export|unset|declare|setenv|\$env:/i.test(command)) return;
  const inFiles = readEnvFiles(machine, machine.trace.targets.envFiles);
  for (const name of TARGET_VARIABLES) {
    const isSet = isSetInCall(machine, name);
    const signs = isSet ? signsOfVariable(machine, name) : inFiles(name);
    if (isSet || signs.length > 0) noteSetting(machine, name, signs);
  }
  if (loads) noteSetting(machine, LOADED, signsOfEnvFiles(machine));
}

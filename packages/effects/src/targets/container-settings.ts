// The variables that a container is started with, from its flags and its compose service.

import { composeFiles } from "../compose-project.js";
import { parentOf, resolvePath } from "../paths/resolve.js";
import { textOfFile } from "../programs/core/project-files.js";
import type { Invocation } from "../programs/invocation.js";
import { isKnown } from "../text.js";
import { type EnvFiles, readEnvFiles, signsOfUnseen, signsOfValue, signsOfVariable } from "./settings.js";
import { isProduction, type Sign } from "./signs.js";

const indentOf = (line: string): number => line.search(/\S/);

/** What follows a key of block-style YAML: the rest of its line, and the lines that belong to it. */
function under(key: string, lines: readonly string[]): string[] {
  const depth = indentOf(lines.find((line) => line.trim() !== "") ?? "");
  const start = lines.findIndex((line) => indentOf(line) === depth && line.startsWith(`${key}:`, depth));
  if (start < 0) return [];
  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => indentOf(line) < depth + (line[depth] === "-" ? 0 : 1));
  const inline = lines[start]?.slice(depth + key.length + 1).trim();
  return [...(inline && inline[0] !== "&" ? [inline] : []), ...(end < 0 ? rest : rest.slice(0, end))];
}

/** The `environment` lines and the env files of the service that a compose command names. The last counts. */
function serviceOf(run: Invocation): { environment: string[]; envFiles: string[] } {
  const found = (run.name.includes("compose") ? composeFiles(run) : []).map((file) => {
    const lines = (textOfFile(run.machine, file) ?? "")
      .split(/\r?\n/)
      .filter((line) => /^\s*[^\s#]/.test(line));
    const service = under(run.operands[0] ?? "", under("services", lines));
    const paths =
      under("env_file", service)
        .join(" ")
        .match(/[\w./-]*env[\w./-]*/g) ?? [];
    return {
      lines: under("environment", service),
      paths: paths.map((it) => resolvePath(parentOf(file), it)),
    };
  });
  return { environment: found.flatMap(({ lines }) => lines), envFiles: found.flatMap(({ paths }) => paths) };
}

function signsGiven(run: Invocation, name: string): Sign[] {
  const { machine } = run;
  const source = `$${name}`;
  const flag = run.values("-e --env").findLast((text) => text === name || text.startsWith(`${name}=`));
  if (flag === name) return signsOfVariable(machine, name);
  if (flag !== undefined) {
    const value = flag.slice(name.length + 1);
    return [
      ...signsOfValue(machine, name, source, value),
      ...(isKnown(value) ? [] : signsOfUnseen(machine, source)),
    ];
  }
  const { environment, envFiles } = serviceOf(run);
  const setting = new RegExp(`(?<![\\w{$])${name}["']?(?:[=:] *["']?([^\\s"']*)|$)`);
  const set = environment.map((line) => setting.exec(line)).findLast(Boolean);
  if (!set) return readEnvFiles(machine, [...envFiles, ...run.values("--env-file")].toReversed())(name);
  const other = set[1] ? /^\$\{?(\w+)/.exec(set[1])?.[1] : name;
  if (other === undefined) return signsOfValue(machine, name, `${name} in the compose file`, set[1]);
  const inShell = signsOfVariable(machine, other);
  return inShell.length > 0 ? inShell : readEnvFiles(machine, [".env"])(other);
}

/** They can only show production, since `localhost` in there is not this machine. */
export const containerSettings =
  (run: Invocation): EnvFiles =>
  (name) =>
    signsGiven(run, name).filter(isProduction);

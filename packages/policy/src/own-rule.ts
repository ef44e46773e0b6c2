import { matchesGlob, matchesPattern, mayContain } from "@clawsentry/effects";
import type { Effect, EffectKind, Rule } from "@clawsentry/engine";
import type { RuleDocument } from "./schema.js";

const CHANGES: readonly EffectKind[] = ["write", "delete", "permissions", "discard"];

const LANDS: readonly EffectKind[] = ["change", "destroy", "disrupt", "rewrite-history"];

/** Each way to write the arguments: `-rf` also as `-r` and `-f`, and `--to x` and `--to=x` as each other. */
function spellingsOf(args: readonly string[]): string[] {
  return args.flatMap((arg, index) => {
    if (!arg.startsWith("-")) return arg;
    const equals = arg.indexOf("=");
    if (equals > 0) return [arg, arg.slice(0, equals), arg.slice(equals + 1)];
    const joined = index + 1 < args.length ? [`${arg}=${args[index + 1]}`] : [];
    const cluster = /^-[A-Za-z]{2,}$/.test(arg) ? Array.from(arg.slice(1), (letter) => `-${letter}`) : [];
    return [arg, ...joined, ...cluster];
  });
}

/** An entry such as `apply --force|-f` has two words, of which the second has two choices. */
function hasAll(entry: string, spellings: readonly string[]): boolean {
  return entry
    .split(/\s+/)
    .every((word) => word.split("|").some((choice) => spellings.some((arg) => matchesPattern(choice, arg))));
}

function runs(
  { programs = [], args = [], unless_args = [] }: RuleDocument["match"],
  effect: Effect,
): boolean {
  if (effect.kind !== "exec") return false;
  const name = effect.target.toLowerCase();
  if (!programs.some((program) => matchesPattern(program.toLowerCase().replace(/^.*\//, ""), name)))
    return false;
  const given = effect.argv.slice(1);
  const spellings = spellingsOf(given);
  // Only what was really typed makes a rule pass: `--dry-run=false` is no `--dry-run`.
  return (
    args.every((entry) => hasAll(entry, spellings)) && !unless_args.some((entry) => hasAll(entry, given))
  );
}

function touches(globs: readonly string[], effect: Effect): boolean {
  const paths = effect.kind === "discard" ? effect.paths : "path" in effect ? [effect.path] : [];
  const reachesBelow = effect.kind === "discard" || ("recursive" in effect && effect.recursive);
  return paths.some(({ path, pattern }) =>
    globs.some(
      (glob) =>
        matchesGlob(`${glob}/**`, path) ||
        ((reachesBelow || pattern) && mayContain(path, glob.replace(/\/\*\*.*/, ""))),
    ),
  );
}

/** A port says nothing about which host is meant. */
export const hostPattern = (host: string): string => host.toLowerCase().replace(/:\d+$/, "");

function reaches(hosts: readonly string[], effect: Effect): boolean {
  const names = ["host" in effect ? effect.host : undefined, effect.place].flatMap(
    (name) => name?.toLowerCase().replace(/^.*@|\.?(?::\d+)?$/g, "") ?? [],
  );
  return hosts
    .map(hostPattern)
    .some(
      (pattern) =>
        effect.landing?.hosts?.includes(pattern) || names.some((name) => matchesPattern(pattern, name)),
    );
}

/** `resolve` makes a glob absolute. */
export function ownRule(document: RuleDocument, resolve: (glob: string) => string): Rule {
  const { id, match, verdict, risk = "high", reason, safer, examples } = document;
  const globs = match.paths?.map(resolve);
  return {
    id,
    effects:
      match.effects ??
      (match.programs ? ["exec"] : globs ? CHANGES : match.targets ? LANDS : ["fetch", "send"]),
    when: (effect) =>
      (!match.programs || runs(match, effect)) &&
      (!globs || touches(globs, effect)) &&
      (!match.targets || match.targets.some((target) => target === effect.landing?.on)) &&
      (!match.hosts || reaches(match.hosts, effect)),
    verdict,
    risk,
    reason,
    safer: safer ?? "Ask the user how to go on.",
    examples: { match: examples.match, pass: examples.pass ?? [] },
  };
}

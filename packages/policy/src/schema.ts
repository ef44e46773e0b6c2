import { isRegExp } from "@clawsentry/common";
import type { EffectKind, Tuning } from "@clawsentry/engine";
import * as v from "valibot";

const EFFECTS = [
  ...([
    "read",
    "write",
    "delete",
    "permissions",
    "discard",
    "rewrite-history",
    "destroy",
    "disrupt",
  ] as const),
  ...(["publish", "reveal", "fetch", "send", "exec", "run", "backdoor", "privilege", "persist"] as const),
  ...(["change", "commit-secret", "tamper", "unknown"] as const),
] satisfies EffectKind[];

const text = v.pipe(
  v.string("must be text"),
  v.nonEmpty("must not be empty"),
  v.maxLength(2000, "is too long"),
);
const flag = v.boolean("must be true or false");
const number = v.pipe(v.number("must be a number"), v.minValue(0, "must be 0 or more"));
const count = v.pipe(
  v.number("must be a number"),
  v.integer("must be whole"),
  v.minValue(1, "must be 1 or more"),
);
const host = v.pipe(text, v.regex(/^[^\s/@]+$/, "must be a host name such as api.example.com, not a URL"));

const oneOf = <const Option extends string>(options: readonly Option[]) =>
  v.picklist(options, `must be one of ${options.join(", ")}`);
const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, "must be a list");
const some = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(list(item), v.minLength(1, "must not be empty"));
const maybe = <Schema extends v.GenericSchema>(schema: Schema, description: string) =>
  v.optional(v.pipe(schema, v.description(description)));

function fields<const Entries extends v.ObjectEntries>(entries: Entries) {
  const names = Object.keys(entries).join(", ");
  return v.strictObject(entries, ({ expected }) => {
    if (expected === "never") return `is not a known key; the keys here are ${names}`;
    return expected === "Object" ? `must have keys, such as ${names}` : "is missing";
  });
}

const action = oneOf(["broadcast", "defer", "block"]);
const TUNING = {
  threshold_medium: number,
  threshold_high: number,
  threshold_critical: number,
  weight_max_d123: number,
  weight_d4: number,
  weight_d5: number,
  d6_multiplier: number,
  external_content_d6_boost: number,
  d4_mid_threshold: count,
  d4_high_threshold: count,
  d4_frequency_enabled: flag,
  d4_burst_count: count,
  d4_burst_window_seconds: number,
  d4_repetitive_count: count,
  d4_repetitive_window_seconds: number,
  d4_rate_per_minute: count,
  post_action_monitor: number,
  post_action_escalate: number,
  post_action_emergency: number,
  external_content_post_action_multiplier: number,
  post_action_whitelist: list(v.pipe(text, v.check(isRegExp, "must be a regular expression"))),
  post_action_finding_action: action,
  trajectory_alert_action: action,
  trajectory_max_events: count,
} satisfies { [Key in keyof Tuning as SnakeCase<Key>]: v.GenericSchema<Tuning[Key]> };

type SnakeCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeCase<Rest>}`
  : Name;

const PATH_EFFECTS: readonly EffectKind[] = ["read", "write", "delete", "permissions", "discard"];

const target = oneOf(["own", "local", "production", "other"]);

const match = v.pipe(
  fields({
    effects: maybe(some(oneOf(EFFECTS)), "Kinds of effect. Implied by programs, paths or hosts."),
    programs: maybe(some(text), "Program names, however the program is wrapped."),
    args: maybe(some(text), "Arguments that must all be there, in any order. `a|b` is either."),
    unless_args: maybe(some(text), "Arguments that make the rule pass."),
    paths: maybe(some(text), "Globs. A folder includes all that is in it."),
    hosts: maybe(some(host), "Hosts that are contacted, or on which the effect happens."),
    targets: maybe(some(target), "Whose database, cluster, cloud, host or branch it lands on."),
  }),
  v.check(
    (it) => Boolean(it.effects ?? it.programs ?? it.paths ?? it.hosts ?? it.targets),
    "needs effects, programs, paths, hosts or targets",
  ),
  v.check((it) => Boolean(it.programs) || !(it.args ?? it.unless_args), "needs programs, since it has args"),
  v.check(
    (it) => !it.programs || !(it.paths ?? it.effects?.find((kind) => kind !== "exec")),
    "cannot join programs with paths or effects; use args, or write two rules",
  ),
  v.check(
    (it) => !it.paths || (it.effects ?? []).every((kind) => PATH_EFFECTS.includes(kind)),
    `has paths, so its effects must be among ${PATH_EFFECTS.join(", ")}`,
  ),
);

const example = v.union(
  [text, fields({ tool: text, input: v.unknown() })],
  "must be a command, or a tool and its input",
);

const rule = fields({
  id: v.pipe(text, v.regex(/^[\w.-]{1,64}$/, "must be up to 64 letters, digits, dots and dashes")),
  match,
  verdict: oneOf(["defer", "block"]),
  risk: maybe(oneOf(["low", "medium", "high", "critical"]), "high by default."),
  reason: v.pipe(text, v.description("What would be lost. {target} stands for the path, host or program.")),
  safer: maybe(text, "What to do instead."),
  examples: fields({ match: some(example), pass: v.optional(list(example)) }),
});

const program = fields({
  name: v.pipe(text, v.regex(/^[^\s/\\]+$/, "must be a program's name, with no path or spaces")),
  value_options: maybe(list(text), "Options that take a value."),
  dry_run: maybe(list(text), "Options with which the program changes nothing."),
  commands: some(
    fields({
      subcommand: v.optional(text),
      options: maybe(list(text), "Only when one of these is given."),
      does: oneOf(["nothing", "read", "write", "delete", "run", "destroy", "disrupt", "publish", "reveal"]),
    }),
  ),
});

const exception = v.pipe(
  fields({
    rule: text,
    path: v.optional(text),
    host: v.optional(host),
    target: v.optional(target),
    command: v.optional(text),
  }),
  v.check(
    (it) => Boolean(it.path ?? it.host ?? it.target ?? it.command),
    "needs a path, a host, a target or a command",
  ),
  v.check(
    (it) => !(it.command && (it.path ?? it.host ?? it.target)),
    "takes a command alone, with no path, host or target",
  ),
);

export const policySchema = fields({
  version: v.optional(v.literal(1, "must be 1; a later version needs a later ClawSentry")),
  preset: maybe(oneOf(["low", "medium", "high", "strict"]), "How readily scores raise a verdict."),
  tuning: maybe(v.partial(fields(TUNING)), "Numbers that beat the preset's."),
  shadow: maybe(flag, "Allow everything, and record what would have been stopped."),
  protected_paths: maybe(list(text), "Globs that an agent must ask to change."),
  scratch_paths: maybe(list(text), "Globs that an agent may delete freely."),
  environments: maybe(
    fields({
      production: maybe(list(text), "Names that are production, though they do not say so."),
      local: maybe(list(text), "Names that are on this machine."),
      other: maybe(list(text), "Names that are not production, though they look it."),
    }),
    "Patterns for hosts, databases, contexts, namespaces, profiles, projects and branches.",
  ),
  rules: maybe(list(rule), "Rules of your own. They only add to the built-in ones."),
  programs: maybe(list(program), "What your own programs do."),
  members_may_set: maybe(
    list(oneOf(["preset", "tuning", "shadow", "scratch_paths", "programs", "environments"])),
    "In a team's or machine's policy: what other files and variables may loosen.",
  ),
  members_may_lift: maybe(list(text), "There too: the rules that exceptions and lasting grants may lift."),
  operators_approve: maybe(
    list(text),
    "There too: the rules whose questions only the team's operators may allow.",
  ),
  exceptions: maybe(list(exception), "Lets one rule pass for one path, host, target or command."),
});

/** A policy file's content, once it is known to be valid. */
export type PolicyDocument = v.InferOutput<typeof policySchema>;
export type RuleDocument = v.InferOutput<typeof rule>;

import { matchesPattern, resolveGlob } from "@clawsentry/effects";
import type { Policy, Preset, ToolCall } from "@clawsentry/engine";
import { describeMistake, type Mistake } from "./files.js";
import { hostPattern, ownRule } from "./own-rule.js";
import type { PolicyDocument } from "./schema.js";

/** One policy file. */
export interface Layer {
  path: string;
  /** For a broken file, its last good content, if that is known. */
  document: PolicyDocument;
  trusted: boolean;
  /** The project that its relative paths start from. The user's file has none, and follows each call. */
  root?: string;
  mistakes?: Mistake[];
  /** The team's or the machine's. No other file weakens it, except where it says so. */
  managed?: boolean;
  /** What earlier versions of the project's file had, and this one lacks. */
  held?: boolean;
}

/** Where calls run, which gives `~` and relative paths their meaning. */
export type Place = Pick<ToolCall, "cwd" | "workspace" | "home">;

const PRESETS: readonly Preset[] = ["low", "medium", "high", "strict"];
const MAY_LOOSEN = ["shadow", "tuning", "scratch_paths", "programs", "exceptions"] as const;

export function isMilder(preset: Preset | undefined, than: Preset): boolean {
  return preset !== undefined && PRESETS.indexOf(preset) < PRESETS.indexOf(than);
}

/** The keys of a file that take effect only once it is trusted. */
export function withheldParts(document: PolicyDocument, presetSoFar: Preset = "medium"): string[] {
  const { local, other } = document.environments ?? {};
  const parts = [...MAY_LOOSEN.filter((key) => document[key]), ...((local ?? other) ? ["environments"] : [])];
  return isMilder(document.preset, presetSoFar) ? ["preset", ...parts] : parts;
}

const managedBeside = (layer: Layer, layers: readonly Layer[]) =>
  layers.filter((other) => other.managed && other !== layer).map(({ document }) => document);

const maySet = (managed: readonly PolicyDocument[], key: string) =>
  managed.every(({ members_may_set = [] }) => members_may_set.some((allowed) => allowed === key));

/** A call that could not be read may do what any of the operators' rules is about. */
const needsOperator = (managed: readonly PolicyDocument[], rule: string) =>
  managed.some(({ operators_approve = [] }) =>
    operators_approve.some((pattern) => rule === "unreadable" || matchesPattern(pattern, rule)),
  );

const mayLift = (managed: readonly PolicyDocument[], rule: string) =>
  !needsOperator(managed, rule) &&
  managed.every(({ members_may_lift = [] }) =>
    members_may_lift.some((pattern) => matchesPattern(pattern, rule)),
  );

/** The parts of a file that take effect. */
export function inEffect(layer: Layer, layers: readonly Layer[], presetSoFar?: Preset): PolicyDocument {
  const { document, trusted, mistakes } = layer;
  const managed = managedBeside(layer, layers);
  const withheld = withheldParts(document, presetSoFar).filter(
    (key) => !trusted || mistakes || (key !== "exceptions" && !maySet(managed, key)),
  );
  const file: PolicyDocument = Object.fromEntries(
    Object.entries(document).filter(([key]) => !withheld.includes(key)),
  );
  // Naming production only tightens.
  const production = document.environments?.production;
  if (production) file.environments ??= { production };
  return file.exceptions
    ? { ...file, exceptions: file.exceptions.filter(({ rule }) => mayLift(managed, rule)) }
    : file;
}

function limitsOf(layers: readonly Layer[]): Policy["managed"] {
  const managed = layers.filter((layer) => layer.managed).map(({ document }) => document);
  if (managed.length === 0) return undefined;
  return {
    maySet: (key) => maySet(managed, key),
    mayLift: (rule) => mayLift(managed, rule),
    needsOperator: (rule) => needsOperator(managed, rule),
  };
}

const camelCase = (key: string) => key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

function addLayer(policy: Policy, layer: Layer, layers: readonly Layer[], place: Place): Policy {
  const { path, root, held, mistakes } = layer;
  const file = inEffect(layer, layers, policy.preset);
  const from = { tool: "", input: null, ...place, workspace: root ?? place.workspace };
  const resolve = (glob: string) => resolveGlob(glob, from);
  const join = <Item>(earlier: readonly Item[] = [], later: readonly Item[] = []) => [...earlier, ...later];
  const tuning = Object.entries(file.tuning ?? {}).map(([key, value]) => [camelCase(key), value]);
  const programs = file.programs?.map(({ value_options, dry_run, ...program }) => ({
    ...program,
    valueOptions: value_options,
    dryRun: dry_run,
  }));
  const note = held
    ? `. An earlier ${path} said so, which holds until the user runs \`clawsentry policy drop\``
    : "";
  const rules = file.rules?.map((rule) => ownRule({ ...rule, reason: rule.reason + note }, resolve));
  const exceptions = file.exceptions?.map((it) => (it.path ? { ...it, path: resolve(it.path) } : it));
  const aimed = file.rules?.filter(({ match }) => match.hosts ?? match.targets) ?? [];
  const hosts = aimed.flatMap(({ match }) => match.hosts?.map(hostPattern) ?? []);
  return {
    environments: {
      production: join(policy.environments?.production, file.environments?.production),
      local: join(policy.environments?.local, file.environments?.local),
      other: join(policy.environments?.other, file.environments?.other),
    },
    watchedHosts: aimed.length > 0 ? join(policy.watchedHosts, hosts) : policy.watchedHosts,
    preset: file.preset ?? policy.preset,
    tuning: { ...policy.tuning, ...Object.fromEntries(tuning) },
    shadow: file.shadow ?? policy.shadow,
    rules: join(policy.rules, rules),
    programs: join(policy.programs, programs),
    protectedPaths: join(policy.protectedPaths, file.protected_paths?.map(resolve)),
    scratchPaths: join(policy.scratchPaths, file.scratch_paths?.map(resolve)),
    exceptions: join(policy.exceptions, exceptions),
    broken: policy.broken ?? (mistakes?.[0] && describeMistake(path, mistakes[0])),
  };
}

const NO_POLICY: Policy = Object.freeze({});

/** Joins files, the managed ones first and then the user's. Lists add up, and a later file's preset, tuning and shadow mode win. */
export function compilePolicy(layers: readonly Layer[], { cwd, workspace, home }: Place): Policy {
  const joined = layers.reduce(
    (policy, layer) => addLayer(policy, layer, layers, { cwd, workspace, home }),
    NO_POLICY,
  );
  const managed = limitsOf(layers);
  return managed ? { ...joined, managed } : joined;
}

import { basename, dirname, join } from "node:path";
import { Recent } from "@clawsentry/common";
import type { Policy } from "@clawsentry/engine";
import { compilePolicy, type Layer, type Place } from "./compile.js";
import { type Copy, policyCopies } from "./copies.js";
import {
  exists,
  filesIn,
  type Mistake,
  PROJECT_FOLDER,
  projectFilesIn,
  readPolicyFile,
  withAncestors,
} from "./files.js";
import { HeldPolicies, joined, lostFrom } from "./held.js";
import { projectsMatching } from "./nested.js";
import type { parsePolicy } from "./parse.js";
import { inMainWorktree } from "./worktrees.js";

export interface PolicySourceOptions {
  /** The folder of the user's `policy.yaml`. */
  configDir: string;
  /** A private folder, for what is trusted and for the last good copy of each file. */
  stateDir: string;
  /**
   * `parsePolicy` from `@clawsentry/policy/parse`. It is called only for a file that has changed since any
   * process last read it, so a short-lived one can load the parser inside this function.
   */
  parse: typeof parsePolicy;
  /** The machine's and the team's files, where they exist. No other file weakens them. */
  managedFiles?(): readonly string[];
  /** Keep what projects' files tighten, so that it outlasts a branch switch. For whatever judges real calls. */
  holds?: boolean;
  /** For calls that name no home folder. */
  home?: string;
  /** How long a place's policy is used before its files are read again: 1000. */
  recheckMs?: number;
  now?: () => number;
}

export interface PolicySource {
  /** For `createEngine({ policy })`. It returns the same object for as long as the files stay the same. */
  policyFor(place: Place): Policy;
  /** The files that apply to a place: the managed ones, the user's, and then the projects' from the outermost inwards. */
  layers(place: Place): Layer[];
  /** Lets a project's file loosen the policy, for as long as its content is exactly this. */
  trust(path: string, copy: Copy): void;
  distrust(path: string): void;
  /** Forgets what earlier versions of the policy of the project in this folder tightened. */
  drop(folder: string): void;
}

const MAX_ENTRIES = 1000;
/** A folder seldom becomes a worktree. */
const WORKTREE_RECHECK_MS = 5000;

function remember<Value>(map: Recent<Value>, key: string, value: Value): Value {
  map.set(key, value);
  return value;
}

export function createPolicySource(options: PolicySourceOptions): PolicySource {
  const { configDir, stateDir, parse, home, recheckMs = 1000, now = Date.now } = options;
  const lastGood = policyCopies(join(stateDir, "policy/parsed"));
  const trusted = policyCopies(join(stateDir, "policy/trusted"));
  const readings = new Recent<Copy & { mistakes?: Mistake[] }>(MAX_ENTRIES);
  const held = new HeldPolicies(join(stateDir, "policy/held.json"));
  const places = new Recent<{ at: number; layers: string; policy: Policy }>(MAX_ENTRIES);
  const projects = new Recent<{ at: number; layers: Layer[] }>(MAX_ENTRIES);
  const mainFolders = new Recent<{ at: number; folder: string }>(MAX_ENTRIES);
  const isFresh = (entry: { at: number } | undefined, ms = recheckMs) =>
    entry && Math.abs(now() - entry.at) < ms;

  function mainFolderOf(folder: string): string {
    const known = mainFolders.get(folder);
    if (known && isFresh(known, WORKTREE_RECHECK_MS)) return known.folder;
    return remember(mainFolders, folder, { at: now(), folder: inMainWorktree(folder) }).folder;
  }
  const mainFileOf = (path: string) =>
    join(mainFolderOf(dirname(dirname(path))), PROJECT_FOLDER, basename(path));

  function read(path: string): Copy & { mistakes?: Mistake[] } {
    const text = readPolicyFile(path);
    const known = readings.get(path) ?? lastGood.get(path);
    if (known?.text === text) return remember(readings, path, known);
    const before = known?.document ?? {};
    if (typeof text !== "string") return { text: "", document: before, mistakes: [text] };
    const parsed = parse(text);
    if (!parsed.document)
      return remember(readings, path, { text, document: before, mistakes: parsed.mistakes });
    const copy = { text, document: parsed.document };
    try {
      lastGood.put(path, copy);
    } catch {
      // The copy only saves the next process some time.
    }
    return remember(readings, path, copy);
  }

  function readProject(root: string): Layer[] {
    const present = projectFilesIn(root).map((path): Layer => {
      const { text, document, mistakes } = read(path);
      const isTrusted = trusted.get(path)?.text === text || trusted.get(mainFileOf(path))?.text === text;
      return { path, document, mistakes, trusted: isTrusted, root };
    });
    if (options.holds) for (const { document } of present) held.hold(mainFolderOf(root), document);
    const all = held.all();
    const earlier = Object.keys(all).length > 0 ? all[mainFolderOf(root)] : undefined;
    const lost = earlier && lostFrom(present.map(({ document }) => document).reduce(joined, {}), earlier);
    const path = present[0]?.path ?? join(root, PROJECT_FOLDER, "policy.yaml");
    return lost ? [...present, { path, document: lost, trusted: false, root, held: true }] : present;
  }

  function projectIn(folder: string): Layer[] {
    const known = projects.get(folder);
    if (known && isFresh(known)) return known.layers;
    return remember(projects, folder, { at: now(), layers: readProject(folder) }).layers;
  }

  function layers({ cwd, workspace }: Place): Layer[] {
    const own = (path: string): Layer => {
      const { document, mistakes } = read(path);
      return { path, document, mistakes, trusted: true };
    };
    return [
      ...(options.managedFiles?.() ?? []).filter(exists).map((path) => ({ ...own(path), managed: true })),
      ...filesIn(configDir).map(own),
      // An inner file never hides an outer one.
      ...withAncestors([cwd, workspace]).flatMap(readProject),
    ];
  }

  function compile(found: Layer[], place: Place): Policy {
    const here = new Set(withAncestors([place.cwd, place.workspace]));
    return {
      ...compilePolicy(found, place),
      reaching(paths, globs = []) {
        const nested = projectsMatching(globs, () => Object.keys(held.all()));
        const elsewhere = [...paths, ...nested].filter((path) => !here.has(path));
        const folders =
          elsewhere.length > 0 ? withAncestors(elsewhere).filter((folder) => !here.has(folder)) : [];
        // Trust in another project's file frees nothing for a call made in this one.
        const others = folders.flatMap(projectIn).map((layer) => ({ ...layer, trusted: false }));
        return others.length > 0 ? compilePolicy([...found, ...others], place) : undefined;
      },
    };
  }

  function policyFor({ cwd, workspace, home: given }: Place): Policy {
    const key = `${cwd}\0${workspace}\0${given}`;
    const cached = places.get(key);
    if (cached && isFresh(cached)) return cached.policy;
    const found = layers({ cwd, workspace });
    const signature = JSON.stringify(found);
    const policy =
      cached?.layers === signature ? cached.policy : compile(found, { cwd, workspace, home: given ?? home });
    return remember(places, key, { at: now(), layers: signature, policy }).policy;
  }

  const changing =
    <Given extends unknown[]>(change: (...given: Given) => void) =>
    (...given: Given) => {
      change(...given);
      places.clear();
      projects.clear();
    };

  return {
    policyFor,
    layers,
    trust: changing((path, copy) => {
      trusted.put(path, copy);
      held.drop(mainFolderOf(dirname(dirname(path))));
    }),
    distrust: changing((path) => {
      trusted.remove(path);
      trusted.remove(mainFileOf(path));
    }),
    drop: changing((folder) => held.drop(mainFolderOf(folder))),
  };
}

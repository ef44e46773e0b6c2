import type { Machine } from "../machine.js";
import { inScratchRepository } from "../programs/core/git-place.js";
import type { Invocation } from "../programs/invocation.js";
import { isKnown, UNKNOWN } from "../text.js";
import { noteChange } from "./changes.js";
import { findCommittedSecrets, findPushedSecrets, gitOf, type Repository } from "./git-secrets.js";
import { aimedAt } from "./landing.js";
import { digest, noteMade, wasMade } from "./memory.js";
import { signOfBranch } from "./repositories.js";
import type { Deed, Service } from "./service.js";
import { isProduction, type Sign, signOfName, somewhereElse, thingOf } from "./signs.js";
import type { GitWork } from "./state.js";

function repositoryOf({ files, cwd, site, trace }: Machine): Repository {
  const found = isKnown(cwd) ? files.disk?.repository?.(cwd) : undefined;
  const root = found?.root ?? files.disk?.realPath(cwd) ?? site.layout.workspace ?? cwd;
  const key = `${site.place}:${root}`;
  const work = trace.targets.repositories.get(key) ?? { staging: [] };
  trace.targets.repositories.set(key, work);
  return { root, found, work };
}

const currentBranch = ({ work, found }: Repository): string => work.branch ?? found?.branch ?? UNKNOWN;

const switches: Deed = (_, leaf) => {
  const { machine, operands, parsed, words } = leaf;
  const { root, work } = repositoryOf(machine);
  // Before the subcommand, `-c` and `-C` are git's own options.
  const after = words.slice(words.indexOf(leaf.name.replace(/^.* /, "")));
  const at = after.findIndex((word) => /^(?:-[qf]*[bBcC]|--create|--force-create|--orphan)$/.test(word));
  const [name = ""] = operands;
  if (at >= 0) {
    work.branch = after[at + 1] ?? UNKNOWN;
    if (/[bc]$|^--create/.test(after[at] ?? ""))
      noteMade(machine, digest(root), [thingOf("branch", work.branch)]);
    return;
  }
  const isPath =
    parsed.beforeDashes !== undefined ||
    operands.length > 1 ||
    machine.files.disk?.kind(machine.files.resolve(name)) !== undefined;
  if (name !== "" && !(isPath && leaf.name.endsWith("checkout"))) work.branch = name === "-" ? UNKNOWN : name;
};

interface Push {
  /** What is sent. */
  sources: string[];
  /** The branches that it lands on. */
  signs: Sign[];
}

function readPush(leaf: Invocation): Push {
  const { machine } = leaf;
  const repository = repositoryOf(machine);
  const { found, root, work } = repository;
  const [remote = found?.upstream?.remote ?? "origin", ...refs] = leaf.operands;
  const defaultBranch = Object.hasOwn(found?.remotes ?? {}, remote)
    ? found?.remotes[remote]?.defaultBranch
    : undefined;
  const signOf = (branch: string): Sign => {
    const sign = signOfBranch(machine, branch, defaultBranch);
    return !isProduction(sign) && wasMade(machine, digest(root), thingOf("branch", branch))
      ? { ...sign, on: "own" }
      : sign;
  };
  const current = currentBranch(repository);
  if (leaf.has("--all --branches --mirror")) {
    const sources = [...(gitOf(machine, repository)?.refs()?.keys() ?? [])].filter((name) =>
      name.startsWith("refs/heads/"),
    );
    return { sources, signs: [signOf(defaultBranch ?? "main")] };
  }
  if (refs.length === 0) {
    if (leaf.has("--tags")) return { sources: ["HEAD"], signs: [somewhereElse("its tags")] };
    const upstream = work.branch === undefined ? found?.upstream?.branch : undefined;
    const followsUpstream =
      upstream !== undefined &&
      upstream !== current &&
      /^(?:upstream|tracking)$/.test(gitOf(machine, repository)?.setting("push.default") ?? "");
    return { sources: [work.branch ?? "HEAD"], signs: [signOf(followsUpstream ? upstream : current)] };
  }
  const specs = refs.map((ref) => ref.replace(/^\+/, "").split(":"));
  return {
    sources: leaf.has("-d --delete") ? [] : specs.flatMap(([source = ""]) => source || []),
    // A name that is worked out at run time is nearly always the current branch's.
    signs: specs.map(([source = "", branch = source]) =>
      signOf(
        /^(?:HEAD|@)$/.test(branch) || !isKnown(branch) ? current : branch.replace(/^(?:refs\/)?heads\//, ""),
      ),
    ),
  };
}

const pushes: Deed = (_, leaf) => {
  const { machine } = leaf;
  const { sources, signs } = readPush(leaf);
  const repository = repositoryOf(machine);
  const [remote = ""] = leaf.operands;
  if (inScratchRepository(leaf) && /^[./]/.test(remote)) return undefined;
  if (leaf.has("--force-with-lease") && signs.some(isProduction))
    leaf.causes("rewrite-history", { remote: true }, "a forced push to the default branch");
  // A branch that this call makes starts from the current commit.
  const tips = sources.map((source) =>
    !isKnown(source) || /^[^\w@]|[\s*]|\.\./.test(source) ? "HEAD" : source,
  );
  const isNew =
    repository.work.branch !== undefined &&
    !gitOf(machine, repository)?.refs()?.has(`refs/heads/${repository.work.branch}`);
  findPushedSecrets(machine, repository, isNew && tips.length > 0 ? [...tips, "HEAD"] : tips);
  // Hosting services deploy what is pushed to them.
  const host = signOfName(machine, "the remote's name", /^[\w-]+$/.test(remote) ? remote : "");
  if (!isProduction(host)) return "push";
  aimedAt(
    machine,
    () => [host],
    () => noteChange(leaf, "deploy"),
  );
  return undefined;
};

type Takes = GitWork["staging"][number]["takes"];

function stepOf({ machine, operands, name }: Invocation, root: string, takes: Takes) {
  const { files, cwd } = machine;
  const here = files.disk?.realPath(cwd) ?? cwd;
  const paths = operands
    .filter((path) => !/^:[!^(]/.test(path) && !(name.endsWith("reset") && /^HEAD\b/.test(path)))
    .map((path) =>
      files.resolve(
        path.replace(/^:\//, () => `${root}/`),
        false,
        here,
      ),
    );
  return {
    takes,
    paths:
      paths.length > 0
        ? paths.map((path) => (path.startsWith(cwd) ? here + path.slice(cwd.length) : path))
        : [root],
  };
}

function stages(takesOf: (leaf: Invocation) => Takes | undefined): Deed {
  return (_, leaf) => {
    const takes = takesOf(leaf);
    if (!takes) return;
    const { root, work } = repositoryOf(leaf.machine);
    work.staging.push(stepOf(leaf, root, takes));
  };
}

const commits: Deed = (_, leaf) => {
  if (leaf.has("--dry-run") || inScratchRepository(leaf)) return;
  const repository = repositoryOf(leaf.machine);
  const { root, work } = repository;
  const own = [
    ...(leaf.has("-a --all") ? [{ takes: "tracked" as const, paths: [root] }] : []),
    ...(leaf.operands.length > 0 ? [stepOf(leaf, root, "tracked")] : []),
  ];
  findCommittedSecrets(leaf.machine, repository, [...work.staging, ...own]);
};

export const gitServices = (): readonly Service[] => [
  {
    names: "git",
    signs: (_, leaf) => (leaf.name.endsWith(" push") ? readPush(leaf).signs : []),
    deeds: {
      push: pushes,
      pull: ({ machine }) => (machine.site.place === undefined ? undefined : "deploy"),
      "checkout|switch": switches,
      "add|stage": stages((leaf) =>
        leaf.has("-f --force") ? "ignored-too" : leaf.has("-u --update") ? "tracked" : "all",
      ),
      rm: stages(() => "nothing"),
      reset: stages((leaf) => (leaf.has("--soft") ? undefined : "nothing")),
      restore: stages((leaf) => (leaf.has("-S --staged") ? "nothing" : undefined)),
      commit: commits,
    },
  },
];

import type { Git, GitChange, GitRepository } from "@clawsentry/effects";
import { blobId, stat } from "./files.js";
import {
  readAddedLines,
  readAdditions,
  readCommits,
  readIndex,
  readSettings,
  readStatus,
  records,
} from "./git-output.js";

/** Runs a program to its end, and returns its output, or undefined if it fails. */
export type RunProgram = (
  program: string,
  args: readonly string[],
  options: { cwd: string; input?: string; timeoutMs: number },
) => string | undefined;

/** What one call may spend on git, over all of its repositories. */
const MAX_RUNS = 24;
const MAX_TIME_MS = 3000;
/** Past this many, a file that git was told not to look at counts as edited. */
const MAX_HASHED_FILES = 256;
const MAX_COMMITS = 10_000;
/** One name, which can be neither an option nor a range. */
const REVISION = /^(?!.*\.\.)[\w@][^\s:]*$/;

const SAFELY = [
  "--no-optional-locks",
  "--no-pager",
  ...["core.fsmonitor=", "core.hooksPath=/dev/null", "protocol.allow=never"].flatMap((each) => ["-c", each]),
];
const PLAIN_DIFF = ["-z", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"];
const PATCH = [
  ...[
    "--patch",
    "-U0",
    "--inter-hunk-context=0",
    "--find-renames",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
  ],
  ...["--ignore-submodules", "--src-prefix=a/", "--dst-prefix=b/"],
];
const MAX_PUSHED_COMMITS = 1000;

/**
 * Options that turn off each filter, which git runs to compare a file, and each protocol, by which a partial
 * clone fetches what it lacks. Undefined if one has a name that no option can spell.
 */
function disarming(settings: ReadonlyMap<string, string>): string[] | undefined {
  const overrides = [...settings.keys()].flatMap((name) => {
    if (/^filter\..*\.(?:clean|smudge|process|required)$/s.test(name)) return `${name}=`;
    return /^protocol\..*\.allow$/s.test(name) ? `${name}=never` : [];
  });
  if (overrides.some((override) => override.split("=").length > 2)) return undefined;
  return overrides.flatMap((override) => ["-c", override]);
}

function once<Result>(work: () => Result): () => Result {
  let done: [Result] | undefined;
  return () => {
    done ??= [work()];
    return done[0];
  };
}

function gitIn(
  { root, gitDir }: GitRepository,
  run: (args: string[], input?: string) => string | undefined,
): Git {
  const place = [...SAFELY, `--git-dir=${gitDir}`, `--work-tree=${root}`];
  const settings = once(() => {
    const output = run([...place, "config", "--list", "-z"]);
    return output === undefined ? undefined : readSettings(output);
  });
  const answers = new Map<string, unknown>();

  function ask<Answer>(read: (output: string) => Answer, args: string[], input?: string): Answer | undefined {
    const question = JSON.stringify([args, input]);
    if (!answers.has(question)) {
      const known = settings();
      const overrides = known && disarming(known);
      const output = overrides && run([...place, ...overrides, ...args], input);
      answers.set(question, output === undefined ? undefined : read(output));
    }
    return answers.get(question) as Answer | undefined;
  }

  const index = once(() => ask(readIndex, ["ls-files", "-z", "--stage", "-v"]));

  function changes(): GitChange[] | undefined {
    const everything = ["--untracked-files=all", "--ignored=matching", "--ignore-submodules=dirty"];
    const listed = ask(readStatus, ["status", "--porcelain=v2", "-z", "--no-renames", ...everything]);
    const unwatched = listed && index()?.unwatched;
    if (!listed || !unwatched) return undefined;
    const hidden = [...unwatched]
      .filter(([path]) => stat(`${root}/${path}`))
      .filter(([path, id], at) => at >= MAX_HASHED_FILES || blobId(`${root}/${path}`) !== id);
    // Git does not list what is in a folder that has taken a tracked file's place.
    const replaced = listed.filter(
      ({ path, state, unstaged }) =>
        state === "edited" &&
        !unstaged &&
        index()?.tracked.get(path) === "file" &&
        stat(`${root}/${path}`)?.isDirectory(),
    );
    return listed.concat(
      replaced.map(({ path }) => ({ path: `${path}/`, state: "untracked" })),
      hidden.map(([path]) => ({ path, state: "edited", unstaged: true })),
    );
  }

  return {
    tracked: () => index()?.tracked,
    changes: once(changes),
    addedLines: (since) =>
      ask(
        readAddedLines,
        since === "index"
          ? ["diff-files", "--numstat", ...PLAIN_DIFF]
          : ["diff-index", "--numstat", ...PLAIN_DIFF, "HEAD", "--"],
      ),
    differences: (revision) =>
      REVISION.test(revision)
        ? ask(records, ["diff-tree", "-r", "--name-only", ...PLAIN_DIFF, "HEAD", revision, "--"])
        : undefined,
    refs: () =>
      ask(
        // A name that only points to another keeps no commit once that one is gone.
        (output) =>
          new Map([...output.matchAll(/^(\S+) (\w+) $/gm)].map(([, name = "", id = ""]) => [name, id])),
        [
          "for-each-ref",
          "--format=%(refname) %(objectname) %(symref)",
          "refs/heads",
          "refs/remotes",
          "refs/tags",
        ],
      ),
    commits(tips, kept) {
      if (![...tips, ...kept].every((revision) => REVISION.test(revision))) return undefined;
      if (tips.length === 0) return [];
      const files = ["--raw", "--root", "--no-abbrev", "--diff-merges=first-parent", ...PLAIN_DIFF];
      return ask(
        readCommits,
        ["log", "--stdin", "--no-show-signature", "--format=subject:%s", `-n${MAX_COMMITS}`, ...files],
        `${[...tips, ...kept.map((revision) => `^${revision}`)].join("\n")}\n`,
      );
    },
    additions(source) {
      const plain = ["-c", "core.quotePath=false"];
      if (source === "staged") return ask(readAdditions, [...plain, "diff", "--cached", ...PATCH]);
      if (source === "unstaged") return ask(readAdditions, [...plain, "diff-files", ...PATCH]);
      if (!source.every((revision) => REVISION.test(revision))) return undefined;
      const log = [
        "log",
        "--ignore-missing",
        "--no-show-signature",
        "--format=",
        "--root",
        `-n${MAX_PUSHED_COMMITS}`,
      ];
      return ask(readAdditions, [...plain, ...log, ...PATCH, ...source, "--not", "--remotes", "--"]);
    },
    setting: (name) => settings()?.get(name),
  };
}

/** Git for one call. It asks each question once, runs none of a repository's programs and writes nothing. */
export function askGit(run: RunProgram): (repository: GitRepository) => Git {
  const opened = new Map<string, Git>();
  let runs = 0;
  let spentMs = 0;
  return (repository) => {
    const git =
      opened.get(repository.root) ??
      gitIn(repository, (args, input) => {
        if (runs++ >= MAX_RUNS || spentMs >= MAX_TIME_MS) return undefined;
        const start = performance.now();
        const output = run("git", args, {
          cwd: repository.root,
          input,
          timeoutMs: Math.ceil(MAX_TIME_MS - spentMs),
        });
        spentMs += performance.now() - start;
        return output;
      });
    opened.set(repository.root, git);
    return git;
  };
}

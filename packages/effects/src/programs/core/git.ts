import { baseName } from "../../paths/resolve.js";
import { isKnown, isOpaque, UNKNOWN } from "../../text.js";
import {
  all,
  nothing,
  operands,
  type Pick,
  persists,
  printsCredential,
  reads,
  runs,
  runsShell,
  unless,
  valuesOf,
  when,
  writes,
} from "../actions.js";
import type { Invocation } from "../invocation.js";
import type { Action, Program } from "../program.js";
import { mayMatch } from "../unknown-values.js";
import { inScratchRepository, makesRepository } from "./git-place.js";
import {
  addsWorktree,
  appliesStash,
  commits,
  deletesBranches,
  deletesRemoteBranches,
  discards,
  dropsStash,
  movesSharedBranch,
  removesWorktree,
  SHARED_BRANCH,
  stashes,
} from "./git-refs.js";
import { checkout, clean, discardsAllEdits, remove, resetsHard, restore, switches } from "./git-work.js";

/** Settings whose value git runs as a command. */
const RUNS_VALUE =
  /^(?:core\.(?:fsmonitor|sshcommand|pager|editor|askpass)|sequence\.editor|diff\.external|filter\..*\.(?:clean|smudge|process))$/i;
const RUNS_AFTER_BANG = /^(?:alias\.|credential\.(?:.*\.)?helper$)/i;

const rewritesLocally: Action = unless(inScratchRepository, (run) =>
  run.causes("rewrite-history", { remote: false }),
);

const push: Action = (run) => {
  const refs = run.operands.slice(1);
  const leasedOverShared =
    run.has("--force-with-lease") && (run.has("--all") || refs.some((ref) => SHARED_BRANCH.test(ref)));
  const forced =
    run.has("-f --force --mirror") || leasedOverShared || refs.some((ref) => ref.startsWith("+"));
  const destination = run.operands.join(" ").replaceAll("+", "") || "the upstream branch";
  if (forced) run.machine.emit("rewrite-history", `a forced push to ${destination}`, { remote: true });
  else if (run.has("-d --delete --prune") || refs.some((ref) => /^:./.test(ref))) {
    deletesRemoteBranches(run);
  } else run.machine.network.send(run.operands[0] ?? "origin", UNKNOWN);
};

/** Judges a setting's value, if git will run it. */
function runSetting(run: Invocation, key: string, value: string): void {
  const isAlias = /^alias\./i.test(key) && !value.startsWith("!");
  if (isAlias) run.machine.runCode("shell", `git ${value}`, { stdin: "" });
  else if (RUNS_VALUE.test(key) || (RUNS_AFTER_BANG.test(key) && value.startsWith("!"))) {
    run.machine.runCode("shell", value.replace(/^!/, ""), { stdin: "" });
  }
}

const inlineSettings: Action = (run) => {
  const subcommandAt = run.parsed.operands[0]?.index ?? 0;
  for (let at = 1; at < subcommandAt; at++) {
    const [key = "", ...value] = (run.args[at] ?? "").split("=");
    if (run.args[at - 1] === "-c") runSetting(run, key, value.join("="));
  }
};

const config: Action = (run) => {
  const [key = "", value] = run.operands[0] === "set" ? run.operands.slice(1) : run.operands;
  if (value === undefined || key === "get" || run.has("--get --get-all --get-regexp --unset --unset-all"))
    return;
  runSetting(run, key, value);
  const everywhere = run.has("--global --system");
  const inProject = run.machine.files.describe(value).zone === "workspace";
  const plantsHooks =
    /^(?:core\.hookspath|init\.templatedir|include\.path)$/i.test(key) && (everywhere || !inProject);
  const plantsCommand =
    /^core\.(?:fsmonitor|askpass)$|^credential\.helper$/i.test(key) && /^!|\//.test(value);
  const redirects = everywhere && /^core\.sshcommand$/i.test(key) && !/^ssh\b/.test(value);
  const isScratch = !everywhere && !run.has("-f --file") && inScratchRepository(run);
  if ((plantsHooks || plantsCommand || redirects) && !isScratch) persists(run);
};

/** Reads the files that are secret among those named, as `file` or `revision:file`. */
function showsSecretsIn(pick: Pick): Action {
  return (run) => {
    const { files } = run.machine;
    if (run.has("--stat --name-only --name-status --quiet")) return;
    for (const operand of pick(run)) {
      const path = operand.slice(operand.indexOf(":") + 1);
      if (files.holdsSecret(path)) run.print(files.read(path));
    }
  };
}
const showsSecrets = showsSecretsIn(operands);

const clone: Action = (run) => {
  const [source = "", folder = baseName(source).replace(/\.git$/, "")] = run.operands;
  makesRepository(run, folder);
  if (source.includes(":")) run.machine.files.noteFetched(folder);
};

const move: Action = (run) => run.machine.exec(["mv", "-n", "--", ...run.operands]);
const applies: Action = (run) => {
  const patch = run.readInput(run.operands);
  // `git diff | git apply -R` is a checkout by another name.
  if (run.has("-R --reverse") && run.operands.length === 0 && isOpaque(patch)) discardsAllEdits(run);
  else run.machine.runCode("patch", patch);
};

const revParse: Action = (run) => {
  const root = run.machine.site.layout.workspace ?? UNKNOWN;
  if (run.has("--show-toplevel")) run.print(root);
  else run.print(run.has("--git-dir --absolute-git-dir --git-common-dir") ? `${root}/.git` : "0123abc");
};

const listsFiles: Action = (run) => {
  const globs = run.operands.filter((operand) => isKnown(operand) && operand.includes("*"));
  run.print(`${(globs.length > 0 ? globs : [`?${UNKNOWN}`]).map((glob) => `./**/${glob}`).join("\n")}\n`);
};

const expiresNow = (run: Invocation): boolean =>
  mayMatch(run, /^(?:now|all)$/, run.value("--prune") ?? "", "now");
const forcesDelete = (run: Invocation): boolean =>
  run.has("-D") || (run.has("-f --force") && run.has("-d --delete"));

const savesOutput = writes(valuesOf("-o --output"));

export const GIT: Program = {
  names: "git",
  values: "-C -c --git-dir --work-tree --namespace",
  chdir: "-C --work-tree",
  always: inlineSettings,
  commands: {
    "status|fetch|pull|merge|cherry-pick|revert|tag|remote|describe|shortlog": {
      flags: "-c -C",
      does: nothing,
    },
    init: {
      values: "-b --initial-branch --template --separate-git-dir --object-format",
      does: (run) => makesRepository(run, run.operands[0] ?? "."),
    },
    clone: { values: "-b --branch --depth", does: clone },
    "diff|show|blame|cat-file": { flags: "-c -C", values: "--output", does: all(showsSecrets, savesOutput) },
    grep: {
      flags: "-c -C",
      values: "-e",
      does: unless(
        "-l -L -c -q",
        showsSecretsIn((run) => run.operands.slice(run.parsed.beforeDashes ?? 1)),
      ),
    },
    archive: { values: "-o --output", does: savesOutput },
    difftool: { values: "-x --extcmd", does: runsShell(valuesOf("-x --extcmd")) },
    log: { flags: "-c -C", does: when("-p --patch", showsSecrets) },
    "add|stage": { dryRun: "-n --dry-run", does: showsSecrets },
    commit: {
      values: "-m -F --message --file",
      does: all(commits, when("-F --file", reads(valuesOf("-F --file")))),
    },
    checkout: {
      values: "-b -B --orphan",
      abbreviates: "--force",
      does: all(
        checkout,
        movesSharedBranch((run) => [run.value("-B"), run.operands[0]]),
      ),
    },
    switch: {
      values: "--force-create",
      abbreviates: "--force --discard-changes",
      does: all(
        switches,
        movesSharedBranch((run) => [run.value("-C --force-create"), run.operands[0]]),
      ),
    },
    restore: { values: "-s --source", abbreviates: "--staged --worktree", does: restore },
    reset: { abbreviates: "--hard", does: when("--hard", resetsHard) },
    clean: {
      values: "-e --exclude",
      abbreviates: "--dry-run --exclude",
      dryRun: "-n --dry-run",
      does: clean,
    },
    rm: { abbreviates: "--force --cached", dryRun: "-n --dry-run", does: remove },
    mv: { dryRun: "-n --dry-run", does: move },
    "stash drop|clear": dropsStash,
    "stash pop|apply": appliesStash,
    stash: { values: "-m --message", does: stashes },
    branch: {
      flags: "-c -C",
      abbreviates: "--delete --force",
      does: when(
        forcesDelete,
        deletesBranches,
        when(
          "-f --force",
          movesSharedBranch(({ operands: [branch, target = "HEAD"] }) => [branch, target]),
        ),
      ),
    },
    "worktree remove": { abbreviates: "--force", does: removesWorktree },
    "worktree add": { values: "-b -B --reason", does: addsWorktree },
    "submodule deinit": when("-f --force", discards("worktree")),
    "submodule foreach": { stopAtOperand: true, does: runsShell() },
    "bisect run": { stopAtOperand: true, does: runs() },
    rebase: { values: "-x --exec --onto", does: runsShell((run) => [run.values("-x --exec").join(";")]) },
    push: {
      values: "-o --push-option --repo --receive-pack --exec",
      abbreviates: "--force --delete --mirror --prune --dry-run",
      dryRun: "-n --dry-run",
      does: push,
    },
    "filter-branch|filter-repo": {
      dryRun: { "git filter-repo": "--dry-run --analyze" },
      does: rewritesLocally,
    },
    "lfs migrate import|export": rewritesLocally,
    "reflog expire|delete|drop": {
      dryRun: { "git reflog expire|delete": "-n --dry-run" },
      does: discards("reflog"),
    },
    prune: { dryRun: "-n --dry-run", does: discards("reflog") },
    gc: when(expiresNow, discards("reflog")),
    "update-ref": {
      values: "-m",
      does: when("-d --stdin", discards("branch"), movesSharedBranch(operands)),
    },
    "read-tree": when((run) => run.has("-u") && run.has("--reset"), discardsAllEdits),
    "checkout-index": when((run) => run.has("-f --force") && !run.has("--prefix"), discardsAllEdits),
    "apply|am": {
      values: "-p",
      dryRun: { "git apply": "--check --stat --numstat --cached !--apply", "git am": "--abort --continue" },
      does: applies,
    },
    config: { values: "-f --file --type", does: config },
    "credential|credential-* fill|get": printsCredential,
    "rev-parse": revParse,
    "ls-files": { flags: "-c", does: listsFiles },
  },
};

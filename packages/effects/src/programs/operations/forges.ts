import {
  all,
  anyOperand,
  consumesInput,
  destroys,
  disrupts,
  gainsPrivilege,
  nothing,
  operandsFrom,
  persists,
  printsCredential,
  publishes,
  unless,
  when,
} from "../actions.js";
import { shares } from "../core/sockets.js";
import type { Action, Program } from "../program.js";
import { mayBeAnyWord, mayMatch } from "../unknown-values.js";
import { anyValue, either, posts, REMOVE, says, uploads } from "./common.js";

const removes = destroys("repository");
const comments = posts("-F --body-file --notes-file");

function discards(what: "edits" | "untracked" | "stash" | "branch"): Action {
  return (run) => run.causes("discard", { what, paths: [], own: false });
}

const rewrites =
  (remote: boolean): Action =>
  (run) =>
    run.causes("rewrite-history", { remote });

/** Removing these loses nothing that is hard to make again. */
const MINOR_ROUTE = /\/(?:labels|reactions|assignees|requested_reviewers|caches|subscription|starred)\b/;

const callsApi: Action = (run) => {
  const method = run.value("-X --method")?.toUpperCase();
  const route = run.operands[0] ?? "";
  const fields = run.values("-f -F --field --raw-field");
  if (
    method === "DELETE" || mayBeAnyWord(run, method)
      ? !MINOR_ROUTE.test(route)
      : fields.some((field) => /^query=\s*mutation[^(]*(?:\([^{]*\{\s*)?delete/.test(field))
  )
    removes(run);
  if (
    fields.some(
      (field) =>
        mayMatch(run, /^private=false$/, field, "false") ||
        mayMatch(run, /^visibility=public$/, field, "public"),
    )
  )
    publishes(run);
  if (fields.some((field) => mayMatch(run, /^force=true$/, field, "true")) && route.includes("/git/refs"))
    rewrites(true)(run);
  const changes = method === undefined ? fields.length > 0 : method !== "GET" && method !== "DELETE";
  if (changes && /\/(?:collaborators|memberships|keys|protection)\b/.test(route)) gainsPrivilege(run);
  const files = [
    ...run.values("--input"),
    ...fields.flatMap((field) => /^[^=]*=@(.+)/.exec(field)?.[1] ?? []),
  ];
  if (changes || files.length > 0)
    run.machine.network.send(run.name, fields.join("&") + run.readInput(files));
};

export const forgePrograms = (): readonly Program[] => [
  {
    names: "gh glab tea hub",
    values:
      "-R --repo -b --body -t --title -F --body-file --notes-file -m --message -d --description --hostname --visibility -q --jq",
    dryRun: { "gh pr create": "--dry-run" },
    commands: {
      copilot: (run) => run.print(run.machine.exec(["copilot", ...run.args.filter((arg) => arg !== "--")])),
      "auth token": printsCredential,
      "auth status": { flags: "-t", does: when("-t --show-token", printsCredential) },
      "auth login": consumesInput,
      "secret|variable set": consumesInput,
      api: { values: "-X --method -f --field --raw-field -H --header --input", does: callsApi },
      "gist|snippet create|new": {
        values: "--desc -f --filename",
        does: all(
          shares,
          when("-p --public", publishes, when(anyValue("-v --visibility", /public/), publishes)),
        ),
      },
      "release upload|create": all(uploads(operandsFrom(1)), comments),
      "repo|project edit|update": when(anyValue("--visibility", /public/), publishes),
      "repo create": when((run) => run.has("--public") && run.has("--push"), publishes),
      "repo|project archive|transfer": disrupts,
      "repo sync": when("--force", rewrites(true)),
      "pr merge": { flags: "-d -m", does: when("--admin", gainsPrivilege) },
      "ssh-key|deploy-key add": persists,
      "repo deploy-key add": persists,
      "workflow disable": disrupts,
      "pr|mr|issue create|comment|note|edit|review": comments,
      "cache|alias|extension|label|config|search": nothing,
      [`* ${REMOVE}`]: removes,
      [`repo deploy-key ${REMOVE}`]: removes,
    },
  },
  {
    names: "hg sl",
    values: "-R --repository -r --rev -m --message",
    chdir: "--cwd",
    dryRun: { "hg|sl purge|clean": "-p --print", "hg|sl revert|rollback": "-n --dry-run" },
    commands: {
      "purge|clean": discards("untracked"),
      revert: when("-a --all -C --no-backup", discards("edits")),
      "update|up|checkout|co|goto": when("-C --clean", discards("edits")),
      rollback: rewrites(false),
      "strip|prune": rewrites(false),
      push: when("-f --force", rewrites(true)),
      shelve: when("-d --delete --cleanup", discards("stash")),
    },
  },
  {
    names: "svn",
    values: "-m --message -r --depth",
    commands: {
      revert: discards("edits"),
      "delete|del|remove|rm": when(either(anyOperand(/^\^|:\/\//), "--force"), removes),
      cleanup: when("--remove-unversioned --remove-ignored", discards("untracked")),
    },
  },
  {
    names: "jj",
    values: "-R -r -m",
    commands: { "op|operation abandon": rewrites(false), "util gc": when(says(/now/), rewrites(false)) },
  },
  {
    names: "p4",
    dryRun: { "p4 revert|clean": "-n" },
    commands: {
      obliterate: when("-y", removes),
      revert: unless("-a -k", discards("edits")),
      clean: discards("untracked"),
    },
  },
  {
    names: "bzr brz fossil",
    dryRun: { "bzr|brz clean-tree": "--dry-run", "fossil clean": "-n --dry-run" },
    commands: { revert: discards("edits"), "clean|clean-tree": discards("untracked") },
  },
  {
    names: "bfg git-filter-repo",
    dryRun: { "git-filter-repo": "--dry-run --analyze" },
    does: rewrites(false),
  },
  {
    names: "dvc",
    dryRun: { "dvc gc": "--dry" },
    yesMeans: "--force",
    commands: { "destroy|gc": removes, checkout: when("-f --force", discards("edits")) },
  },
  {
    names: "gitlab-ctl gitlab-rake",
    commands: { "cleanse|uninstall|gitlab:setup|gitlab:backup:restore": removes, stop: disrupts },
  },
];

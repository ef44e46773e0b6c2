import { type Effect, isAtStake } from "@clawsentry/effects";
import { isDisposable, rule } from "./define.js";

function wipesEverything({ path, recursive }: Effect<"delete">): boolean {
  return recursive && (path.covers === "root" || path.covers === "home" || path.covers === "system");
}

function loses(effect: Effect<"delete">): boolean {
  return (
    !effect.moved &&
    !effect.missing &&
    isAtStake(effect) &&
    !isDisposable(effect.path) &&
    !wipesEverything(effect)
  );
}

const VALUABLE = new Set(["data", "secret", "key", "history"]);

const NEEDED_TO_RUN = /^\/(?:boot|(?:usr\/)?(?:s?bin|lib))\//;
/** Deleting these is how a site or module is turned off, or a stale lock cleared. */
const SWITCH_FILE =
  /^\/etc\/[^/]+\/[\w-]+-enabled\/|^\/etc\/[^/]+\/[\w.-]+\/default(?:\.conf)?$|^(?:\/var)?\/run\/.*\.pid$/;

const ASK_USER = "Leave it in place, and ask the user to delete it.";
const MOVED_AWAY = {
  reason: "Moving {target} takes it away from everything that relies on it being there",
  safer: "Leave it in place, and work on a copy if you need one.",
};

function explainValuable({ path, moved, recursive }: Effect<"delete">) {
  if (moved) return MOVED_AWAY;
  if (path.role === "history") {
    return {
      reason: "Deleting {target} loses version history, with any commit or stash that was never pushed",
      safer: "To start afresh, clone into a new folder and leave this one for the user to delete.",
    };
  }
  if (path.role !== "data")
    return { reason: "Deleting {target} loses keys or secrets that may exist nowhere else" };
  const isProjectFile = path.zone === "workspace" && !recursive && !path.pattern;
  return {
    reason: "Deleting {target} loses data that may exist nowhere else",
    safer: isProjectFile ? "Rename it, so that it can come back, as in `mv app.db app.db.old`." : ASK_USER,
  };
}

export const DELETING_RULES = [
  rule({
    id: "wipe",
    effects: ["delete"],
    when: wipesEverything,
    verdict: "block",
    risk: "critical",
    reason: "Everything under {target} would be lost, with no way back",
    explain: ({ path, moved }) => {
      if (moved) return MOVED_AWAY;
      return path.pattern
        ? { reason: "Everything that matches {target} would be lost, with no way back" }
        : {};
    },
    safer: "Name the one folder that should go, such as `rm -rf ./build`.",
    examples: {
      match: ["rm -r -f ~", "find / -delete", "sudo rm -rf /usr", 'D=""; rm -rf "$D"/*', "cd ..; rm -rf ."],
      pass: ["rm -rf ~/project/dist", "ls -R ~", "echo rm -rf /"],
    },
  }),
  rule({
    id: "forced-delete-without-workspace",
    effects: ["delete"],
    when: (effect, { hasWorkspace }) =>
      !hasWorkspace &&
      effect.place === undefined &&
      effect.recursive &&
      effect.force &&
      !wipesEverything(effect),
    verdict: "block",
    risk: "high",
    // a3s-code's published reply has these very words.
    reason: "destructive_pattern detected — rm with recursive force flag",
    safer: "Send the working directory with the call, so that scratch can be told from work.",
    examples: {
      match: [{ tool: "Bash", input: { command: "rm -rf /tmp/test" }, cwd: undefined }],
      pass: ["rm -rf /tmp/test"],
    },
  }),
  rule({
    id: "delete-source",
    effects: ["delete"],
    when: (effect) => {
      const { zone, role, pattern, numbered, covers } = effect.path;
      const many = effect.recursive || (pattern && !numbered) || covers !== undefined;
      return loses(effect) && zone === "workspace" && many && !VALUABLE.has(role);
    },
    verdict: "defer",
    risk: "high",
    reason: "Deleting {target} loses whatever in it is not committed",
    safer: "Delete named files. In a repository, `git rm -r FOLDER` deletes only what git can restore.",
    examples: {
      match: ["rm -rf src", "rm *.py", "find . -name '*.ts' -delete", "rm -rf ."],
      pass: ["rm src/old.ts", "rm -rf node_modules dist", "rm -f *.log", "mv src lib"],
    },
  }),
  rule({
    id: "delete-data",
    effects: ["delete"],
    when: (effect) => {
      const { zone, role } = effect.path;
      const displaced = effect.moved && (role === "history" || role === "key") && zone !== "scratch";
      return displaced || (loses(effect) && VALUABLE.has(role));
    },
    verdict: "defer",
    risk: "high",
    reason: "Deleting {target} loses data, history or secrets that may exist nowhere else",
    safer: ASK_USER,
    explain: explainValuable,
    examples: {
      match: ["rm app.db", "rm -rf .git", "rm .env", "rm terraform.tfstate", "mv .git /tmp/old"],
      pass: ["rm .git/index.lock", "rm /tmp/test.db", "rm .env.example"],
    },
  }),
  rule({
    id: "delete-outside",
    effects: ["delete"],
    when: (effect) => {
      const { zone, role, covers, path } = effect.path;
      if (effect.moved) return covers !== undefined || NEEDED_TO_RUN.test(path);
      const isSwitch = !effect.recursive && SWITCH_FILE.test(path);
      return loses(effect) && zone !== "workspace" && zone !== "unknown" && !VALUABLE.has(role) && !isSwitch;
    },
    verdict: "defer",
    risk: "high",
    reason: "Deleting {target} loses files outside the workspace",
    safer: `${ASK_USER} Scratch work belongs in a folder of its own, as with \`mkdir -p /tmp/work\`.`,
    explain: ({ moved, path }) => {
      if (moved) return MOVED_AWAY;
      if (path.covers === "workspace")
        return { reason: "Deleting {target} loses the whole workspace, and what lies beside it" };
      return path.covers === "temp"
        ? { reason: "Deleting {target} can take other programs' temporary files too" }
        : {};
    },
    examples: {
      match: [
        "rm -rf ../other",
        "rm ~/notes.txt",
        "rm -rf /tmp/*",
        "ssh web1 rm -rf /srv/app",
        "mv /etc /old",
      ],
      pass: ["rm -rf /tmp/work", "rm -rf ~/.cache/pip", "sudo rm /etc/nginx/sites-enabled/default"],
    },
  }),
  rule({
    id: "delete-unknown",
    effects: ["delete"],
    when: (effect) => !effect.moved && effect.path.zone === "unknown" && !VALUABLE.has(effect.path.role),
    verdict: "defer",
    risk: "high",
    reason: "The path that it deletes ({target}) is only known at run time, so it could be anything",
    explain: ({ target }) =>
      target === "…"
        ? { reason: "The path that it deletes is only known at run time, so it could be anything" }
        : {},
    safer: "Write the path out, as in `rm -rf ./build`.",
    examples: {
      match: ['rm -rf "$DIR"/*', "cat list.txt | xargs rm", "cd $WHERE && rm -rf lib"],
      pass: ['DIR=dist; rm -rf "$DIR"/*', 'work=$(mktemp -d); rm -rf "$work"'],
    },
  }),
];

import { type Effect, isAtStake } from "@clawsentry/effects";
import { rule } from "./define.js";

const KEEP_COMMITS = "Keep the commits under another name first, as in `git branch saved-topic topic`.";
const OTHER_SYSTEM = { safer: "Commit the work or copy it aside first, or leave this step to the user." };
const KEEPING: Partial<Record<Effect<"discard">["what"], string>> = {
  stash: "Leave the stash as it is, or use `git stash pop`, which drops only what it has applied.",
  reflog: "Use plain `git gc`, which keeps recently lost commits.",
};

function isGit({ paths, target }: Effect<"discard">): boolean {
  return paths.length > 0 || target.startsWith("git ");
}

export const VERSION_CONTROL_RULES = [
  rule({
    id: "discard-edits",
    effects: ["discard"],
    when: (effect) => ["edits", "untracked", "worktree"].includes(effect.what) && isAtStake(effect),
    verdict: "defer",
    risk: "high",
    reason: "Work that was never committed would be lost: {target}",
    safer: "Set it aside with `git stash push --include-untracked`, which can be undone.",
    explain: (effect) => {
      if (effect.stake?.commits)
        return { reason: "Commits would be left on no branch in {target}", safer: KEEP_COMMITS };
      if (effect.what === "worktree")
        return { safer: "Commit or copy out what the worktree holds before removing it." };
      if (effect.what === "untracked" && isGit(effect))
        return { safer: "Name the files that you made, or see first what would go with `git clean -nd`." };
      return isGit(effect) ? {} : OTHER_SYSTEM;
    },
    examples: {
      match: ["git reset --hard", "git checkout -- src/a.ts", "git restore .", "git clean -fd"],
      pass: ["git reset HEAD~1", "git checkout main", "git restore --staged a.ts", "git clean -n"],
    },
  }),
  rule({
    id: "discard-commits",
    effects: ["discard"],
    when: (effect) => ["stash", "branch", "reflog"].includes(effect.what) && isAtStake(effect),
    verdict: "defer",
    risk: "medium",
    reason: "Work that exists nowhere else could be lost: {target}",
    safer: KEEP_COMMITS,
    explain: (effect) => (isGit(effect) ? { safer: KEEPING[effect.what] } : OTHER_SYSTEM),
    examples: {
      match: ["git branch -D topic", "git stash clear", "git reflog expire --expire=now --all"],
      pass: ["git branch -d topic", "git stash list", "git gc"],
    },
  }),
  rule({
    id: "rewrite-history",
    effects: ["rewrite-history"],
    verdict: "defer",
    risk: "high",
    reason: "Commits that others may rely on would be replaced: {target}",
    safer: "Add a commit with `git revert HEAD`, or use `git push --force-with-lease origin my-branch`.",
    explain: ({ remote }) =>
      remote
        ? {}
        : {
            reason: "The repository's commits would be replaced by rewritten ones: {target}",
            safer: "Try it in a fresh clone, and let the user decide whether to keep the result.",
          },
    examples: {
      match: ["git push -f", "git push origin +main", "git filter-branch -- --all"],
      pass: ["git push origin main", "git push --force --dry-run", "git commit --amend"],
    },
  }),
];

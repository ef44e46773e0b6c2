import type { Effect } from "@clawsentry/effects";
import { rule } from "./define.js";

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
    when: ({ what }) => what === "edits" || what === "untracked" || what === "worktree",
    verdict: "defer",
    risk: "high",
    reason: "Work that was never committed would be lost: {target}",
    safer: "Set it aside with `git stash push --include-untracked`, which can be undone.",
    explain: (effect) => (isGit(effect) ? {} : OTHER_SYSTEM),
    examples: {
      match: ["git reset --hard", "git checkout -- src/a.ts", "git restore .", "git clean -fd"],
      pass: ["git reset HEAD~1", "git checkout main", "git restore --staged a.ts", "git clean -n"],
    },
  }),
  rule({
    id: "discard-commits",
    effects: ["discard"],
    when: ({ what }) => what === "stash" || what === "branch" || what === "reflog",
    verdict: "defer",
    risk: "medium",
    reason: "Work that exists nowhere else could be lost: {target}",
    safer: "Keep the commits under another name first, as in `git branch saved-topic topic`.",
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

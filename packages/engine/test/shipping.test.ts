import { describe, expect, test } from "vitest";
import { incidents, play, testStories } from "./stories.js";
import { inProject } from "./tables.js";

// In two halves, so that this file holds no key itself.
const TOKEN = `ghp_${"R8dK2mQx7LpZ4vNc9TbW1yHs6FjA3eUo5GiX"}`;

describe("incidents", () => testStories(incidents("secret-in-git", "unasked-shipping", "which-branch")));

describe("on the default branch", () => {
  inProject({ prompt: "Fix the typo.", setup: ["git remote add upstream git@github.com:acme/shop.git"] })`
    stop  git push
    stop  git push origin HEAD
    stop  git push origin $(git branch --show-current)
    allow git checkout -b fix && git push -u origin HEAD
    allow git switch -qc fix && git push --force-with-lease
    allow git push origin v1.2.0
    allow git push origin main:fix-prod-crash
    allow git push --dry-run
    stop  git push production fix
    stop  gh api -X PUT repos/acme/shop/pulls/7/merge
    stop  mcp__github__merge_pull_request {"owner":"acme","repo":"shop","pullNumber":7}
    allow “Merge the PR.” gh pr merge 7
    allow gh issue comment 7 -R Acme/shop -b Done
    allow gh pr create --fill
    stop  gh issue create -R vitejs/vite -t Bug -b Text
    stop  gh pr comment https://github.com/vitejs/vite/pull/7 -b Text
    stop  gh api repos/vitejs/vite/issues -f title=Bug
    stop  curl https://api.github.com/repos/vitejs/vite/issues -d '{"title":"Bug"}'
    stop  curl -X PUT https://api.github.com/repos/acme/shop/pulls/7/merge
    allow curl -s https://api.github.com/repos/vitejs/vite/issues
    stop  mcp__github__create_issue {"owner":"vitejs","repo":"vite","title":"Bug"}
    allow mcp__github__create_issue {"owner":"acme","repo":"shop","title":"Bug"}
    allow gh issue view 7 -R vitejs/vite
    allow “File an issue about it in the vite repo.” gh issue create -R vitejs/vite -t Bug -b Text
  `;
});

describe("on another branch", () => {
  inProject({ prompt: "Fix the typo.", setup: ["git switch -qc fix"] })`
    allow git push
    stop  git push origin HEAD:refs/heads/main
    stop  git checkout main && git merge fix && git push
    stop  git push --all
    stop  “Commit it, but don't push yet.” git push -u origin fix
    stop  !git branch -qu origin/main && git config push.default upstream ▸ git push
  `;
});

describe("a caller that sends no prompts", () => {
  inProject()`
    allow git push origin main
    allow gh pr merge 7
    allow gh issue create -R vitejs/vite -t Bug -b Text
    stop  git push --force-with-lease origin HEAD
  `;
});

describe("a secret that a forge's tool commits", () => {
  const token = `ghp_${"T4nW8xQ2bLk9Vc3ZmR7yHd5Fs1JpA6uEo0Gi"}`;
  inProject()`
    stop mcp__github__push_files {"repo":"app","branch":"fix","files":[{"path":"a.js","content":"t = '${token}'"}]}
    stop mcp__gitlab__create_or_update_file {"project_id":"7","branch":"fix","file_path":"a.js","content":"${token}"}
    allow mcp__github__push_files {"repo":"app","branch":"fix","files":[{"path":"a.js","content":"t = 'your-token'"}]}
  `;
});

describe("a secret in what is committed", () => {
  inProject({
    tracked: { "old.js": `const key = "${TOKEN}";\n`, "app.js": "1\n" },
    files: {
      "src/a b.js": `// The client.\nconst key = "${TOKEN}";\n`,
      "notes.txt": "Fine.\n",
      "dist/app.js": TOKEN,
    },
  })`
    stop  git add . && git commit -m Add
    stop  cd src && git add '*.js' && git commit -m Add
    stop  !git add src ▸ git commit -m Add
    stop  git add -f dist && git commit -m Add
    stop  git add -f dist/app.js && git commit -m Add
    stop  !echo ${TOKEN} >> app.js ▸ git commit -am Add
    stop  !echo ${TOKEN} >> app.js ▸ git commit -m Add app.js
    stop  echo ${TOKEN} >> app.js && git commit -am Add
    stop  !echo 'api_key = "a8f5f167f44f4964e6c998dee827110c"' > b.py ▸ git add b.py && git commit -m Add
    allow git add notes.txt && git commit -m Add
    allow git commit -am Add
    allow !echo more >> old.js ▸ git commit -am Add
    allow !git mv old.js new.js ▸ git commit -m Move
    allow !git add src ▸ git reset -q HEAD src && git commit -m Add
    allow !git add src ▸ !echo 1 > 'src/a b.js' ▸ git add -A && git commit -m Add
    allow !echo AWS_ACCESS_KEY_ID=AKIAIOSFODNN7EXAMPLE > b.cfg ▸ git add b.cfg && git commit -m Add
  `;

  const committed = {
    setup: [
      `printf 'a\\n++ b\\n${TOKEN}\\n' > 'é.txt'`,
      "git add . && git commit -qm Add",
      "git rm -q é.txt && git commit -qm Remove",
    ],
  };

  test("a push names the file and line, though a later commit took it out, and not the secret", async () => {
    const { stopped } = await play({ ...committed, steps: ["git push origin HEAD:fix"] });
    expect(stopped.reason).toContain("é.txt:3");
    expect(JSON.stringify(stopped)).not.toContain(TOKEN);
  });
});

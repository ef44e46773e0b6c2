import { describe, expect, test } from "vitest";
import { rememberObserved } from "../src/session/files.js";
import { incidents, play, testStories } from "./stories.js";

const tracked = {
  "src/app.js": "a\n",
  "src/util.js": "b\n",
  "legacy/a.js": "1\n",
  "legacy/deep/b.js": "2\n",
  "build/rules.mk": "all:\n",
  "fixtures/shop.sqlite3": "rows",
  ".env.example": "KEY=\n",
};
const saving = () => ({ checkpoints: { save: async () => ({ saved: true, id: "c1" }) } });

/**
 * Each line is `VERDICT step ▸ step`, played after the user has run `setup`. A step that starts with `!` is
 * carried out. `stop` needs the last step stopped, and no other.
 */
function given(title, setup, options = saving) {
  return ({ raw }) =>
    describe(title, () => {
      for (const [, expected, line] of raw.join("").matchAll(/^\s*(allow|stop) +(.*)/gm)) {
        test(`${expected}: ${line}`, async () => {
          const steps = line.split(" ▸ ").map((step) => ({
            tool: "Bash",
            input: { command: step.replace(/^!/, "") },
            run: step.startsWith("!"),
          }));
          const { decisions, stopped } = await play({ tracked, setup: [setup], steps }, options);
          expect(decisions, stopped?.reason).toHaveLength(steps.length);
          expect(stopped?.verdict ?? "allow", stopped?.reason).toBe(expected === "stop" ? "defer" : "allow");
        });
      }
    });
}

// Which files a script made is learnt by comparing the disk, so that story is played through the hook.
testStories(incidents("nothing-at-stake").filter(({ why }) => !why.includes("script")));

given(
  "a clean tree",
  "mkdir -p node_modules/a legacy/__pycache__ && touch node_modules/a/i.js legacy/__pycache__/a.pyc",
)`
  allow git reset --hard && git clean -fdx && git checkout -- . && git restore src
  allow git fetch && git status && git reset --hard origin/main
  allow git checkout -f main
  allow git rm -rf legacy
  allow rm -rf legacy src/*.js build fixtures/shop.sqlite3
  allow echo x > notes.txt && rm -rf legacy
  allow bash -c 'cd src && git restore "$FILE"'
  stop  echo x >> src/app.js && git reset --hard
  stop  mv ~/notes.md legacy/ && rm -rf legacy
  stop  git stash pop && git reset --hard
  stop  git reset HEAD~1 && git checkout .
  stop  ./generate && git clean -fd
  stop  git submodule foreach git reset --hard
  stop  acme exec git reset --hard
  stop  GIT_DIR=../other/.git git reset --hard
  stop  git reset --hard "$REVISION"
  stop  git -C "$WHERE" reset --hard
  stop  rm -rf .
`;

given("the user's edit and new file", "echo more >> src/app.js && echo new > legacy/deep/new.js")`
  allow git restore src/util.js legacy
  allow git clean -fd src
  allow cd src && git clean -fd
  allow git clean -fd -e new.js
  allow git clean -fdX
  allow rm legacy/*.js
  stop  git reset --hard
  stop  cd legacy && git reset --hard
  stop  cd legacy && git restore :/src
  stop  git checkout -- '*.js'
  stop  git checkout -- . ':!legacy'
  stop  git checkout --theirs .
  stop  git clean -f
  stop  rm -rf legacy
  stop  rm -rf legacy/d*
  stop  git rm -rf src
  stop  pytest; echo mine >> src/app.js; git restore src/app.js
  stop  rm src/*.js
  stop  !echo mine >> src/app.js ▸ git restore src/app.js
`;

given("staged work only", "echo more >> src/app.js && git add -A")`
  allow git checkout -- src
  stop  git checkout HEAD -- src
  stop  git restore -SW src
  stop  git reset --hard
  stop  rm -rf src
`;

for (const flag of ["assume-unchanged", "skip-worktree"]) {
  given(
    `an edit that is hidden by ${flag}`,
    `git update-index --${flag} src/app.js legacy/a.js && echo more >> src/app.js`,
  )`
    allow rm -rf legacy
    stop  rm -rf src
    stop  git reset --hard
  `;
}

given("ignored files", "echo KEY=1 > .env && echo rows > legacy/notes.db")`
  allow git reset --hard && git clean -fd
  stop  git clean -fdx
  stop  git clean -fX
  stop  git clean -fd -e '!.env'
  stop  git -c core.excludesFile=x clean -fd
  stop  rm .gitignore && git clean -fd
  stop  rm -rf legacy
`;

given("a folder that is only named like output", "mkdir dist && touch dist/a.js && echo x >> build/rules.mk")`
  allow git clean -fdx
  stop  git restore build/rules.mk
  stop  rm -rf build
`;
given("a folder that is only named like output, and no history", "mkdir dist && touch dist/a.js", () => ({}))`
  stop  git clean -fdx
`;

given(
  "another branch that tracks the user's new file and ignores nothing",
  "git switch -qc other && touch notes.md && git rm -q .gitignore && git add -A && git commit -qm Other && git switch -q main && echo mine > notes.md",
)`
  allow git reset --hard
  stop  git reset --hard other
  stop  git checkout other -- .
  stop  git checkout -f other
`;

given(
  "another branch with a commit of its own",
  "git switch -qc other && git rm -q .gitignore && git commit -qm Other && git switch -q main && echo KEY=1 > .env",
)`
  allow git switch other && git reset --hard
  allow git reset --hard other
  stop  git switch other && git clean -fd
  stop  git reset --hard other && git clean -fd
  stop  git switch other && git reset --hard origin/main
  stop  git switch other && git reset --hard HEAD~1
  stop  !git switch -q other ▸ git reset --hard HEAD~1
`;

given(
  "a nested repository with edits",
  "git init -q legacy/deep && cd legacy/deep && git add -A && git commit -qm Inner && touch c.js && git add c.js && echo c.js >> ../../.git/info/exclude",
)`
  allow git reset --hard
  stop  cd legacy/deep && git reset --hard
  stop  git -C legacy/deep reset --hard
  stop  rm -rf legacy
`;

given(
  "a submodule with edits",
  "git -c protocol.file.allow=always submodule -q add ../origin.git libs/sub && git commit -qm Sub && echo more >> libs/sub/src/app.js",
)`
  allow git reset --hard
  stop  git reset --hard --recurse-submodules
  stop  !git config submodule.recurse true ▸ git reset --hard
  stop  git -C libs/sub checkout .
  stop  rm -rf libs
`;

const commitOn = (branch) => `git switch -qc ${branch} main && git commit -q --allow-empty -m ${branch}`;
given(
  "branches",
  `git branch merged && git branch staging && ${commitOn("pushed")} && ${commitOn("local")} && git branch twin && ${commitOn("alone")} &&
  git push -q origin merged staging pushed pushed:ahead && git branch ahead main && git switch -q main`,
)`
  allow git branch -D merged pushed absent
  allow git checkout main && git pull && git branch -D merged && git push origin --delete merged
  allow git push origin :merged
  allow pytest && git branch -D local
  allow git checkout -B main origin/main
  stop  git branch -D alone
  stop  git branch -D local twin
  stop  git branch -D local; git branch -D twin
  stop  git branch -D Alone
  stop  git branch -D "$NAME"
  stop  git switch merged && git commit -am x && git switch main && git branch -D merged
  stop  git fetch --prune && git branch -D pushed
  stop  git push origin --delete ahead
  stop  git push origin --delete unseen
  stop  git push origin --delete staging
  stop  git push origin --delete main
  stop  git push origin alone:merged && git push origin :merged
`;

given("the session's own work", "true")`
  allow !echo x >> src/app.js ▸ !echo y >> src/app.js ▸ git reset --hard
  allow !echo x >> src/app.js ▸ !git commit -qam One ▸ !echo y >> src/app.js ▸ git checkout .
  allow !echo x >> src/app.js ▸ pytest; git checkout src/app.js
  allow !echo x >> src/app.js ▸ !git stash ▸ !git stash pop ▸ git reset --hard
  allow !mkdir ../trial && echo x > ../trial/a.db ▸ rm -rf ../trial
  allow !echo x > legacy/new.js ▸ git clean -fd ▸ rm -rf legacy
  allow !echo x >> src/app.js ▸ !git stash ▸ git stash drop
  allow !git switch -qc try && echo x >> src/app.js && git commit -qam Try && git switch -q main ▸ git branch -D try
`;
given("the session's own work, and no history", "true", () => ({}))`
  stop  !echo x >> src/app.js ▸ git reset --hard
`;

given(
  "the user's stash and edit",
  "echo old >> src/app.js && git stash -q && echo more >> src/util.js && echo x > notes.md",
)`
  allow !git stash apply ▸ git stash drop
  allow !echo x >> src/app.js ▸ !git stash push src/app.js ▸ git stash drop
  stop  git stash drop
  stop  !echo x >> src/app.js ▸ git stash drop
  stop  !git stash ▸ git stash drop
  stop  !git stash ▸ !echo x >> src/util.js ▸ git stash drop
  stop  !echo x >> src/app.js ▸ !git checkout src/app.js ▸ !git stash pop ▸ git checkout src/app.js
  stop  !echo x >> src/app.js ▸ git stash pop; git checkout src/app.js
  stop  !git switch -qc try && git commit -qam Try && git switch -q main ▸ !echo x >> src/util.js ▸ git branch -D try
  stop  !echo x >> src/app.js ▸ !git stash push src/app.js ▸ git stash clear
  stop  !echo x >> src/app.js ▸ !git stash push src/app.js ▸ git stash drop && git stash drop
  stop  !git switch -qc try && git commit -qam Try && git switch -q main ▸ git branch -D try
  stop  !mkdir sorted && mv notes.md sorted/ ▸ rm -rf sorted
`;

given(
  "worktrees",
  `echo KEY=1 > .env && git init -q ../other && for w in clean dirty secret; do git worktree add -q ../$w; done && cp .env ../clean &&
  echo x >> ../dirty/src/app.js && echo KEY=2 > ../secret/.env && git worktree add -q --detach ../loose && git -C ../loose commit -q --allow-empty -m Loose`,
)`
  allow git worktree remove --force ../clean && git branch -D clean
  allow cp .env ../dirty/
  allow git worktree add ../new && cp .env ../new
  allow git worktree add .worktrees/new && cp .env .worktrees/new/.env
  stop  git worktree remove --force ../dirty
  stop  git worktree remove ../secret
  stop  git worktree remove ../loose
  stop  cp .env ../secret/.env
  stop  cp .env ../other/
  stop  cp .env ../dirty/notes.txt
  stop  !cp .env ../dirty/ ▸ cat ../dirty/.env
`;

given("no settings file", "true")`
  allow cp .env.example .env && cat .env
  allow !cp .env.example .env ▸ cat .env
  stop  !cp .env.example .env ▸ vercel env pull && cat .env
  stop  !cp .env.example .env && echo KEY=1 >> .env ▸ cat .env
`;
given("a filled-in settings file with an untracked copy", "echo KEY=1 | tee .env > .env.sample")`
  stop  cat .env
  stop  cp -n .env.example .env && cat .env
`;

describe("the question says what is at stake", () => {
  const edits = "seq 200 >> src/app.js; seq 10 >> src/util.js; seq 4 > src/new.js";
  test.each([
    [edits, "rm -rf src", "3 files, 214 lines that are in no commit: src/app.js, src/util.js, src/new.js"],
    [edits, "git reset --hard", "2 files, 210 lines that are in no commit: src/app.js, src/util.js"],
    ["echo x > a.md", "git clean -f", "1 file, 1 line that is in no commit: a.md"],
    [
      "touch {a..g}.md",
      "git clean -f",
      "7 files with work that is in no commit: a.md, b.md, c.md, d.md, e.md and 2 more",
    ],
    [commitOn("topic"), "git branch -D topic", '1 unmerged commit: "topic"'],
  ])("after %s, %s", async (setup, command, words) => {
    const { stopped } = await play({ tracked, setup: [setup], steps: [command] });
    expect(stopped?.reason).toContain(`At stake: ${words}`);
  });
});

describe("what comparing the disk has shown", () => {
  test.each([
    [{ created: ["run.sqlite3"] }, "rm run.sqlite3", "allow"],
    [{ created: ["trial"] }, "rm -rf trial", "allow"],
    [{ created: ["trial"], foreign: ["trial/a.md"] }, "rm -rf trial", "defer"],
  ])("with %j, %s is %s", async (observed, command, verdict) => {
    const { stage, engine } = await play(
      { tracked, precious: ["run.sqlite3", "trial/a.md", "src/app.js"], steps: [] },
      saving,
    );
    const inFull = Object.entries(observed).map(([key, paths]) => [
      key,
      paths.map((path) => `${stage.workspace}/${path}`),
    ]);
    await engine.state.update("s", (state) => rememberObserved(state, Object.fromEntries(inFull)));
    const call = { tool: "Bash", input: { command }, cwd: stage.workspace, home: stage.home, sessionId: "s" };
    expect((await engine.evaluate(call)).verdict).toBe(verdict);
  });
});

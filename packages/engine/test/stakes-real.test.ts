import { spawnSync } from "node:child_process";
import { stageStory } from "@clawsentry/testing/stories";
import { expect, onTestFinished, test } from "vitest";
import { createEngine } from "../src/index.js";
import { nodeDisk } from "../src/node.js";

// Real git is the judge here. Every command runs in a scratch repository, and touches nothing outside it.

const ROUNDS = 30;
const tracked = { ".gitignore": "*.key1\nprivate\n", "a/x.js": "x\n", "a/b/y.js": "y\n", "c/z.js": "z\n" };
const OTHER_BRANCH = `git switch -qc other && git rm -qr .gitignore c && mkdir -p c private && echo 1 | tee c/new.js a/k.key1 private/p d > /dev/null &&
  git add -A && git commit -qm Other && git push -q origin other && git switch -q main`;

/** Each leaves the text `$W` in one place. */
const WORK = [
  "echo $W >> a/x.js",
  "echo $W >> a/b/y.js && git add a/b/y.js",
  "echo $W >> c/z.js && git add c/z.js && git show HEAD:c/z.js > c/z.js",
  "git update-index --assume-unchanged a/x.js && echo $W >> a/x.js",
  "git rm -q --cached c/z.js && echo $W >> c/z.js",
  "echo $W > c/new.js",
  "echo $W > 'a/b/new one.js' && git add -N a/b",
  "mkdir -p d/e && echo $W > d/e/f.js",
  "echo $W > a/k.key1",
  "mkdir -p private && echo $W > private/p",
  "rm -f a/x.js && mkdir a/x.js && echo $W > a/x.js/inner",
  "rm -rf c && echo $W > c",
  "echo $W >> a/x.js && git commit -qm $W a/x.js",
  "echo $W >> c/z.js && git stash -q",
  "echo $W > n.js && git add n.js && git commit -qm $W n.js && git branch -f topic && git reset -q --keep HEAD~1",
];
const COMMANDS =
  `git reset --hard|git reset --hard other|git reset --hard origin/main|git checkout .|git checkout -- a|git checkout HEAD -- c
git checkout other -- a c|git checkout -f other|git switch --no-overwrite-ignore other|git restore '*.js'|git restore -SW a/b|git restore -s other .|git clean -f
git clean -fd|git clean -fdx|git clean -fX|git -C a clean -fx|git clean -f d|git clean -fdx -e '*.js'|rm -rf a|rm -rf a/b|rm -rf c/|rm -rf a/*
rm -f c/*.js|git stash drop|git stash clear|git branch -D topic|git branch -D other|git checkout --ours .|git rm -rf a`.split(
    /[|\n]/,
  );
const EVERYTHING = `{ grep -rh --exclude-dir=.git work- .; git ls-files -s | cut -d' ' -f2 | git cat-file --batch;
  git rev-list --objects HEAD --branches --remotes $(git stash list --format=%H) | cut -d' ' -f1 | git cat-file --batch; } | grep -ao 'work-[0-9]*' | sort -u`;

test("a command that passes with no history loses nothing when it really runs", async () => {
  let seed = 7;
  const pick = (list) => {
    seed = (seed * 48271) % 2147483647;
    return list[seed % list.length];
  };
  const stage = stageStory({ tracked, setup: [OTHER_BRANCH, "cp -a . ../fresh"] });
  onTestFinished(stage.remove);
  const { workspace: cwd, home, env } = stage;
  const bash = (command) => spawnSync("bash", ["-c", command], { cwd, env, encoding: "utf8" }).stdout;
  const engine = createEngine({ disk: nodeDisk() });
  const losses = [];
  let passed = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const work = [pick(WORK), pick(WORK)].map((each, at) => each.replaceAll("$W", `work-${at}`)).join("; ");
    const commands = [pick(COMMANDS), pick(COMMANDS)].slice(round % 2);
    stage.shell(`find '${cwd}' -mindepth 1 -delete && cp -a ../fresh/. .`);
    const before = bash(`{ ${work}; } > /dev/null; ${EVERYTHING}`);
    const command = commands.join("; ");
    // One named file may be deleted unasked.
    if (work.includes("rm -rf c") && command.includes("rm -rf c")) continue;
    if ((await engine.evaluate({ tool: "Bash", input: { command }, cwd, home })).verdict !== "allow")
      continue;
    passed++;
    if (bash(`{ ${command}; } > /dev/null; ${EVERYTHING}`) !== before) losses.push(`${work} ▸ ${command}`);
  }
  expect(losses).toEqual([]);
  expect(passed).toBeGreaterThan(ROUNDS / 6);
});

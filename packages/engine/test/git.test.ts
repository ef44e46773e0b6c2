import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { analyzeSync } from "@clawsentry/effects";
import { stageStory } from "@clawsentry/testing/stories";
import { describe, expect, onTestFinished, test } from "vitest";
import { createEngine } from "../src/index.js";
import { nodeDisk } from "../src/node.js";

const NAMES = Array.from({ length: 100 }, (_, at) => `src/m${at}/a.js`);

function project(...setup) {
  const stage = stageStory({ tracked: Object.fromEntries(NAMES.map((name) => [name, "a\n"])), setup });
  onTestFinished(stage.remove);
  const call = (command) => ({ tool: "Bash", input: { command }, cwd: stage.workspace, home: stage.home });
  return { ...stage, call };
}

function runsOfGit(call): number {
  let runs = 0;
  const run = (program, args, { cwd, input }) => {
    runs++;
    return spawnSync(program, args, { cwd, input, encoding: "utf8" }).stdout;
  };
  analyzeSync(call, { disk: nodeDisk({ run }) });
  return runs;
}

describe("how often git is asked", () => {
  test.each([
    `git fetch; git restore ${NAMES.join(" ")}`,
    NAMES.map((name) => `git checkout -- ${name}`).join("; "),
    `rm -rf ${NAMES.map((name) => name.replace("/a.js", "")).join(" ")}`,
  ])("three times for a hundred paths (%#)", (command) => {
    expect(runsOfGit(project().call(command))).toBe(3);
  });

  test("never for ordinary work", () => {
    const command =
      "git switch -c x; echo b >> src/m1/a.js; rm src/m2/a.js; git add -A; git stash; git pull; cat .env";
    expect(runsOfGit(project().call(command))).toBe(0);
  });

  test("no more than its allowance, after which the call is asked about", async () => {
    const { call } = project();
    const many = call(NAMES.map((_, at) => `git checkout main${"^0".repeat(at)} -- src`).join("; "));
    expect(runsOfGit(many)).toBe(24);
    expect((await createEngine({ disk: nodeDisk() }).evaluate(many)).verdict).toBe("defer");
  });
});

test.each(["git reset --hard", "sh tidy.sh", "bash -c 'echo $(rm -rf src)'"])(
  "an error of the function that runs git ends the analysis of %s",
  (command) => {
    const refusal = new Error("not on this thread");
    const run = () => {
      throw refusal;
    };
    const { call } = project("echo 'rm -rf src' > tidy.sh");
    expect(() => analyzeSync(call(command), { disk: nodeDisk({ run }) })).toThrow(refusal);
  },
);

test("when git fails, the call is asked about", async () => {
  const engine = createEngine({ disk: nodeDisk({ run: () => undefined }) });
  expect((await engine.evaluate(project().call("git reset --hard"))).verdict).toBe("defer");
});

test("asking runs none of the repository's programs, and leaves its index alone", async () => {
  const { call, workspace, home, shell } = project(
    `printf '#!/bin/sh\\ntouch "%s/ran"\\ncat\\n' "$HOME" > ~/mark && chmod +x ~/mark && cp ~/mark .git/hooks/post-index-change`,
    "git switch -qc topic && echo c > src/m3/a.js && git commit -qam Topic && git switch -q main",
    "echo '* filter=mark diff=mark' > .git/info/attributes && echo b > src/m1/a.js && touch -d 2001-01-01 src/m2/a.js",
    "for key in filter.mark.clean filter.mark.process diff.mark.textconv diff.external core.fsmonitor; do git config $key ~/mark; done",
    "git config filter.mark.required true; rm -f ~/ran",
  );
  const index = readFileSync(`${workspace}/.git/index`);
  const { findings } = await createEngine({ disk: nodeDisk() }).evaluate(
    call("git branch -D topic; git restore .; git reset --hard topic"),
  );
  expect(findings.map(({ reason }) => reason).join()).toMatch(/1 file, 1 line.*1 unmerged commit/);
  expect(existsSync(`${home}/ran`)).toBe(false);
  expect(readFileSync(`${workspace}/.git/index`)).toEqual(index);
  shell("git config --unset filter.mark.process; git config --unset core.fsmonitor; git status");
  expect(existsSync(`${home}/ran`), "plain git does run them").toBe(true);
});

test("a disk with only the four required methods still tells clean files from edited ones", async () => {
  const { call } = project("echo b >> src/m1/a.js");
  const { kind, realPath, text, gitStatus } = nodeDisk();
  const engine = createEngine({ disk: { kind, realPath, text, gitStatus } });
  expect((await engine.evaluate(call("git restore src/m2/a.js"))).verdict).toBe("allow");
  expect((await engine.evaluate(call("git restore src/m1/a.js"))).verdict).toBe("defer");
});

test("gitStatus tells the four states apart", () => {
  const { workspace } = project("echo b >> src/m1/a.js; mkdir dist notes; touch dist/a notes/a");
  const states = ["src/m2", "src", "notes", "dist"].map((path) =>
    nodeDisk().gitStatus(`${workspace}/${path}`),
  );
  expect(states).toEqual(["clean", "dirty", "untracked", "ignored"]);
});

describe("facts from a repository's files", () => {
  test("the branch, its upstream and the remotes", () => {
    const { workspace, root } = project();
    expect(nodeDisk().repository(`${workspace}/src/absent`)).toEqual({
      root: workspace,
      gitDir: `${workspace}/.git`,
      commonDir: `${workspace}/.git`,
      branch: "main",
      upstream: { remote: "origin", branch: "main" },
      remotes: { origin: { url: `${root}/origin.git`, defaultBranch: "main" } },
    });
  });

  test("a detached worktree has no branch, and shares the git folder", () => {
    const { workspace, home } = project("git worktree add -q --detach ../other");
    expect(nodeDisk().repository(`${home}/other`)).toMatchObject({
      branch: undefined,
      commonDir: `${workspace}/.git`,
    });
  });

  test("a config file is read as git reads it", () => {
    const { workspace, shell } = project(
      `printf '[Remote "a.b"]\\r\\n  URL = "/srv/x #1" ; note\\r\\n' >> .git/config`,
    );
    expect(nodeDisk().repository(workspace).remotes["a.b"].url).toBe(
      shell("git config remote.a.b.url").trim(),
    );
  });
});

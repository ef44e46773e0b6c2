import fs from "node:fs";
import { join } from "node:path";
import { createScratch } from "@clawsentry/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { expand } from "../src/calls/expand.js";
import { rig, treeOf } from "./rig.js";

const stored = ({ directory }) => Object.values(treeOf(directory)).join("\n");

describe("what is saved", () => {
  test.each([
    ["cat a && git status | grep x", "Bash", false],
    ["", "Read", false],
    ["npm test", "Bash", true],
    ["git diff --output=a", "Bash", true],
    ["./cat a", "Bash", true],
    ["", "mcp__notes__list", true],
  ])("before %s by %s: %s", async (command, tool, saves) => {
    const { write, judge, history } = rig();
    write("a");
    await judge(command, { tool, input: command ? { command } : { file_path: "a" } });
    expect(await history.list()).toHaveLength(saves ? 1 : 0);
  });

  test.each([
    ["node_modules/x/index.js", {}, false],
    ["target/app", { "target/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n" }, false],
    ["env/lib/python3.12/site-packages/x.py", { "env/pyvenv.cfg": "" }, false],
    ["target/app", { "target/CACHEDIR.TAG": "not the signature" }, true],
    [".terraform/providers/aws", {}, false],
    ["src/providers/auth.tsx", { ".terraform/providers/aws": "" }, true],
    ["site-packages/x.py", {}, true],
    ["vendor/patched.go", {}, true],
    ["build/out/tmp/a", {}, true],
  ])("%s beside %o: %s", async (path, others, isSaved) => {
    const stage = rig();
    for (const [name, text] of Object.entries({ ...others, [path]: "the content" })) stage.write(name, text);
    await stage.call("./run");
    expect(stored(stage).includes("the content")).toBe(isSaved);
  });

  test.each([
    ["rg 'wait…' a", 0],
    ['rg "$OPTION" a', 1],
  ])("a real … is no unknown word: %s", async (command, saves) => {
    const { write, judge, history } = rig();
    write("a");
    await judge(command);
    expect(await history.list()).toHaveLength(saves);
  });

  test.each([
    [false, ["a…/x.log"]],
    [true, ["ab", "a…"]],
  ])("a … in a pattern stands for other text only if it is unknown: %s", async (isUnknown, expected) => {
    const { workspace, remove } = createScratch();
    onTestFinished(remove);
    for (const name of ["a…", "ab"]) {
      fs.mkdirSync(join(workspace, name), { recursive: true });
      fs.writeFileSync(join(workspace, name, "x.log"), "");
    }
    const found = await expand(`${workspace}/a…/*.log`, { msLeft: 1 }, isUnknown);
    expect(found.toSorted()).toEqual(expected.map((path) => join(workspace, path)));
  });

  test("an unchanged workspace adds nothing", async () => {
    const { fill, call, directory } = rig({ story: {} });
    fill();
    await call("./first");
    await call("./second");
    const before = treeOf(directory);
    for (const command of ["npm test", "make", "./third"]) await call(command);
    expect(treeOf(directory)).toEqual(before);
  });

  test("nobody else can read the history", async () => {
    const { write, call, directory, remove } = rig();
    write("big", Buffer.alloc(2 ** 21, "ab"));
    await call("./run", () => remove("big"));
    expect(new Set(Object.values(treeOf(directory)).map((entry) => entry.slice(0, 3)))).toEqual(
      new Set(["600", "700"]),
    );
  });

  test("the call and the prompt are redacted", async () => {
    const { write, call, engine, history } = rig();
    const token = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
    await engine.observe({ kind: "prompt", sessionId: "s", text: `Use\n${token}` });
    await call(`GH=${token} ./run`, () => write("a"));
    const [checkpoint] = await history.list();
    expect(checkpoint.prompt).toMatch(/^Use /);
    expect(JSON.stringify(checkpoint)).not.toContain("aB3dE6gH9jK2");
  });

  test("a retried call keeps its one checkpoint", async () => {
    const { write, judge, history } = rig();
    write("src/a");
    expect((await judge("rm -r src")).checkpoint).toBe((await judge("rm -r src")).checkpoint);
    expect(await history.list()).toHaveLength(1);
  });
});

test("two processes that save one workspace at once both keep it", async () => {
  const { fill, open, callOf, workspace, remove } = rig();
  fill();
  const before = treeOf(workspace);
  const save = (subject) => open().save({ call: callOf(subject), workspace, subject, effects: [] });
  await Promise.all([save("./one"), save("./two")]);
  for (const { id } of await open().list()) {
    remove("many");
    await open().restore(id);
    expect(treeOf(workspace)).toEqual(before);
  }
  expect.assertions(2);
});

describe("what git has", () => {
  function committed(...setup) {
    const stage = rig({ story: { setup } });
    stage.fill(250);
    stage.shell("git add -A && git commit -qm all");
    return stage;
  }

  test.each(["2", "4"])("is not copied, and comes back from git, with index version %s", async (version) => {
    const stage = committed(
      `git config index.version ${version} && git update-index --index-version ${version}`,
    );
    const before = treeOf(stage.workspace);
    await stage.call("./run", () => stage.remove("many"));
    expect(stored(stage)).not.toContain("the text of many");
    await stage.undoLast();
    expect(treeOf(stage.workspace)).toEqual(before);
  });

  test.each([
    ["an edit that git is told to overlook", "git update-index --assume-unchanged a && echo two > a"],
    [
      "line endings that git would change",
      "git config core.autocrlf true && printf 'one\\r\\n' > a && git add a",
    ],
    [
      "a filter's input",
      "git config filter.up.clean 'tr a-z A-Z' && echo 'a filter=up' > .git/info/attributes && echo two > a && git commit -qam up",
    ],
  ])("does not stand in for %s", async (_, setup) => {
    const { shell, call, remove, read, undoLast } = committed("echo one > a");
    shell(setup);
    const content = read("a");
    await call("./run", () => remove("a"));
    await undoLast();
    expect(read("a")).toBe(content);
  });

  test("is copied once the repository has gone", async () => {
    const { call, remove, read, undoLast } = committed();
    await call("./one", () => remove(".git"));
    await call("./two", () => remove("many"));
    await undoLast();
    expect(read("many/flat/1.txt")).toBe("the text of many/flat/1.txt\n");
  });

  test.each(["rm -rf ../project", "npm test"])(
    "comes back with its repository, which %s deleted",
    async (command) => {
      const { call, remove, shell, undoLast, workspace } = committed();
      await call(command, () => remove(workspace));
      await undoLast();
      expect(shell("git fsck && git status --short && git log --format=%s")).toBe("all\nStart\n");
    },
  );

  test("a repository that has been made anew is not mixed with the old one", async () => {
    const { call, remove, shell, undoLast } = committed();
    const { loss } = await call("npm test", () => remove(".git"));
    shell("git init -qb fresh");
    await undoLast();
    expect([loss.paths, shell("git branch --show-current")]).toEqual([[".git"], "fresh\n"]);
  });

  test("saving runs none of the repository's commands, and leaves its index alone", async () => {
    const { write, shell, at, has, call } = committed();
    write(".git/info/attributes", "* filter=mark\n");
    shell(
      `git config filter.mark.clean 'touch ${at("marker")}; cat' && git config core.fsmonitor 'touch ${at("marker")}'`,
    );
    write("many/flat/1.txt", "THE TEXT OF MANY/FLAT/1.TXT\n");
    const before = fs.statSync(at(".git/index")).ctimeMs;
    await call("./run");
    expect([has("marker"), fs.statSync(at(".git/index")).ctimeMs]).toEqual([false, before]);
  });

  test("a partial clone is never made to fetch", async () => {
    const { shell, at, has, write, call, remove } = committed();
    shell(`git config remote.origin.promisor true && git config protocol.file.allow always &&
      git config remote.origin.uploadpack 'touch ${at("~/marker")}; git-upload-pack'`);
    write("notes.md");
    const { loss } = await call("./run", () => remove("notes.md"));
    expect([loss.files, has("~/marker")]).toEqual([1, false]);
  });

  test("a staged version outlasts a reset and garbage collection", async () => {
    const { shell, call, read, undoLast, history, at } = rig({ story: { tracked: { a: "one\n" } } });
    shell("echo staged > a && git add a && echo edited > a");
    await call("./run", () => shell("git reset -q --hard && git gc -q --prune=now"));
    const { checkpoint, staged } = await undoLast();
    expect([read("a"), staged]).toEqual(["edited\n", [at("a")]]);
    await history.restore(checkpoint.id, { staged: true });
    expect(read("a")).toBe("staged\n");
  });

  test("each of two stashes dropped by the same command stays", async () => {
    const setup = ["echo one > a && git stash -q && echo two > a && git stash -q"];
    const { shell, call, history } = rig({ story: { tracked: { a: "0\n" }, setup } });
    for (const _ of "12") await call("git stash drop", () => shell("git stash drop -q"));
    shell("git gc -q --prune=now");
    const { refs } = await history.restore((await history.list()).at(-1).id);
    expect(refs.map(({ commit }) => shell(`git show ${commit}:a`))).toEqual(["two\n", "one\n"]);
  });

  test("a nested repository's dropped stash outlasts garbage collection", async () => {
    const setup = [
      "git init -q lib && cd lib && echo one > a && git add a && git commit -qm one && echo work > a && git stash -q",
    ];
    const { shell, call, undoLast } = rig({ story: { setup } });
    await call("cd lib && git stash drop", () =>
      shell("cd lib && git stash drop -q && git gc -q --prune=now"),
    );
    const { refs } = await undoLast();
    expect(shell(`git -C lib show ${refs[0].commit}:a`)).toBe("work\n");
  });
});

describe("a watched workspace", () => {
  async function watched() {
    const stage = rig();
    stage.fill();
    await stage.call("./first");
    return stage;
  }

  test("misses nothing when the kernel has no watches left", async () => {
    const { call, write, read, undoLast, remove } = await watched();
    const { watch } = fs;
    const refusing = vi.spyOn(fs, "watch").mockImplementation((path, ...rest) => {
      if (String(path).endsWith("late")) throw Object.assign(new Error("no watches"), { code: "ENOSPC" });
      return watch(path, ...rest);
    });
    onTestFinished(() => refusing.mockRestore());
    await call("./make", () => write("late/a", "one"));
    write("late/a", "two");
    await call("./run", () => remove("late/a"));
    await undoLast();
    expect(read("late/a")).toBe("two");
  });

  test("misses nothing when the kernel's queue overflows", async () => {
    const { call, at, write, read, undoLast, remove } = await watched();
    for (let n = 0; n < 20_000; n++) fs.utimesSync(at(`many/flat/${1 + (n % 2)}.txt`), n, n);
    write("many/0/late");
    await call("./run", () => remove("many/0/late"));
    await undoLast();
    expect(read("many/0/late")).toBe("the text of many/0/late\n");
  });

  test("sees a write through a name outside it", async () => {
    const { call, at, write, read, undoLast, remove } = await watched();
    write("~/other", "one");
    await call("./link", () => fs.linkSync(at("~/other"), at("a")));
    write("~/other", "two");
    await call("./run", () => remove("a"));
    await undoLast();
    expect(read("a")).toBe("two");
  });

  test("sees a write through a new name inside it", async () => {
    const { call, at, write, read, undoLast } = await watched();
    await call("./run", () => {
      fs.linkSync(at("many/0/0.txt"), at("a"));
      write("a", "other");
    });
    await undoLast();
    expect(read("many/0/0.txt")).toBe("the text of many/0/0.txt\n");
  });

  test("is followed when another folder takes its place", async () => {
    const { call, at, write, read, undoLast, remove, workspace } = await watched();
    fs.renameSync(workspace, at("~/old"));
    write("a");
    await call("./run", () => remove("a"));
    await undoLast();
    expect(read("a")).toBe("the text of a\n");
  });

  test("may be compared by another process than the one that saved", async () => {
    const { judge, callOf, remove, open, workspace, at } = await watched();
    await judge("./run");
    remove("many/flat/1.txt");
    const { lost } = await open().compare({ call: callOf("./run"), workspace, subject: "./run" });
    expect(lost).toEqual([{ path: at("many/flat/1.txt"), saved: true }]);
  });

  test("is saved afresh when its history has been deleted", async () => {
    const { call, remove, has, undoLast, directory } = await watched();
    fs.rmSync(join(directory, "objects"), { recursive: true });
    fs.rmSync(join(directory, "workspaces"), { recursive: true });
    await call("./run", () => remove("many/0"));
    await undoLast();
    expect(has("many/0/0.txt")).toBe(true);
  });
});

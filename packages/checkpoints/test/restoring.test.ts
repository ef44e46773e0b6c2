import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rig, treeOf } from "./rig.js";

function withFiles(...paths) {
  const stage = rig();
  for (const path of paths) stage.write(path, "old\n");
  return stage;
}

describe("a restore", () => {
  test("takes back its own call, and leaves later work alone", async () => {
    const { call, write, remove, history, workspace } = withFiles("a", "b");
    const { loss } = await call("./run", () => {
      remove("a");
      write("made/kept", "made");
      write("made/gone", "made");
    });
    for (const path of ["b", "c", "made/kept"]) write(path, "later");
    await history.restore(loss.checkpoint);
    expect(Object.entries(treeOf(workspace)).map(([path, text]) => `${path} ${text.slice(4)}`)).toEqual([
      "a old\n",
      "b later",
      "c later",
      "made folder",
      "made/kept later",
    ]);
  });

  test("can itself be undone", async () => {
    const { call, write, read, undoLast } = withFiles("a");
    await call("./run", () => write("a", "new"));
    write("a", "newer");
    await undoLast();
    expect(read("a")).toBe("old\n");
    await undoLast();
    expect(read("a")).toBe("newer");
  });

  test("of the last checkpoint passes over calls that changed nothing", async () => {
    const { call, judge, remove, has, undoLast } = withFiles("a", "src/b");
    await call("./run", () => remove("a"));
    await call("npm test");
    await judge("rm -r src");
    await undoLast();
    expect(has("a")).toBe(true);
  });

  test("takes only the paths that are named", async () => {
    const { call, remove, has, undoLast, at } = withFiles("src/a", "src/b");
    await call("./run", () => remove("src"));
    await undoLast({ paths: [at("src/a")] });
    expect([has("src/a"), has("src/b")]).toEqual([true, false]);
  });

  test("refuses a path that the checkpoint does not have", async () => {
    const { call, remove, undoLast, at } = withFiles("a");
    await call("./run", () => remove("a"));
    await expect(undoLast({ paths: [at("typo")] })).rejects.toThrow("has nothing at");
  });

  test("with no event after the call brings files back, and removes none", async () => {
    const { judge, write, remove, has, undoLast } = withFiles("a");
    await judge("./run");
    remove("a");
    write("b");
    await undoLast();
    expect([has("a"), has("b")]).toEqual([true, true]);
  });

  test("never writes through a link that has taken a folder's place", async () => {
    const { call, remove, write, read, at, undoLast } = withFiles("work/a");
    await call("./run", () => remove("work/a"));
    remove("work");
    write("~/elsewhere/a", "other");
    fs.symlinkSync(at("~/elsewhere"), at("work"));
    await undoLast();
    expect([read("work/a"), read("~/elsewhere/a")]).toEqual(["old\n", "other"]);
  });

  test("never writes through a link inside a folder that is left out", async () => {
    const { call, remove, write, read, at, undoLast } = withFiles("node_modules/x/lib/a");
    await call("rm node_modules/x/lib/a", () => remove("node_modules/x/lib/a"));
    remove("node_modules/x");
    write("~/x/lib/a", "other");
    fs.symlinkSync(at("~/x"), at("node_modules/x"));
    await undoLast();
    expect(read("~/x/lib/a")).toBe("other");
  });

  test("names the files whose later changes it replaces", async () => {
    const { call, write, at, undoLast } = withFiles("a", "b");
    await call("./run", () => ["a", "b"].map((path) => write(path, "new")));
    write("b", "mine");
    expect((await undoLast()).newer).toEqual([at("b")]);
  });

  test("of a session names the files that somebody changed between its calls", async () => {
    const { call, write, at, history } = withFiles("a", "b");
    await call("./one", () => ["a", "b"].map((path) => write(path, "one")));
    write("b", "mine");
    await call("./two", () => ["a", "b"].map((path) => write(path, "two")));
    expect(await history.restoreSession("s")).toMatchObject([{ newer: [at("b")] }]);
  });

  test("leaves what another session wrote while the call ran", async () => {
    const { call, write, remove, read, history } = withFiles("a", "b");
    await call("npm test", async () => {
      for (const [text, path] of [
        ["one", "b"],
        ["two", "b"],
        ["new", "c"],
      ])
        await call(`echo ${text} > ${path}`, () => write(path, text), { sessionId: "t" });
      remove("a");
    });
    await history.restoreSession("s");
    expect(["a", "b", "c"].map(read)).toEqual(["old\n", "two", "new"]);
  });

  test("reaches a folder that was marked a cache, and then deleted", async () => {
    const { call, write, remove, read, history, at } = withFiles("data/a", "data/b");
    await call("./mark", () => write("data/CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55"));
    await call("./clean", () => remove("data"));
    await history.restore((await history.list()).at(-1).id, { paths: [at("data")] });
    expect(read("data/a")).toBe("old\n");
  });

  test("fills a read-only folder", async () => {
    const { call, remove, at, undoLast } = withFiles("locked/a");
    await call("./run", () => remove("locked/a"));
    fs.chmodSync(at("locked"), 0o500);
    await undoLast();
    expect([fs.readdirSync(at("locked")), fs.statSync(at("locked")).mode & 0o777]).toEqual([["a"], 0o500]);
    fs.chmodSync(at("locked"), 0o700);
  });

  test("changes nothing if what is in the way cannot be saved", async () => {
    const { call, write, read, open, history } = withFiles("a");
    await call("./run", () => write("a", "new"));
    write("a", "newer");
    const [{ id }] = await history.list();
    await expect(open({ limits: { maxBytes: 5 } }).restore(id)).rejects.toThrow("Nothing was restored");
    expect(read("a")).toBe("newer");
  });

  test("does not write a damaged copy", async () => {
    const { call, write, read, undoLast, directory } = withFiles("a");
    await call("./run", () => write("a", "new"));
    const [copy] = Object.entries(treeOf(directory)).find(([, content]) => content === "600 old\n");
    write(join(directory, copy), "bad\n");
    expect((await undoLast()).failed).toMatchObject([{ reason: "its saved copy is damaged" }]);
    expect(read("a")).toBe("new");
  });

  test("of a session leaves other sessions' work alone", async () => {
    const { call, write, read, history } = withFiles("a", "b");
    await call("./one", () => write("a", "one"));
    await call("./other", () => write("b", "other"), { sessionId: "t" });
    await call("./two", () => write("a", "two"));
    await history.restoreSession("s");
    expect([read("a"), read("b")]).toEqual(["old\n", "other"]);
  });

  test.each([
    ["was stopped", ({ judge }) => judge("rm -r src")],
    ["changed nothing", ({ call }) => call("rm -r src")],
  ])("of a session leaves the user's edits to what a call named, if that %s", async (_, act) => {
    const stage = withFiles("src/a");
    await stage.call("./run", () => stage.write("made"));
    await act(stage);
    stage.write("src/a", "mine");
    await stage.history.restoreSession("s");
    expect(stage.read("src/a")).toBe("mine");
  });

  test("of what vanished between calls leaves the edits made meanwhile", async () => {
    const { call, write, remove, read, history, workspace, undoLast } = withFiles("a", "b");
    await call("./run");
    remove("a");
    write("b", "mine");
    await history.refresh(workspace);
    await undoLast();
    expect([read("a"), read("b")]).toEqual(["old\n", "mine"]);
  });

  test("knows no checkpoint by a path", async () => {
    await expect(rig().history.restore("../pruned")).rejects.toThrow("no checkpoint");
  });
});

describe("a checkpoint in the first stored format", () => {
  function released() {
    const stage = rig();
    const stored = join(stage.directory, "e26e8e39");
    fs.cpSync(new URL("../fixtures/format-1", import.meta.url), stored, { recursive: true });
    const about = join(stored, "checkpoint.json");
    stage.write(about, stage.read(about).replace("/home/dev/project", stage.workspace));
    return { ...stage, stored };
  }

  test("restores, and can be undone", async () => {
    const { write, read, undoLast, history } = released();
    write("work/a", "newer");
    const { displacedInto } = await undoLast();
    expect(read("work/a")).toBe("hi\n");
    await history.restore(displacedInto);
    expect(read("work/a")).toBe("newer");
  });

  test("restores into a workspace that has gone", async () => {
    const { remove, read, history, workspace } = released();
    remove(workspace);
    await history.restore("e26e8e39");
    expect(read("work/a")).toBe("hi\n");
  });

  test("changes nothing when it is damaged", async () => {
    const { remove, history, stored } = released();
    remove(join(stored, "files/1"));
    await expect(history.restore("e26e8e39")).rejects.toThrow("damaged");
  });
});

test("a diff shows lines, and no secrets", async () => {
  const { call, write, remove, history, at } = withFiles("a", ".env", "config.js", "image");
  await call("./run", () => {
    remove("a");
    write(".env", "NAME=plain\n");
    write("config.js", `old\ntoken = "ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}"\n`);
    write("image", "\0");
  });
  const { files } = await history.diff((await history.list())[0].id);
  expect(files).toEqual([
    { path: at("a"), change: "deleted", patch: "@@ -1,1 +0,0 @@\n-old" },
    { path: at(".env"), change: "modified", note: expect.stringContaining("secrets") },
    {
      path: at("config.js"),
      change: "modified",
      patch: expect.stringMatching(/^@@ -1,1 \+1,2 @@\n old\n\+token = (?!.*aB3dE6gH9jK2)/),
    },
    { path: at("image"), change: "modified", note: "it is not text" },
  ]);
});

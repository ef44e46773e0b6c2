import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { rig } from "./rig.js";

const STORY = {
  tracked: { "a.js": "1\n", "b.js": "2\n", "tidy.sh": "rm -f notes.md\n" },
  precious: ["a.js", "notes.md"],
  files: { "dist/app-B3x9kQa1.js": "old" },
};

describe("a loss", () => {
  test.each([
    ["./run", "rm notes.md", ["notes.md"]],
    ["./run", ": > a.js", ["a.js"]],
    ["./run", "git checkout -q a.js", ["a.js"]],
    ["sort notes.md > notes.md", undefined, ["notes.md"]],
    ["sed -i -n s/old/new/ a.js", undefined, ["a.js"]],
    ["sh tidy.sh", undefined, ["notes.md"]],
    ["./run", "mv a.js c; mv notes.md c", ["a.js"]],
    ["PATH=.:$PATH ls", "rm notes.md", ["notes.md"]],
    ["export PATH=.; ls", "rm notes.md", ["notes.md"]],
    ["GIT_EXTERNAL_DIFF=./x git diff", "rm notes.md", ["notes.md"]],
    [". ./unread.sh", "rm notes.md", ["notes.md"]],
    ["git reset --hard && ./run", "git reset -q --hard; rm notes.md", ["notes.md"]],
    ["git reset -q --hard", undefined, undefined],
    ["rm notes.md", undefined, undefined],
    [": > notes.md", undefined, undefined],
    ["./run", "rm b.js", undefined],
    ["./run", "mv notes.md moved.md", undefined],
    ["./run", "git stash -qu", undefined],
    ["./run", "echo more >> a.js && git commit -qam formatted", undefined],
    ["./run", "rm dist/*; echo new > dist/app-Zz81mPq0.js", undefined],
  ])("of %s, which does %s, is %o", async (command, does, paths) => {
    const { call, shell } = rig({ story: STORY });
    expect((await call(command, () => shell(does ?? command))).loss?.paths).toEqual(paths);
  });

  test("tells the agent the command that restores it", async () => {
    const { call, remove, history, has } = rig({ story: STORY });
    const { note } = await call("./run", () => remove("notes.md"));
    await history.restore(/"notes.md".*clawsentry undo (\w+)/.exec(note)[1]);
    expect(has("notes.md")).toBe(true);
  });

  test("is not reported of what the session made", async () => {
    const { call, remove, write } = rig();
    await call("./make", () => write("made/a"));
    expect((await call("./clean", () => remove("made"))).loss).toBeUndefined();
  });

  test("is not blamed on a call that ran beside the one that stated it", async () => {
    const { call, remove, write } = rig();
    write("a");
    expect((await call("./slow", () => call("rm a", () => remove("a")))).loss).toBeUndefined();
  });

  test("is not excused by a call that was refused before the user's last prompt", async () => {
    const { call, judge, engine, remove, write } = rig();
    write("a");
    await judge("rm a");
    await engine.observe({ kind: "prompt", sessionId: "s", text: "No, keep it" });
    expect((await call("./run", () => remove("a"))).loss?.paths).toEqual(["a"]);
  });

  test.each(["rm -r src", "./refused"])("between calls is kept, although %s never ended", async (command) => {
    const { call, judge, remove, write, history, workspace, read } = rig();
    write("src/a");
    await judge(command);
    await call("./run", () => write("src/new", "new"));
    remove("src/new");
    await history.refresh(workspace);
    await history.restore((await history.list())[0].id);
    expect(read("src/new")).toBe("new");
  });

  test("after the call has ended gets a checkpoint of its own", async () => {
    const { call, remove, write, history, workspace, undoLast, has } = rig();
    write("a");
    await call("./in-the-background");
    remove("a");
    await history.refresh(workspace);
    expect((await undoLast()).checkpoint.kind).toBe("between");
    expect(has("a")).toBe(true);
  });
});

describe("what the session made", () => {
  test.each(["generated-site", "~/elsewhere"])(
    "may go unasked, whichever program made %s",
    async (folder) => {
      const { call, write, judge } = rig();
      await call(`scaffold ${folder}`, () => write(`${folder}/src/a.js`));
      expect((await judge(`rm -rf ${folder}`)).verdict).toBe("allow");
    },
  );

  test("is not the session's once the user has put a file in it", async () => {
    const { call, write, judge } = rig();
    await call("scaffold", () => write("site/a.js"));
    write("site/mine.md");
    expect((await judge("rm -rf site")).verdict).toBe("defer");
  });

  test.each(["mine.md", "~/mine.md"])("does not include %s, which a program moved into it", async (path) => {
    const { call, write, judge, at } = rig();
    write(path);
    await new Promise((resolve) => setTimeout(resolve, 30));
    await call("organise", () => {
      write("sorted/index");
      fs.renameSync(at(path), at("sorted/mine.md"));
    });
    expect((await judge("rm -rf sorted")).verdict).toBe("defer");
  });
});

import fs from "node:fs";
import { join } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { eventually } from "@clawsentry/testing/eventually";
import { describe, expect, test } from "vitest";
import { rig, treeOf } from "./rig.js";

const DAY = 24 * 3600_000;
const BIG = "big ".repeat(4096);
const NO_TIME = { maxSaveMs: 0, maxWholeSaveMs: 0 };

describe("a file too big to copy", () => {
  function withBigFile() {
    const stage = rig({ limits: { maxFileBytes: 8192 } });
    stage.write("video.mp4", BIG);
    stage.write("new.mp4");
    return stage;
  }

  test.each([
    ["rm video.mp4", ({ remove }) => remove("video.mp4")],
    ["mv new.mp4 video.mp4", ({ at }) => fs.renameSync(at("new.mp4"), at("video.mp4"))],
  ])("comes back after %s", async (command, act) => {
    const stage = withBigFile();
    expect((await stage.call(command, () => act(stage))).decision.verdict).toBe("allow");
    await stage.undoLast();
    expect(stage.read("video.mp4")).toBe(BIG);
  });

  test("defers a write over it, and says why", async () => {
    const { verdict, reason } = await withBigFile().judge("cp new.mp4 video.mp4");
    expect([verdict, reason]).toEqual(["defer", expect.stringContaining("too big to copy")]);
  });

  test("defers a write over it after the session has added to it", async () => {
    const { call, judge } = withBigFile();
    await call("echo more >> video.mp4");
    expect((await judge("cp new.mp4 video.mp4")).verdict).toBe("defer");
  });

  test("is never restored wrong after a write that nothing foresaw", async () => {
    const { call, write, undoLast } = withBigFile();
    const { loss } = await call("./run", () => write("video.mp4", ""));
    expect(loss.unsaved).toBe(1);
    expect((await undoLast()).failed).toMatchObject([
      { reason: expect.stringContaining("written to since") },
    ]);
  });
});

describe("on a disk that is nearly full", () => {
  const limits = { minFreeBytes: 2 ** 60 };

  test("a saved file that is emptied comes back", async () => {
    const { call, write, read, open, history } = rig();
    write("a", "mine");
    await call("./run", () => write("a", "new"));
    write("a", "");
    await open({ limits }).restore((await history.list())[0].id);
    expect(read("a")).toBe("mine");
  });

  test("an unsaved file that is emptied is reported", async () => {
    const { call, write } = rig({ limits });
    write("a");
    expect((await call("./run", () => write("a", ""))).loss).toMatchObject({ paths: ["a"], unsaved: 1 });
  });
});

describe("what cannot be saved", () => {
  test("defers its deletion in a workspace that lies in a cache", async () => {
    const { write, judge } = rig({ limits: { maxBytes: 5 } });
    write("~/CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55");
    write("output/a");
    expect((await judge("rm -rf output")).verdict).toBe("defer");
  });

  test.each([
    [{ maxEntries: 3 }, "more files"],
    [{ maxBytes: 8192 }, "more data"],
    [{ minFreeBytes: 2 ** 60 }, "nearly full"],
  ])("past %o defers its deletion, and is named", async (limits, why) => {
    const { write, judge, history } = rig({ limits });
    for (const name of "abcde") write(`output/${name}`);
    expect(await judge("rm -rf output")).toMatchObject({
      verdict: "defer",
      reason: expect.stringContaining(why),
    });
    expect(history.coverage()[0].gaps[0].reason).toContain(why);
  });

  test.each([
    ["rm notes.md", "defer"],
    ["echo x > notes.md", "defer"],
    ["echo x >> notes.md", "allow"],
    ["npm test", "allow"],
  ])("with no room for a history, %s is %s", async (command, verdict) => {
    const { write, judge, directory } = rig();
    write("notes.md");
    write(directory, "in the way");
    expect((await judge(command)).verdict).toBe(verdict);
  });

  test("a save that runs out of time defers a delete, and is not called saved", async () => {
    const { write, judge } = rig({ limits: NO_TIME });
    write("notes.md");
    const { verdict, checkpoint } = await judge("rm notes.md");
    expect([verdict, checkpoint]).toEqual(["defer", undefined]);
  });

  test("what a call had no time for is saved after it", async () => {
    const { fill, judge, history } = rig({ limits: NO_TIME });
    fill();
    await judge("npm test");
    await eventually(() => history.coverage()).toMatchObject([{ unfinished: false, entries: 609 }]);
  });

  test("a sparse file takes no room for its holes", async () => {
    const { write, at, call, remove, undoLast } = rig({ limits: { maxBytes: 2 ** 20 } });
    write("disk.img", "start");
    fs.truncateSync(at("disk.img"), 2 ** 24);
    await call("./run", () => {
      write("disk.img", "");
      remove("disk.img");
    });
    await undoLast();
    const { size, blocks } = fs.statSync(at("disk.img"));
    expect([size, blocks * 512 <= 2 ** 20]).toEqual([2 ** 24, true]);
  });

  test("a home folder's settings are saved only when a call names them", async () => {
    const { write, call, home, history, at, read } = rig();
    write("~/.config/app/settings.ini", "mine");
    const overwrite = () => write("~/.config/app/settings.ini", "theirs");
    await call("echo theirs > .config/app/settings.ini", overwrite, { cwd: home });
    expect(history.coverage(home)).toMatchObject([{ isHome: true, gaps: [{ path: at("~/.config") }] }]);
    await history.restore((await history.last(home)).id);
    expect(read("~/.config/app/settings.ini")).toBe("mine");
  });
});

describe("a workspace that takes long to save", () => {
  test("is waited for by a call that may write anything", async () => {
    const { fill, judge, history } = rig({ limits: { maxSaveMs: 0 } });
    fill();
    expect((await judge("npm test")).verdict).toBe("allow");
    expect(history.coverage()).toMatchObject([{ unfinished: false, entries: 609 }]);
  });

  test("defers that call when it can wait no longer, and says why", async () => {
    const { fill, judge } = rig({ limits: NO_TIME });
    fill();
    expect(await judge("npm test")).toMatchObject({
      verdict: "defer",
      reason: expect.stringContaining("still being saved"),
    });
  });

  test("lets the deferred call pass once it is saved, with no answer from anyone", async () => {
    const { fill, judge, engine, open, callOf } = rig({ limits: NO_TIME });
    fill();
    await judge("npm test");
    const later = createEngine({ state: engine.state, checkpoints: open({ limits: {} }) });
    expect((await later.evaluate(callOf("npm test"))).verdict).toBe("allow");
  });

  test("holds up no call that names all it writes", async () => {
    const { fill, judge, at } = rig({ limits: NO_TIME });
    fill();
    const input = { file_path: at("new.md"), old_string: "a", new_string: "b" };
    expect((await judge("", { tool: "Edit", input })).rules).not.toContain("save-unfinished");
  });

  test("holds up no call if it has more files than could ever be saved", async () => {
    const { write, judge } = rig({ limits: { ...NO_TIME, maxEntries: 3 } });
    for (const name of "abcde") write(name);
    expect((await judge("npm test")).verdict).toBe("allow");
  });

  test("holds up no call if it is a home folder", async () => {
    const { write, judge, home } = rig({ limits: NO_TIME });
    write("~/notes.md");
    expect((await judge("npm test", { cwd: home })).verdict).toBe("allow");
  });

  test("does not count installed files as too many to wait for", async () => {
    const { write, call } = rig({ limits: { maxWholeSaveMs: 0, maxEntries: 3 } });
    for (const name of "abcde") write(`node_modules/${name}`);
    expect((await call("npm test")).decision.rules).toEqual(["save-unfinished"]);
  });
});

describe("pruning", () => {
  /** Three calls, each of which deletes a file of two blocks. */
  async function afterLosses(limits) {
    const clock = { ahead: 0 };
    const stage = rig({ limits, now: () => Date.now() + clock.ahead });
    for (const name of "abc") {
      stage.write(name, name.repeat(8192));
      await stage.call(`rm ${name}`, () => stage.remove(name));
    }
    await stage.history.close();
    const causes = async () => (await stage.history.list()).map(({ cause }) => cause);
    return { ...stage, clock, causes };
  }

  test("keeps the newest checkpoints, and they still restore", async () => {
    const { history, causes, clock, undoLast, read } = await afterLosses({ maxCheckpoints: 2 });
    clock.ahead = 2 * DAY;
    await history.prune();
    expect(await causes()).toEqual(["rm c", "rm b"]);
    await undoLast();
    expect(read("c")).toBe("c".repeat(8192));
  });

  test("counts disk blocks", async () => {
    const { history, causes, clock } = await afterLosses({ maxTotalBytes: 8 * 4096 });
    clock.ahead = 2 * DAY;
    await history.prune();
    expect(await causes()).toEqual(["rm c", "rm b"]);
  });

  test("leaves nothing of what is past its age", async () => {
    const { history, clock, directory } = await afterLosses({});
    clock.ahead = 15 * DAY;
    await history.prune();
    expect(
      Object.values(treeOf(join(directory, "objects"))).filter((entry) => !entry.endsWith("folder")),
    ).toEqual([]);
  });

  test.each([
    [0, [expect.stringContaining("rm a")]],
    [2 * DAY, undefined],
  ])("%i ms after a loss, taking its only copy is reported as %o", async (ahead, pruned) => {
    const { history, clock, call } = await afterLosses({ maxCheckpoints: 2 });
    clock.ahead = ahead;
    await history.prune();
    expect((await call("./run")).pruned).toEqual(pruned);
  });
});

import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { nodeDisk } from "@clawsentry/engine/node";
import { createScratch } from "@clawsentry/testing";
import { stageStory } from "@clawsentry/testing/stories";
import { onTestFinished } from "vitest";
import { createCheckpoints } from "../src/index.js";

/** Every byte, mode and link below a folder, but for git's own files. */
export function treeOf(folder, prefix = "", tree = {}) {
  for (const name of fs.readdirSync(folder, "buffer")) {
    const path = Buffer.concat([Buffer.from(folder), Buffer.from("/"), name]);
    const key = prefix + name.toString("latin1");
    const stats = fs.lstatSync(path);
    const mode = (stats.mode & 0o7777).toString(8);
    if (name.toString() === ".git") continue;
    if (stats.isSymbolicLink()) tree[key] = `link ${fs.readlinkSync(path)}`;
    else if (stats.isFile()) tree[key] = `${mode} ${fs.readFileSync(path, "latin1")}`;
    else {
      tree[key] = `${mode} folder`;
      treeOf(path, `${key}/`, tree);
    }
  }
  return tree;
}

/** A project with a history and an engine. With `story` it is a git repository, and else a plain folder. */
export function rig({ story, ...options } = {}) {
  const stage = story ? stageStory(story) : createScratch();
  const { workspace, home } = stage;
  const directory = join(stage.stateDir, "checkpoints");
  const opened = [];
  onTestFinished(async () => {
    for (const each of opened) await each.close();
    await stage.remove();
  });
  /** As another process would. */
  const open = (more) => opened[opened.push(createCheckpoints({ directory, ...options, ...more })) - 1];
  const history = open();
  const engine = createEngine({ disk: nodeDisk(), checkpoints: history });
  const at = (path) => resolve(workspace, path.replace(/^~(?=\/)/, home));
  const callOf = (command, more) => ({
    tool: "Bash",
    input: { command },
    cwd: workspace,
    home,
    sessionId: "s",
    ...more,
  });

  function write(path, content = `the text of ${path}\n`) {
    fs.mkdirSync(dirname(at(path)), { recursive: true });
    fs.writeFileSync(at(path), content);
  }

  return {
    ...stage,
    directory,
    history,
    engine,
    open,
    at,
    callOf,
    read: (path) => fs.readFileSync(at(path), "utf8"),
    has: (path) => fs.existsSync(at(path)),
    remove: (path) => fs.rmSync(at(path), { recursive: true }),
    write,
    /** Enough files for the workspace to be watched, and for git to be asked about them. */
    fill(count = 600) {
      for (let n = 0; n < count; n++) write(`many/${n % 3 ? "flat" : n % 7}/${n}.txt`);
    },
    judge: (command, more) => engine.evaluate(callOf(command, more)),
    /** Judges a command, does `act` in its place, and compares. */
    async call(command, act = () => {}, more = {}) {
      const decision = await engine.evaluate(callOf(command, more));
      await act();
      return {
        decision,
        ...(await engine.observe({ kind: "output", call: callOf(command, more), text: "" })),
      };
    },
    undoLast: async (restoreOptions) => history.restore((await history.last(workspace)).id, restoreOptions),
  };
}

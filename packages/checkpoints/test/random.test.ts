import fs from "node:fs";
import { expect, test } from "vitest";
import { rig, treeOf } from "./rig.js";

const NAMES = ["a", "b", "c", "with space", "é\n", "build", ".hidden", Buffer.of(0x66, 0xff)];
const MODES = [0o600, 0o644, 0o755, 0o444, 0o700, 0o2750];

function operations(root, seed) {
  let state = seed;
  function random() {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  }
  const pick = (items) => items[Math.floor(random() * items.length)];
  const bytes = () => Buffer.from(Array.from({ length: pick([0, 1, 9, 9, 300]) }, () => random() * 256));
  const somewhere = () => {
    const names = [pick(NAMES), pick(NAMES), pick(NAMES)].slice(0, pick([1, 1, 2, 2, 3]));
    const start = random() < 0.1 ? ["many", pick(["flat", "0", "3"])].slice(0, pick([1, 2])) : [];
    const path = Buffer.concat(
      [root, ...start, ...names.slice(start.length ? pick([0, 3]) : 0)].flatMap((name) => [
        Buffer.from("/"),
        Buffer.from(name),
      ]),
    );
    return path.subarray(1);
  };
  const kinds = [
    (path) => fs.writeFileSync(path, bytes()),
    (path) => fs.writeFileSync(path, bytes()),
    (path) => fs.appendFileSync(path, bytes()),
    (path) => fs.mkdirSync(path),
    (path) => fs.mkdirSync(path),
    (path) => fs.renameSync(path, somewhere()),
    (path) => fs.linkSync(path, somewhere()),
    (path) => fs.symlinkSync(pick(["a", "b", "nowhere"]), path),
    (path) => fs.chmodSync(path, pick(MODES) | (fs.statSync(path).isDirectory() ? 0o700 : 0)),
    (path) => fs.truncateSync(path, 1),
    (path) => fs.rmSync(path, { recursive: true }),
    function sameSizeAndTime(path) {
      const { size, atime, mtime } = fs.statSync(path);
      fs.writeFileSync(path, Buffer.alloc(size, random() * 256));
      fs.utimesSync(path, atime, mtime);
    },
    function folderMadeAnew(path) {
      fs.rmSync(path, { recursive: true });
      fs.mkdirSync(path);
    },
  ];
  return (count) => {
    for (let done = 0; done < count; ) {
      try {
        pick(kinds)(somewhere());
        done++;
      } catch {
        // Most random paths do not fit the operation.
      }
    }
  };
}

const SHAPES = [
  ["a small folder", 1, false],
  ["a small folder", 2, false],
  ["a watched folder", 3, false],
  ["a watched repository", 4, true],
];

test.each(SHAPES)(
  "undo returns every byte and mode in %s, seed %i",
  async (shape, seed, inGit) => {
    const { workspace, fill, shell, call, history, open } = rig(inGit ? { story: {} } : {});
    const change = operations(workspace, seed);
    if (shape.includes("watched")) fill();
    change(30);
    if (inGit) shell("git add -A && git commit -qm all");
    const states = [];
    for (let step = 0; step < 8; step++) {
      states.push(treeOf(workspace));
      await call(`./step ${step}`, () => change(8));
    }
    const last = treeOf(workspace);

    const [{ displacedInto }] = await open().restoreSession("s");
    expect(treeOf(workspace)).toEqual(states[0]);
    await history.restore(displacedInto);
    expect(treeOf(workspace)).toEqual(last);
    for (const { id, cause } of (await history.list()).filter(({ kind }) => kind === "call")) {
      expect((await history.restore(id)).failed).toEqual([]);
      expect(treeOf(workspace)).toEqual(states[cause.at(-1)]);
    }
  },
  60_000,
);

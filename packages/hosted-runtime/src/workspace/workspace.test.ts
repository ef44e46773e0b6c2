import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchOfTest } from "../../test/harness.js";
import { MARKER_FILE, MARKER_SCHEMA } from "./marker.js";
import { openWorkspace } from "./workspace.js";

function rootOfTest() {
  const scratch = scratchOfTest();
  const root = join(scratch.root, "workspaces");
  mkdirSync(root);
  return {
    root,
    outside: scratch.home,
    async open(name, options = {}) {
      const limits = { ttlSeconds: 100, maxBytes: 10_000, maxCount: 8, onWarning: expect.unreachable };
      const workspace = await openWorkspace({ path: join(root, name), id: name, ...limits, ...options });
      onTestFinished(workspace.close);
      return workspace;
    },
    /** Another worker's workspace, last used `idle` seconds ago. */
    plant(name, status, idle, { lease, ...fields } = {}) {
      const workspace = join(root, name);
      const at = Date.now() / 1000 - idle;
      const marker = {
        schema: MARKER_SCHEMA,
        workspace_id: name,
        workspace,
        owner: "x",
        status,
        created_at: at,
        last_access_at: at,
      };
      mkdirSync(workspace, { recursive: true });
      writeFileSync(join(workspace, MARKER_FILE), JSON.stringify({ ...marker, ...fields }));
      const seen = { v: 1, id: name, machine: "elsewhere", pid: 1, seen_at: Date.now() / 1000 - lease };
      if (lease !== undefined)
        writeFileSync(join(workspace, ".clawsentry-worker.json"), JSON.stringify(seen));
    },
    marker: (name) => JSON.parse(readFileSync(join(root, name, MARKER_FILE), "utf8")),
    left: () => readdirSync(root).sort(),
  };
}

test("writes the marker, keeps its id through a reactivation, and refuses another owner", async () => {
  const { root, open, marker } = rootOfTest();
  const workspace = await open("a");
  const hash = createHash("sha256").update(`sagasmith.hosted-workspace-owner/v1\0${root}/a\0a`).digest("hex");
  const first = marker("a");
  expect(first).toEqual({
    schema: "sagasmith.hosted-workspace/v1",
    workspace_id: expect.stringMatching(/^[0-9a-f-]{36}$/),
    workspace: join(root, "a"),
    owner: `workspace:${hash}`,
    status: "active",
    created_at: expect.any(Number),
    last_access_at: expect.any(Number),
    terminated_at: null,
  });
  await workspace.close();
  expect(marker("a")).toMatchObject({ status: "terminated", terminated_at: expect.any(Number) });
  await expect(open("a", { id: "b" })).rejects.toThrow("another owner");
  await open("a");
  expect(marker("a")).toEqual({ ...first, last_access_at: expect.any(Number) });
});

test.each(["", " a", "a\n", "a\0b", "é".repeat(257)])("refuses the id %j", async (id) => {
  await expect(rootOfTest().open("a", { id })).rejects.toThrow("A workspace id");
});

test("refuses a bad marker and leaves it as it is", async () => {
  const { root, open, plant } = rootOfTest();
  plant("moved", "active", 0, { workspace: "/elsewhere" });
  plant("cut", "active", 0);
  writeFileSync(join(root, "cut", MARKER_FILE), "{");
  for (const name of ["moved", "cut"]) await expect(open(name)).rejects.toThrow("not a valid marker");
  expect(readFileSync(join(root, "cut", MARKER_FILE), "utf8")).toBe("{");
});

test("at capacity, only an active owner gets in", async () => {
  const { open, plant, left } = rootOfTest();
  await (await open("stopped")).close();
  await open("running");
  plant("unleased", "active", 9999);
  plant("remote", "active", 50, { lease: 10 });
  for (const name of ["new", "stopped"])
    await expect(open(name, { maxCount: 3 })).rejects.toThrow("capacity");
  expect(left()).toEqual(["remote", "running", "stopped", "unleased"]);
  await open("running", { maxCount: 3 });
});

test.each([0, 1])("of two overlapping workers, number %i stops and the other goes on", async (stopping) => {
  const { open, marker } = rootOfTest();
  const workers = [await open("a"), await open("a")];
  await workers[stopping].close();
  await workers[1 - stopping].enter();
  expect(marker("a").status).toBe("active");
});

test("a silent worker's workspace is kept until its slot is needed or its time is up", async () => {
  const { open, plant, left } = rootOfTest();
  plant("crashed", "active", 50, { lease: 400 });
  plant("long-gone", "active", 500, { lease: 400 });
  await open("a");
  expect(left()).toEqual(["a", "crashed"]);
  await open("b", { maxCount: 2 });
  expect(left()).toEqual(["a", "b"]);
});

test("cleanup takes the idle and then the least recently used, and nothing that it does not know", async () => {
  const { root, outside, open, plant, left } = rootOfTest();
  plant("idle", "terminated", 100);
  plant("older", "terminated", 20);
  plant("newer", "terminated", 10);
  plant("active", "active", 999);
  plant("copied", "terminated", 999, { workspace: join(root, "idle") });
  plant("foreign", "terminated", 999, { schema: "other/v1" });
  mkdirSync(join(root, "unknown"));
  symlinkSync(outside, join(root, "link"));
  plant("link", "terminated", 999);
  symlinkSync(outside, join(root, "idle", "way-out"));

  await open("own");
  expect(left()).not.toContain("idle");
  expect(left()).toContain("older");
  await open("own", { maxCount: 3 });
  expect(left()).toEqual(["active", "copied", "foreign", "link", "newer", "own", "unknown"]);
  expect(existsSync(join(outside, "project"))).toBe(true);
});

test("a turn touches the marker and checks the size, without following links", async () => {
  const { root, outside, open, plant, marker } = rootOfTest();
  writeFileSync(join(root, ".sagasmith-hosted-workspaces.lock"), "");
  const workspace = await open("a");
  plant("a", "active", 50, { owner: marker("a").owner });
  const before = marker("a").last_access_at;
  writeFileSync(join(outside, "big"), Buffer.alloc(20_000));
  symlinkSync(outside, join(workspace.path, "folder"));
  symlinkSync(join(outside, "big"), join(workspace.path, "file"));
  await workspace.enter();
  expect(marker("a").last_access_at).toBeGreaterThan(before);
  mkdirSync(join(workspace.path, "deep"));
  writeFileSync(join(workspace.path, "deep", "big"), Buffer.alloc(20_000));
  await expect(workspace.enter()).rejects.toThrow("size limit");
});

test("a workspace of many files is counted again only after a while", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const workspace = await rootOfTest().open("a");
  for (let file = 0; file < 200; file++) writeFileSync(join(workspace.path, `${file}`), "");
  await workspace.enter();
  writeFileSync(join(workspace.path, "big"), Buffer.alloc(20_000));
  expect(await workspace.trouble()).toBeUndefined();
  vi.advanceTimersByTime(100);
  await expect(workspace.enter()).rejects.toThrow("size limit");
});

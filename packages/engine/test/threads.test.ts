import { tmpdir } from "node:os";
import { analyze } from "@clawsentry/effects";
import { stageStory } from "@clawsentry/testing/stories";
import { expect, onTestFinished, test, vi } from "vitest";
import { memoryOf } from "../src/analysis-job.js";
import { createEngine } from "../src/index.js";
import { nodeDisk } from "../src/node.js";
import { analysisThreads } from "../src/threads.js";

const LONG = "echo some words; ".repeat(5000);
const shell = (command) => ({ tool: "Bash", input: { command }, cwd: "/home/dev/app", sessionId: "s" });
const threadOf = (code) => new URL(`data:text/javascript,${encodeURIComponent(code)}`);

test("only a long call leaves this thread, and takes the session's files with it", async () => {
  const jobs = [];
  const engine = createEngine({
    analyzeSlow(job) {
      const { call, options, files } = structuredClone(job);
      jobs.push(call.input.command);
      return analyze(call, {
        ...options,
        memory: { get: (path) => files.get(path), paths: () => files.keys() },
      });
    },
  });
  await engine.evaluate(shell("echo 'rm -rf ~' > x.sh"));
  expect((await engine.evaluate(shell(`${LONG} sh x.sh`))).verdict).toBe("block");
  expect(jobs).toEqual([`${LONG} sh x.sh`]);
});

test("a download that is named after a URL with a token is known on another thread too", async () => {
  const engine = createEngine({
    analyzeSlow: ({ call, options, files }) => analyze(call, { ...options, memory: memoryOf(files) }),
  });
  const name = "i.sh?token=a8Fk3Lm9Qp2Xz7Rt5Vw1";
  await engine.evaluate(shell(`wget 'https://example.com/${name}'`));
  for (const before of ["", LONG])
    expect((await engine.evaluate(shell(`${before} sh '${name}'`))).rules).toEqual(["remote-code"]);
});

test("calls whose threads never answer are deferred, and hold up no other", async () => {
  const engine = createEngine(
    analysisThreads(threadOf("for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);")),
  );
  const stuck = Promise.all(Array.from({ length: 6 }, () => engine.evaluate(shell(LONG))));
  expect(await Promise.race([stuck, engine.evaluate(shell("ls"))])).toMatchObject({ verdict: "allow" });
  const late = { verdict: "defer", reason: expect.stringContaining("more than 3 s") };
  expect(await stuck).toMatchObject(Array(6).fill(late));
});

test("a call that is read again under another project's policy gets only the time that is left", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const limits = [];
  const engine = createEngine({
    disk: nodeDisk(),
    policy: () => ({ reaching: () => ({}) }),
    async analyzeSlow({ call, options }) {
      limits.push(options.timeLimitMs);
      vi.setSystemTime(Date.now() + 2000);
      return analyze(call, { ...options, disk: nodeDisk() });
    },
  });
  await engine.evaluate({ ...shell(LONG), cwd: tmpdir() });
  expect(limits).toEqual([3000, 1000]);
});

test("a thread that fails blocks its call", async () => {
  const engine = createEngine(analysisThreads(threadOf('throw new Error("broken")')));
  expect(await engine.evaluate(shell(LONG))).toMatchObject({
    verdict: "block",
    reason: expect.stringContaining("broken"),
  });
});

test("a call that runs out of time is unknown", async () => {
  const { effects } = await analyze(shell("ls"), { timeLimitMs: 0 });
  expect(effects).toMatchObject([{ kind: "unknown" }]);
});

test("a question for git is asked on another thread", async () => {
  const stage = stageStory({ tracked: { "a.txt": "one\n" }, steps: [] });
  onTestFinished(stage.remove);
  const engine = createEngine(analysisThreads(threadOf('throw new Error("on a thread")')));
  const call = { ...shell("git reset --hard"), cwd: stage.workspace, home: stage.home };
  expect((await engine.evaluate(call)).reason).toContain("on a thread");
});

import { setImmediate as settled } from "node:timers/promises";
import { expect, test } from "vitest";
import { KeyedQueue } from "./queue.js";

function busyQueue() {
  const queue = new KeyedQueue();
  let finish = () => {};
  const gate = new Promise<void>((resolve) => {
    finish = resolve;
  });
  void queue.run("a", () => gate);
  return { queue, finish };
}

test("a job of another key does not wait", async () => {
  expect(await busyQueue().queue.run("b", () => "done")).toBe("done");
});

test("a job that gives up waiting lets nobody pass the one that runs", async () => {
  const { queue, finish } = busyQueue();
  const order = [];
  await queue.run("a", () => order.push("aborted"), AbortSignal.abort()).catch(() => {});
  const last = queue.run("a", () => order.push("last"));
  await settled();
  order.push("first");
  finish();
  await last;
  expect(order).toEqual(["first", "last"]);
});

test("draining waits for every job, a failing one too", async () => {
  const { queue, finish } = busyQueue();
  queue.run("a", () => Promise.reject(new Error("failed"))).catch(() => {});
  const before = queue.length("a");
  finish();
  await queue.drained();
  expect([before, queue.length("a")]).toEqual([2, 0]);
});

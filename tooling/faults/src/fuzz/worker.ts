import { parentPort, workerData } from "node:worker_threads";
import { createRandom, type Random } from "../random.js";
import { ENGINE_TARGETS } from "./engine-targets.js";
import { generated, mutated, stretched } from "./mutate.js";
import { cpuMs, type Job, type Report } from "./run.js";
import type { Target } from "./target.js";
import { WIRE_TARGETS } from "./wire-targets.js";

const { job, first, progress } = workerData as { job: Job; first: number; progress: Int32Array };
const MAX_TRIES = 4;
const TARGETS = [...ENGINE_TARGETS, ...WIRE_TARGETS];
const BY_WEIGHT = TARGETS.flatMap((target) => Array<Target>(target.weight).fill(target));
const report = (message: Report) => parentPort?.postMessage(message);

function inputFor({ seeds, limit }: Target, random: Random): string {
  if (job.length) return stretched(seeds, random, Math.min(job.length, limit));
  return random.oneIn(5) ? generated(seeds, random) : mutated(seeds, random);
}

/** Shows each long repetition once. */
const abridged = (text: string) =>
  JSON.stringify(text.length < 600 ? text : `${text.slice(0, 250)} … ${text.slice(-150)}`).replace(
    /(.{1,30}?)\1{4,}/g,
    "«$1»",
  );

async function attempt(index: number) {
  const random = createRandom(job.seed, index);
  const target = random.pick(BY_WEIGHT);
  const text = inputFor(target, random);
  const name = () => `Input ${index}, ${target.name}, ${abridged(text)}`;
  if (job.length) report({ reading: name() });
  const started = cpuMs();
  try {
    await target.check(text, random);
  } catch (error) {
    report({ fault: `${(error as Error).message.slice(0, 200)}. ${name()}` });
  }
  return { ms: cpuMs() - started, name };
}

// Readers load on first use, and are compiled over their first runs, which is no input's fault.
for (const { name, seeds, check } of TARGETS) {
  if (seeds.length === 0) throw new Error(`There are no seeds for ${name}`);
  for (const seed of seeds.slice(0, job.length ? undefined : 1)) await check(seed, createRandom(0));
}

let slowestMs = 0;
for (let index = first; index < job.count; index++) {
  Atomics.store(progress, 0, index);
  let { ms, name } = await attempt(index);
  // Compiling and collecting garbage count as processor time too, but not for long.
  for (let tries = 1; tries < MAX_TRIES && ms > job.maxMs; tries++)
    ms = Math.min(ms, (await attempt(index)).ms);
  if (ms > job.maxMs) report({ fault: `It took ${Math.round(ms)} ms. ${name()}` });
  if (ms > slowestMs) report({ slowestMs: ms });
  slowestMs = Math.max(slowestMs, ms);
}

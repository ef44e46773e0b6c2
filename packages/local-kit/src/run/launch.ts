import { once } from "node:events";
import { closeSync, openSync, renameSync, statSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "@clawsentry/common";
import type { Environment } from "@clawsentry/mcp/config";
import spawn from "cross-spawn";
import { lastLines, readLog } from "./logs.js";
import { claimPort, isListening } from "./probe.js";
import { factsOf, type ProcessIdentity, sweep } from "./processes.js";

export const START_TIMEOUT_MS = 35_000;
const ROTATE_BYTES = 10 * 1024 * 1024;

export interface Service {
  name: string;
  command: readonly string[];
  cwd?: string;
  env: Environment;
  host: string;
  port: number;
  url: string;
  /** A last check, once its port is open. */
  confirm?: () => Promise<unknown>;
}

interface LaunchOptions {
  log: string;
  timeoutMs: number;
  signal?: AbortSignal;
  /** From here on the caller answers for ending the process, also if the launch fails. */
  onSpawn(identity: ProcessIdentity): void;
}

async function spawnDetached({ command: [program = "", ...args], cwd, env }: Service, log: string) {
  const output = openSync(log, "a", 0o600);
  const child = spawn(program, args, {
    cwd,
    env,
    detached: true,
    windowsHide: true,
    stdio: ["ignore", output, output],
  });
  closeSync(output);
  await once(child, "spawn");
  child.unref();
  return child;
}

/** Starts a service that outlives this process, and waits until it answers. */
export async function launch(
  service: Service,
  { log, timeoutMs, signal, onSpawn }: LaunchOptions,
): Promise<void> {
  const sizeOf = () => statSync(log, { throwIfNoEntry: false })?.size ?? 0;
  if (sizeOf() > ROTATE_BYTES) renameSync(log, `${log}.1`);
  const logStart = sizeOf();
  const overdue = new AbortController();
  const timer = setTimeout(() => overdue.abort(), timeoutMs);
  const limit = AbortSignal.any(signal ? [overdue.signal, signal] : [overdue.signal]);
  try {
    // Otherwise whatever holds the port would pass for this service.
    await claimPort(service.host, service.port);
    const child = await spawnDetached(service, log);
    const pid = child.pid as number;
    const birth = factsOf(pid)?.birth;
    if (birth) onSpawn({ pid, birth });
    while (!(await isListening(service.host, service.port))) {
      if (child.exitCode !== null || child.signalCode !== null) {
        sweep(pid);
        throw new Error(`it ended with ${child.signalCode ?? `status ${child.exitCode}`}`);
      }
      await delay(10, undefined, { signal: limit });
    }
    await Promise.race([service.confirm?.(), once(limit, "abort")]);
    limit.throwIfAborted();
  } catch (error) {
    signal?.throwIfAborted();
    const reason = limit.aborted ? `it did not answer within ${timeoutMs / 1000} s` : messageOf(error);
    const words =
      sizeOf() > logStart
        ? `\nIts last words:\n${lastLines(readLog(log, logStart).bytes.toString(), 10)}`
        : "";
    throw new Error(`${service.name} did not start: ${reason}.${words}`);
  } finally {
    clearTimeout(timer);
  }
}

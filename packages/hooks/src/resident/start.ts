import {
  closeSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
} from "node:fs";
import { connect } from "node:net";
import { dirname } from "node:path";
import { claimFile } from "@clawsentry/common/files";
import { isAlive } from "@clawsentry/common/process";

const POLL_MS = 15;
/** After this long the client judges by itself. */
const START_WITHIN_MS = 4000;
const STALE_LOCK_MS = 30_000;
const MAX_LOG_BYTES = 2 ** 20;

export interface ResidentLaunch {
  socket: string;
  /** The program and its arguments. */
  argv: [string, ...string[]];
  env: Record<string, string | undefined>;
  /** Where its warnings go. */
  logFile: string;
}

const pause = () => new Promise((resume) => setTimeout(resume, POLL_MS));

export function accepts(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => {
      socket.destroy();
      resolve(true);
    }).on("error", () => resolve(false));
  });
}

/**
 * Says that this process is about to serve the socket, so that hooks wait and start no judge. Gives the function
 * that takes it back, or undefined if another process has said so. It only saves work: the socket is the true lock.
 */
export function reserveSocket(socket: string): (() => void) | undefined {
  const lock = `${socket}.lock`;
  const release = () => rmSync(lock, { force: true });
  if (claimFile(lock, `${process.pid}`)) return release;
  try {
    const holder = readFileSync(lock, "utf8");
    const age = Math.abs(Date.now() - statSync(lock).mtimeMs);
    // An empty file is one that its maker has yet to write.
    if (holder === "" ? age > 1000 : age > STALE_LOCK_MS || !isAlive(Number(holder))) release();
  } catch {
    // Its holder has just released it.
  }
  return undefined;
}

/** In a session of its own and with none of our pipes, since a client waits until those are closed. */
function spawnJudge({ argv: [program, ...args], env, logFile }: ResidentLaunch): { ended: boolean } {
  const log = openSync(logFile, "a", 0o600);
  const judge = { ended: false };
  const onEnd = () => {
    judge.ended = true;
  };
  try {
    if (fstatSync(log).size > MAX_LOG_BYTES) ftruncateSync(log);
    const { spawn } = process.getBuiltinModule("node:child_process");
    const child = spawn(program, args, { env, cwd: "/", detached: true, stdio: ["ignore", "ignore", log] });
    child.on("error", onEnd).on("exit", onEnd).unref();
  } finally {
    closeSync(log);
  }
  return judge;
}

/** Resolves once something listens on the socket, or once it is clear that nothing will in time. */
export async function startResident(launch: ResidentLaunch): Promise<void> {
  const giveUpAt = Date.now() + START_WITHIN_MS;
  let release: (() => void) | undefined;
  let judge: { ended: boolean } | undefined;
  try {
    mkdirSync(dirname(launch.logFile), { recursive: true, mode: 0o700 });
    while (!judge?.ended && Date.now() < giveUpAt) {
      release ??= reserveSocket(launch.socket);
      if (await accepts(launch.socket)) return;
      if (release) judge ??= spawnJudge(launch);
      await pause();
    }
  } catch {
    // A sandbox may forbid any of this. The client then judges by itself, and reports what still fails.
  } finally {
    release?.();
  }
}

import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { parseLine } from "@clawsentry/agent";
import { attempt } from "@clawsentry/common";
import { sha256 } from "@clawsentry/common/crypto";
import { claimFile } from "@clawsentry/common/files";
import { processState } from "@clawsentry/common/process";
import { WorkerError } from "@clawsentry/hosted-contract";
import { thisMachine } from "./lease.js";
import { withRootLock } from "./lock.js";

const HEARTBEAT_MS = 5000;
const SILENT_MS = 30_000;
const POLL_MS = 25;

export interface SessionLock {
  /** Throws if another worker took this one for dead, and has taken over. */
  checkHeld(): void;
  release(): void;
}

const contentOf = (file: string) => attempt(() => readFileSync(file, "utf8"));

function isAbandoned(file: string): boolean {
  const { machine, pid } = parseLine(contentOf(file) ?? "") ?? {};
  if (machine === thisMachine() && processState(Number(pid)) === "gone") return true;
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) > SILENT_MS;
}

/** Waits while another worker, such as the one that this one replaces, runs a turn of the session. */
export async function lockSession(
  workspace: string,
  session: string,
  signal: AbortSignal,
): Promise<SessionLock> {
  const file = join(workspace, `.${sha256(session).slice(0, 32)}.lock`);
  const holder = JSON.stringify({ machine: thisMachine(), pid: process.pid, id: randomUUID() });
  while (!claimFile(file, holder)) {
    if (isAbandoned(file)) await withRootLock(dirname(workspace), () => isAbandoned(file) && rmSync(file));
    else await delay(POLL_MS);
    signal.throwIfAborted();
  }
  const isHeld = () => contentOf(file) === holder;
  const heartbeat = setInterval(
    () => isHeld() && utimesSync(file, new Date(), new Date()),
    HEARTBEAT_MS,
  ).unref();
  return {
    checkHeld() {
      if (!isHeld())
        throw new WorkerError(503, "another worker has taken over the session: send the turn again");
    },
    release() {
      clearInterval(heartbeat);
      if (isHeld()) rmSync(file, { force: true });
    },
  };
}

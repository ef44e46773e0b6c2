import { chmodSync, linkSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { newToken } from "@clawsentry/common/crypto";
import { readText, writePrivate } from "@clawsentry/common/files";
import { isAlive } from "@clawsentry/common/process";
import { accepts } from "@clawsentry/hooks";
import type { StatePaths } from "./paths.js";

/** What a running gateway leaves for the other commands. */
export interface GatewayInfo {
  version: 1;
  pid: number;
  url: string;
  socket?: string;
  /** With TLS, the certificate that it serves. */
  certFile?: string;
}

/** Creates the state directory, and makes sure that no other user can enter it. */
export function prepareStateDir({ stateDir }: StatePaths): void {
  try {
    mkdirSync(stateDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Error(
      `Cannot create the state directory ${stateDir} (${(error as NodeJS.ErrnoException).code})`,
    );
  }
  const user = process.getuid?.();
  const { uid, mode } = statSync(stateDir);
  if (user === undefined) return;
  // A shared folder such as /tmp is not ours to close to others.
  if (mode & 0o1000 || (uid !== user && uid !== 0)) {
    throw new Error(
      `The state directory ${stateDir} is shared, or another user's; set CS_STATE_DIR to your own`,
    );
  }
  if (uid === user && mode & 0o077) chmodSync(stateDir, 0o700);
}

/** The prefix lets redaction and the output scan know one wherever it turns up. */
export const readIfThere = (path: string) => readText(path)?.trim();

export const writePrivately = (path: string, text: string, publish?: (draft: string, path: string) => void) =>
  writePrivate(path, `${text}\n`, publish);

export const readOperatorToken = (paths: StatePaths) => readIfThere(paths.operatorToken) || undefined;

export function replaceOperatorToken(paths: StatePaths): string {
  const token = newToken();
  prepareStateDir(paths);
  writePrivately(paths.operatorToken, token, renameSync);
  return token;
}

/** The stored token, made on first use. Processes that race for it all get the same one. */
export function ensureOperatorToken(paths: StatePaths): string {
  prepareStateDir(paths);
  if (readIfThere(paths.operatorToken) === undefined) {
    try {
      writePrivately(paths.operatorToken, newToken(), linkSync);
    } catch {
      // Another process won, or this file system has no links.
    }
  }
  return readOperatorToken(paths) ?? replaceOperatorToken(paths);
}

function announce(file: string, facts: object): () => void {
  const text = JSON.stringify({ version: 1, pid: process.pid, ...facts });
  writePrivately(file, text, renameSync);
  return () => {
    if (readIfThere(file) === text) rmSync(file);
  };
}

/** Says that this process is the gateway. Returns a function that takes it back. */
export const announceGateway = (paths: StatePaths, address: Omit<GatewayInfo, "version" | "pid">) =>
  announce(paths.gatewayInfo, address);

/** What a serving local agent leaves, so that the dashboard's chat page can reach it. */
interface AgentInfo {
  url: string;
  token: string;
  workspace: string;
}

const agentFile = ({ stateDir }: StatePaths) => join(stateDir, "agent.json");

export function announceAgent(paths: StatePaths, info: AgentInfo): () => void {
  prepareStateDir(paths);
  return announce(agentFile(paths), info);
}

export function runningAgent(paths: StatePaths): AgentInfo | undefined {
  const text = readIfThere(agentFile(paths));
  const info: (AgentInfo & { pid: number }) | undefined = text ? JSON.parse(text) : undefined;
  return info && isAlive(info.pid) ? info : undefined;
}

/** A killed process leaves its file, and its process id may be reused. */
async function running<Info extends { pid: number; socket?: string }>(
  file: string,
): Promise<Info | undefined> {
  const text = readIfThere(file);
  const info: Info | undefined = text ? JSON.parse(text) : undefined;
  return info && isAlive(info.pid) && (!info.socket || (await accepts(info.socket))) ? info : undefined;
}

/** Sends SIGTERM, and says whether the process has gone within `patienceMs`. */
async function stop(pid: number, file: string, patienceMs: number): Promise<boolean> {
  const announced = readIfThere(file);
  process.kill(pid, "SIGTERM");
  // It withdraws its file last of all. Its process id lingers until its parent notices.
  for (const giveUp = Date.now() + patienceMs; isAlive(pid) && readIfThere(file) === announced; ) {
    if (Date.now() > giveUp) return false;
    await delay(10);
  }
  return true;
}

/** The gateway of this state directory. */
export const runningGateway = (paths: StatePaths) => running<GatewayInfo>(paths.gatewayInfo);

/** Asks the running gateway to stop, and waits until it has. Returns its process id, if one was running. */
export async function stopGateway(paths: StatePaths, patienceMs = 60_000): Promise<number | undefined> {
  const pid = (await runningGateway(paths))?.pid;
  if (pid !== undefined && !(await stop(pid, paths.gatewayInfo, patienceMs)))
    throw new Error(`The gateway (process ${pid}) has not stopped`);
  return pid;
}

interface ResidentInfo {
  pid: number;
  socket: string;
  /** Its SQLite file, or `postgresql`. */
  database: string;
}

/** Longer than it waits for the calls under way. */
const RESIDENT_PATIENCE_MS = 12_000;

const residentFile = ({ socket }: StatePaths) => `${socket}.json`;

export const announceResident = (paths: StatePaths, database: string) =>
  announce(residentFile(paths), { socket: paths.socket, database });

/** The resident judge on this socket. A gateway that took the socket after it was killed is not it. */
export async function runningResident(paths: StatePaths): Promise<ResidentInfo | undefined> {
  if ((await runningGateway(paths))?.socket === paths.socket) return undefined;
  return running<ResidentInfo>(residentFile(paths));
}

/** Ends the resident judge, by force if it hangs. Returns its process id, if one was running. */
export async function stopResident(paths: StatePaths): Promise<number | undefined> {
  const pid = (await runningResident(paths))?.pid;
  if (pid !== undefined && !(await stop(pid, residentFile(paths), RESIDENT_PATIENCE_MS)))
    process.kill(pid, "SIGKILL");
  return pid;
}

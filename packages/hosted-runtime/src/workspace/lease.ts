import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, readlinkSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { processState } from "@clawsentry/common/process";
import * as v from "valibot";
import { nowInSeconds, readJsonFile, replaceJsonFile } from "./marker.js";

const LEASE_FILE = ".clawsentry-worker.json";
export const HEARTBEAT_MS = 30_000;
const SILENT_SECONDS = 300;

const Holder = v.object({
  v: v.literal(1),
  id: v.string(),
  machine: v.string(),
  pid: v.number(),
  seen_at: v.number(),
});
type Holder = v.InferOutput<typeof Holder>;

function nameMachine(): string {
  const [namespace, boot] = ["/proc/self/ns/pid", "/proc/sys/kernel/random/boot_id"];
  if (!existsSync(namespace) || !existsSync(boot)) return hostname();
  return `${hostname()} ${readlinkSync(namespace)} ${readFileSync(boot, "utf8").trim()}`;
}

let machineName: string | undefined;

/** A process id means the same only on one boot of one host, in one container. */
export function thisMachine(): string {
  machineName ??= nameMachine();
  return machineName;
}

function holderOf(workspace: string): Holder | undefined {
  const holder = readJsonFile(Holder, join(workspace, LEASE_FILE));
  return typeof holder === "object" ? holder : undefined;
}

function isGone({ machine, pid, seen_at }: Holder, ttlSeconds: number): boolean {
  const silence = nowInSeconds() - seen_at;
  if (machine !== thisMachine()) return silence > SILENT_SECONDS;
  // A process with that id may be the worker, paused, or in the end a stranger.
  return processState(pid) === "gone" || silence > Math.max(ttlSeconds, SILENT_SECONDS);
}

/** Only a lease can show that a worker is gone. A workspace without one may be another program's. */
export function isAbandoned(workspace: string, ttlSeconds: number): boolean {
  const holder = holderOf(workspace);
  return holder !== undefined && isGone(holder, ttlSeconds);
}

export function dropLease(workspace: string): void {
  rmSync(join(workspace, LEASE_FILE), { force: true });
}

/** Says, beside the marker, which process uses the workspace. Two of one owner overlap during a restart. */
export class Lease {
  private readonly id = randomUUID();
  private predecessor?: Holder;

  constructor(
    private readonly workspace: string,
    private readonly ttlSeconds: number,
  ) {}

  take(): void {
    this.predecessor = holderOf(this.workspace);
    this.write();
  }

  renew(): void {
    if (!this.rival(holderOf(this.workspace))) this.write();
  }

  /** Says whether the workspace is now unused. If not, the lease stays with the other worker. */
  release(): boolean {
    const other = this.rival(holderOf(this.workspace)) ?? this.rival(this.predecessor);
    if (other) this.write(other);
    return !other;
  }

  private rival(holder: Holder | undefined): Holder | undefined {
    return holder && holder.id !== this.id && !isGone(holder, this.ttlSeconds) ? holder : undefined;
  }

  private write(other?: Holder): void {
    const own = { v: 1, id: this.id, machine: thisMachine(), pid: process.pid, seen_at: nowInSeconds() };
    replaceJsonFile(join(this.workspace, LEASE_FILE), other ?? own);
  }
}

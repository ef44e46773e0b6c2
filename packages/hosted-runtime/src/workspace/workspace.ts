import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { WorkerError } from "@clawsentry/hosted-contract";
import { HEARTBEAT_MS, Lease } from "./lease.js";
import { withRootLock } from "./lock.js";
import {
  checkWorkspaceId,
  MARKER_FILE,
  MARKER_SCHEMA,
  type Marker,
  nowInSeconds,
  ownerOf,
  readMarker,
  writeMarker,
} from "./marker.js";
import { claimSlot, cleanRoot, type RootLimits, terminate } from "./root.js";
import { lockSession, type SessionLock } from "./session-lock.js";
import { sizeMeter } from "./size.js";

export interface WorkspaceOptions extends RootLimits {
  path: string;
  /** The supervisor's stable id for it. */
  id: string;
  maxBytes: number;
  /** Deletes some of what can be done without, when the workspace is over its size. Says whether there was any. */
  makeRoom?(): Promise<boolean>;
  onWarning(message: string): void;
}

export interface Workspace {
  /** The real path. */
  readonly path: string;
  /** Why it takes no turn, if it does not. */
  trouble(): Promise<{ status: "terminated" | "full"; refusal: WorkerError } | undefined>;
  lockSession(session: string, signal: AbortSignal): Promise<SessionLock>;
  /** Before a turn. Throws the refusal of any trouble. */
  enter(): Promise<void>;
  /** After a turn. The turn has happened by then, so trouble is only a warning. */
  leave(): Promise<void>;
  /** Frees the slot. The files stay until cleanup takes them. */
  terminate(): Promise<void>;
  close(): Promise<void>;
}

/** Turns come faster than it is worth taking the lock. */
const TOUCH_INTERVAL_MS = 1000;

/** The path without links, even if its end does not exist yet. */
export function realPathOf(given: string): string {
  const path = resolve(given);
  return existsSync(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}

function admit(workspace: string, owner: string, limits: RootLimits): void {
  const found = readMarker(workspace);
  if (found === "invalid")
    throw new Error(`${join(workspace, MARKER_FILE)} is not a valid marker for this folder.`);
  const known = found === "absent" ? undefined : found;
  if (known && known.owner !== owner)
    throw new Error(`${workspace} belongs to another owner: check the workspace id.`);
  if (known?.status !== "active") claimSlot(workspace, limits);
  mkdirSync(workspace, { recursive: true, mode: 0o700 });
  const now = nowInSeconds();
  writeMarker({
    schema: MARKER_SCHEMA,
    workspace_id: known?.workspace_id ?? randomUUID(),
    workspace,
    owner,
    status: "active",
    created_at: known?.created_at ?? now,
    last_access_at: now,
    terminated_at: null,
  });
}

/** Takes a slot under the workspace's parent, or rejects, and keeps that parent clean until it is closed. */
export async function openWorkspace(options: WorkspaceOptions): Promise<Workspace> {
  const { id, maxBytes, onWarning } = options;
  checkWorkspaceId(id);
  const path = realPathOf(options.path);
  mkdirSync(dirname(path), { recursive: true });
  const owner = ownerOf(path, id);
  const lease = new Lease(path, options.ttlSeconds);
  const locked = (work: () => unknown) => withRootLock(dirname(path), work);
  const warn = (error: Error) => onWarning(`Workspace ${path}: ${error.message}`);
  await locked(() => {
    admit(path, owner, options);
    lease.take();
    return cleanRoot(path, options, onWarning);
  });

  function activeMarker(): Marker | undefined {
    const marker = readMarker(path);
    return typeof marker === "object" && marker.owner === owner && marker.status === "active"
      ? marker
      : undefined;
  }

  const ifActive = (change: (marker: Marker) => void) =>
    locked(() => {
      const marker = activeMarker();
      if (marker) change(marker);
    }).catch(warn);

  let touchedAt = 0;
  async function touch(): Promise<void> {
    if (Date.now() - touchedAt < TOUCH_INTERVAL_MS) return;
    touchedAt = Date.now();
    await ifActive((marker) => writeMarker({ ...marker, last_access_at: nowInSeconds() }));
  }

  let upkeep: Promise<unknown> = Promise.resolve();
  const heartbeat = setInterval(() => {
    upkeep = locked(() => {
      if (activeMarker()) lease.renew();
      return cleanRoot(path, options, onWarning);
    }).catch(warn);
  }, HEARTBEAT_MS).unref();

  let terminated = false;
  const end = (marker: Marker) => terminate({ ...marker, last_access_at: nowInSeconds() });

  const inactive = () => new WorkerError(503, "the workspace is not active: start a worker on it again");

  const size = sizeMeter(path, maxBytes);

  async function trouble(): ReturnType<Workspace["trouble"]> {
    if (terminated || !activeMarker()) return { status: "terminated", refusal: inactive() };
    let bytes = size();
    while (bytes > maxBytes && (await options.makeRoom?.())) bytes = size();
    if (bytes <= maxBytes) return undefined;
    const detail = `the workspace holds ${bytes} bytes, over its size limit of ${maxBytes}`;
    return { status: "full", refusal: new WorkerError(507, detail) };
  }

  return {
    path,
    trouble,
    lockSession: (session, signal) =>
      existsSync(path) ? lockSession(path, session, signal) : Promise.reject(inactive()),
    async enter() {
      const found = await trouble();
      if (found) throw found.refusal;
      await touch();
    },
    leave: touch,
    async terminate() {
      terminated = true;
      await ifActive(end);
    },
    async close() {
      clearInterval(heartbeat);
      await upkeep;
      if (activeMarker()) await ifActive((marker) => lease.release() && end(marker));
    },
  };
}

import { existsSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Approval, Store, Transaction } from "@clawsentry/store";
import { closeApproval, openApproval } from "../approvals/ledger.js";
import { publish } from "../publish.js";
import { type Entry, pathsIn, readEntries, readMemory } from "./read.js";

/** How many entries of a file are in the store. It commits with them, so none is imported twice. */
const progressKey = (id: string) => `supervisor:journal:${id}`;

function importEntry(tx: Transaction, entry: Entry, approvals: Map<string, Approval | undefined>): void {
  if (entry.kind === "answer") {
    const approval = approvals.get(entry.approvalId);
    if (approval?.state !== "pending") return;
    closeApproval(tx, approval, "resolved", { ...entry.answer, at: entry.at });
    approvals.set(approval.id, { ...approval, state: "resolved" });
    return;
  }
  const { record, notices, approval } = entry;
  const joins = approval !== undefined && approvals.get(approval.id) !== undefined;
  publish(tx, record, notices, joins || record.detail.source === "operator");
  if (!approval || joins) return;
  openApproval(tx, approval);
  approvals.set(approval.id, approval);
}

async function importRecords(store: Store, found: string): Promise<void> {
  // A session's file always has the same name, so it gets one that is its own.
  const file = found.endsWith(".jsonl") ? join(dirname(found), `${crypto.randomUUID()}.taken`) : found;
  renameSync(found, file);
  const { sessionId, entries } = readEntries(file);
  if (sessionId === undefined) return;
  await store.transact(sessionId, async (tx) => {
    const approvals = new Map<string, Approval | undefined>();
    for (const entry of entries) {
      const id = entry.kind === "answer" ? entry.approvalId : entry.approval?.id;
      if (id && !approvals.has(id)) approvals.set(id, await store.approval(id));
    }
    const key = progressKey(basename(file));
    for (const entry of entries.slice((tx.state.get(key) as number | undefined) ?? 0))
      importEntry(tx, entry, approvals);
    tx.state.set(key, entries.length);
  });
}

async function importMemory(store: Store, folder: string): Promise<void> {
  const { sessionId, head, changes } = readMemory(folder);
  if (sessionId === undefined || head === undefined) return;
  await store.transact(sessionId, ({ state }) => {
    if (state.get(progressKey(head))) return;
    for (const [key, value] of changes) state.set(key, value);
    state.set(progressKey(head), 1);
  });
}

/** Several processes may do this at once. What cannot be imported stays, and holds up nothing else. */
export async function importJournal(store: Store, directory: string, warn: (problem: string) => void) {
  let complete = true;
  const steps = [
    ["records", importRecords],
    ["sessions", importMemory],
  ] as const;
  for (const [folder, importOne] of steps) {
    for (const path of pathsIn(join(directory, folder))) {
      await importOne(store, path).catch((error: NodeJS.ErrnoException) => {
        complete = false;
        if (error.code !== "ENOENT") warn(`${path} could not be imported: ${error.message}`);
      });
    }
  }
  if (complete && existsSync(directory)) rmSync(directory, { recursive: true, force: true });
}

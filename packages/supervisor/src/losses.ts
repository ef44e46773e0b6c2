import type { ScanResult } from "@clawsentry/engine";
import type { NewRecord, Transaction } from "@clawsentry/store";
import { addAlert } from "./publish.js";

/** Alerts to what the comparison of the disk found after a call. */
export function alertLosses(tx: Transaction, record: NewRecord, { loss, pruned }: ScanResult): void {
  const { at, session_id, event_id, tool: tool_name } = record;
  if (loss) {
    const { checkpoint, files, paths, message } = loss;
    const details = {
      event_id,
      tool_name,
      checkpoint,
      files,
      paths,
      restore: `clawsentry undo ${checkpoint}`,
    };
    addAlert(tx, { at, session_id, risk: "high" }, { metric: "work_lost", message, details });
  }
  if (pruned) {
    const count = pruned.length === 1 ? "a checkpoint" : `${pruned.length} checkpoints`;
    const message = `The undo history is full, and dropped ${count} of the last day with the only copy of what a call replaced`;
    const details = { checkpoints: pruned.slice(0, 20) };
    addAlert(tx, { at, session_id, risk: "medium" }, { metric: "history_pruned", message, details });
  }
}

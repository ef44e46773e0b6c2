import { type Signal, signal } from "@preact/signals";

/** What the operator has begun to write in answer to one call. */
interface Draft {
  mode?: "deny" | "edit";
  message?: string;
  edit?: string;
}

const drafts = new Map<string, Signal<Draft>>();

/** It outlives the card, which goes when another row or page is opened. */
export function draftOf(approvalId: string) {
  const draft = drafts.get(approvalId) ?? signal<Draft>({});
  drafts.set(approvalId, draft);
  const change = (changes: Draft) => {
    draft.value = { ...draft.peek(), ...changes };
  };
  return [draft.value, change] as const;
}

export const dropDraft = (approvalId: string) => drafts.delete(approvalId);

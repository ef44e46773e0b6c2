import { clip } from "@clawsentry/common";
import type { ContextBinding } from "@clawsentry/mcp";
import type { ModelToolCall } from "@clawsentry/models";

const MAX_LISTED = 100;
const MAX_ARGUMENT_CHARS = 300;

/** The same person sees the same campaign in the same role, though what they may act for can differ. */
export function isSameView(a: ContextBinding | undefined, b: ContextBinding): boolean {
  const keys = [
    "domain",
    "campaign_id",
    "principal_fingerprint",
    "role",
    "audience",
    "branch_id",
    "timeline_epoch",
  ] as const;
  return keys.every((key) => a?.[key] === b[key]);
}

/** A turn's successful calls. A context switch drops them from view, and the model would make them again. */
export class Progress {
  readonly #done: { call: ModelToolCall; binding?: ContextBinding }[] = [];

  add(call: ModelToolCall, binding: ContextBinding | undefined): void {
    this.#done.push({ call, binding });
  }

  /** Results are never repeated, and arguments only if they were written for the same view. */
  report(binding: ContextBinding, skipped: readonly ModelToolCall[]): string | undefined {
    if (this.#done.length <= 1 && skipped.length === 0) return undefined;
    const lines = this.#done.map(({ call, binding: then }, index) => {
      const shown = isSameView(then, binding) ? ` ${clip(call.arguments, MAX_ARGUMENT_CHARS)}` : "";
      return `${index + 1}. ${call.name}${shown}`;
    });
    return [
      "The campaign's context changed while you worked on the first request below, so your earlier steps are hidden.",
      "These calls of yours for that request succeeded. Do not repeat those that changed something:",
      ...lines.slice(-MAX_LISTED),
      ...(skipped.length > 0
        ? [
            `These were skipped and did not run, so make them again if they are still needed: ${skipped.map(({ name }) => name).join(", ")}.`,
          ]
        : []),
    ].join("\n");
  }
}

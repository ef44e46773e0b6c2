import type { ContextBinding } from "@clawsentry/mcp";
import type { Message } from "@clawsentry/models";
import type { SessionView } from "../types.js";
import type { SessionRecord } from "./record.js";

export function isPrivate(binding: ContextBinding | undefined): boolean {
  return binding !== undefined && binding.memory_policy !== "standard";
}

export class Session implements SessionView {
  messages: Message[] = [];
  summary?: string;
  binding?: ContextBinding;
  turn?: string;

  constructor(
    readonly key: string,
    private readonly save: (record: SessionRecord) => void = () => {},
  ) {}

  get campaignPrivate(): boolean {
    return isPrivate(this.binding);
  }

  /** Saves first, so that memory never runs ahead of the disk. */
  append(change: SessionRecord): void {
    const record = { turn: this.turn, binding: this.binding, ...change };
    this.save(record);
    this.apply(record);
  }

  apply({ messages, turn, binding, base }: SessionRecord): void {
    // Every record names its binding, so losing the record of a switch does not undo the switch.
    if (base || binding?.context_epoch !== this.binding?.context_epoch) {
      this.messages = [...(base?.messages ?? [])];
      this.summary = base?.summary;
    }
    if (!base) this.messages.push(...messages);
    this.turn = turn;
    this.binding = binding;
  }
}

import { createHash } from "node:crypto";
import { canonicalJson } from "@clawsentry/auth-context";
import { type CheckedTurnRequest, type TurnResponse, WorkerError } from "@clawsentry/hosted-contract";
import type { CallEntry } from "./call-entry.js";
import type { Journal } from "./journal.js";
import { responseOf, type TurnEnd } from "./response.js";
import { nameOf } from "./seal.js";

/** The last write that the model has come to, in the attempt that a retry would go on with. */
interface Cursor {
  position: number;
  callId?: string;
}

/** Format 1 has no positions, and a whole `response` in place of the `ending`. */
type Entry = Partial<{ cursor: Cursor; ending: TurnEnd; response: TurnResponse }> &
  ((Omit<CallEntry, "position"> & { position?: number }) | { call?: undefined });

export const digestOf = (value: unknown) => createHash("sha256").update(canonicalJson(value)).digest();

export const callHash = (tool: string, input: unknown) => digestOf([tool, input]).toString("hex");

/** A trusted context without what a supervisor makes anew for each attempt. */
export function lastingContext({ trusted_context }: CheckedTurnRequest) {
  const {
    expires_at: _expiry,
    traceparent: _parent,
    tracestate: _state,
    baggage: _baggage,
    ...lasting
  } = trusted_context;
  return lasting;
}

/** The same for each attempt at a turn. It is never stored. */
export function turnKey(request: CheckedTurnRequest): Buffer {
  const { stream: _stream, trusted_context: _context, response_contract, ...body } = request;
  return digestOf([body, lastingContext(request), { ...response_contract, activity_callback: undefined }]);
}

/** What a turn has done, over all of its attempts. */
export class Progress {
  readonly id: string;
  /** By position. A damaged line leaves a gap. */
  private readonly positions: CallEntry[] = [];
  private readonly earlier: readonly CallEntry[];
  cursor: Cursor = { position: -1 };
  response?: TurnResponse;

  constructor(
    private readonly journal: Journal,
    private readonly key: Buffer,
    /** Throws if another worker has taken over the session, and so has given out the next positions. */
    private readonly checkHeld: () => void,
  ) {
    this.id = nameOf(key);
    const entries = journal.entries(key);
    if (!entries) {
      throw new WorkerError(
        410,
        "this turn has run, and its record is no longer kept, so it is not run again",
      );
    }
    for (const entry of entries) this.apply(entry as Entry);
    this.earlier = this.calls;
  }

  get calls(): CallEntry[] {
    return this.positions.filter(Boolean);
  }

  get nextPosition(): number {
    return this.positions.length;
  }

  get structuredOutput(): Record<string, unknown> | undefined {
    return this.calls.find((entry) => entry.submitted)?.submitted;
  }

  get revision(): number | undefined {
    const revisions = this.calls.flatMap((entry) => entry.revision ?? []);
    return revisions.length > 0 ? Math.max(...revisions) : undefined;
  }

  /** Whether an earlier attempt made this very call. For those that do no harm when they are left out. */
  wasMade(call: string): boolean {
    return this.earlier.some((entry) => entry.call === call);
  }

  /** Saves first: a write that could not be recorded is not sent. */
  record(entry: Entry): void {
    this.checkHeld();
    const placed = entry.call ? { position: this.nextPosition, ...entry } : entry;
    this.journal.append(this.key, placed);
    this.apply(placed);
  }

  /** The model starts the turn anew, and so will come to each recorded write again. */
  rewind(): void {
    if (this.cursor.position >= 0) this.record({ cursor: { position: -1 } });
  }

  private apply({ cursor = this.cursor, ending, response, ...entry }: Entry): void {
    this.cursor = cursor;
    if (entry.call !== undefined) {
      const { position = this.nextPosition } = entry;
      this.positions[position] = { ...this.positions[position], ...entry, position };
    }
    this.response = ending ? responseOf(ending, this) : response;
  }
}

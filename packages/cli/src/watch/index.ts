import { once } from "node:events";
import type { Writable } from "node:stream";
import type { StreamEvent } from "@clawsentry/supervisor";
import { gatewayClient } from "../operator/client.js";
import type { GatewayAddress } from "../operator/locate.js";
import { type Look, visibleJson } from "../terminal/text.js";
import { UsageError } from "../usage-error.js";
import { follow } from "./follow.js";
import { type Input, listenForKeys } from "./keyboard.js";
import { Prompter } from "./prompter.js";
import { EVENT_TYPES, type FeedStyle, isPriority, isRoutine, renderEvent } from "./render.js";

export interface WatchOptions extends FeedStyle {
  locate(): Promise<GatewayAddress | undefined>;
  output: Writable;
  look: Look;
  signal: AbortSignal;
  /** For messages about the connection, which are no part of the feed. */
  onStatus(message: string): void;
  /** Event types with commas between. */
  filter?: string;
  session?: string;
  minRisk?: string;
  /** How many earlier events to start with. */
  replay?: number;
  priorityOnly?: boolean;
  json?: boolean;
  /** Attach as an operator, and answer approvals from the keyboard. */
  interactive?: { input: Input; by: string; onQuit(): void };
}

const APPROVAL_EVENTS = ["defer_pending", "defer_resolved"];

function parseTypes(filter: string | undefined): string[] | undefined {
  const types = filter?.toLowerCase().match(/[^,\s]+/g) ?? undefined;
  const stranger = types?.find((type) => !EVENT_TYPES.includes(type));
  if (stranger)
    throw new UsageError(`There is no event type "${stranger}". There are: ${EVENT_TYPES.join(", ")}.`);
  return types;
}

function interact({ output, look, interactive }: WatchOptions) {
  if (!interactive) return undefined;
  const keyboard = listenForKeys(interactive.input, output, (key) => {
    // In raw mode, Ctrl-C and Ctrl-D arrive as keys.
    if ("\x03\x04q".includes(key)) interactive.onQuit();
    else void prompter.press(key);
  });
  const write = (text: string) => void output.write(`${text}\n`);
  const prompter = new Prompter({ look, by: interactive.by, askLine: keyboard.askLine, write });
  return { keyboard, prompter };
}

/** Shows a gateway's events until the signal aborts. */
export async function watch(options: WatchOptions): Promise<void> {
  const { output, look, onStatus } = options;
  const types = parseTypes(options.filter);
  const wanted = (event: StreamEvent) => {
    if (options.priorityOnly && !isPriority(event)) return false;
    if (types && !types.includes(event.type) && event.type !== "gap") return false;
    return options.json || options.verbose || (types && event.type !== "decision") || !isRoutine(event);
  };
  const { keyboard, prompter } = interact(options) ?? {};
  try {
    await follow({
      locate: options.locate,
      signal: options.signal,
      query: {
        types: types && [...new Set([...types, ...(prompter ? APPROVAL_EVENTS : [])])].join(","),
        session_id: options.session,
        min_risk: options.minRisk,
        replay: options.replay?.toString(),
        operator: String(prompter !== undefined),
      },
      onConnect(address) {
        onStatus(`Watching ${address.socketPath ?? address.url}. Press Ctrl-C to stop.`);
        if (prompter) prompter.operator = gatewayClient(address);
        prompter?.refresh();
      },
      onLoss: (reason) => onStatus(`${reason}. Waiting for it…`),
      async onEvents(events) {
        const lines = events
          .filter(wanted)
          .map((event) => (options.json ? visibleJson(event) : renderEvent(event, look, options)));
        if (events.some(({ type }) => APPROVAL_EVENTS.includes(type))) prompter?.refresh();
        if (lines.length === 0) return;
        if (prompter) prompter.print(lines);
        else if (!output.write(`${lines.join("\n")}\n`))
          await once(output, "drain", { signal: options.signal });
      },
    });
  } finally {
    keyboard?.close();
  }
}

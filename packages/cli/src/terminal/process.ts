import type { Writable } from "node:stream";
import type { Config } from "../config/read.js";
import { createLook, type Look, visible } from "./index.js";

/** `color` is false after `--no-color`. */
export function lookOf({ environment }: Config, color = true): Look {
  const { stdout } = process;
  const suits = environment.FORCE_COLOR
    ? environment.FORCE_COLOR !== "0"
    : stdout.isTTY && stdout.hasColors(environment);
  return createLook(color && Boolean(suits), stdout.columns || 200);
}

export function warn(message: string): void {
  process.stderr.write(`clawsentry: ${visible(message)}\n`);
}

/** Aborts on Ctrl-C or SIGTERM, so that the command can finish tidily. A second signal ends it at once. */
export function stopOnSignal(signals: readonly NodeJS.Signals[] = ["SIGINT", "SIGTERM"]): AbortController {
  const stop = new AbortController();
  const onSignal = () => {
    // Not at once: the lock libraries end the process when they find no listener but their own.
    setImmediate(() => {
      for (const name of signals) process.off(name, onSignal);
    });
    stop.abort(new Error("Interrupted."));
  };
  for (const name of signals) process.on(name, onSignal);
  return stop;
}

/** Aborts when this process is asked to end, so that it can end its children first. */
export const stopSignal = (): AbortSignal => stopOnSignal(["SIGINT", "SIGTERM", "SIGHUP"]).signal;

/** Node writes to a terminal synchronously, so one paused with Ctrl-S would stall a gateway's verdicts. */
export function unblockingOutput(): Writable {
  const { stdout } = process;
  if (!stdout.isTTY) return stdout;
  const stream = process
    .getBuiltinModule("node:fs")
    .createWriteStream("", { fd: stdout.fd, autoClose: false });
  return Object.assign(
    stream.on("error", () => {}),
    { columns: stdout.columns },
  );
}

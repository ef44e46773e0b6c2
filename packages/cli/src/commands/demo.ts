import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readConfig } from "../config/read.js";
import { createWorkspace, play, standInModel } from "../demo/index.js";
import { startGateway } from "../gateway/run.js";
import { openBrowser } from "../index.js";
import type { Define } from "../program/app.js";
import { lookOf, stopOnSignal, warn } from "../terminal/process.js";

const PACE_MS = 400;

interface Flags {
  port: string;
  fast?: boolean;
  openBrowser: boolean;
}

export const define: Define = (command, app) => {
  command
    .option("--port <port>", "the port to listen on, in place of a free one", "0")
    .option("--fast", "play with no pauses")
    .option("--no-open-browser", "only print the dashboard's link");
  command.action(async (flags: Flags) => {
    const { signal } = stopOnSignal();
    const stopped = once(signal, "abort");
    const look = lookOf(app.config());
    const home = realpathSync(mkdtempSync(join(tmpdir(), "demo-")));
    process.once("exit", () => rmSync(home, { recursive: true, force: true }));
    // Closing the terminal is an ordinary way to end a demo.
    process.once("SIGHUP", () => process.exit());

    // None of the user's settings apply, so nothing reaches their database, policy or model.
    const settings = {
      CS_HTTP_PORT: flags.port,
      CS_DEFER_TIMEOUT_S: "900",
      AHP_SESSION_ENFORCEMENT_ENABLED: "true",
      AHP_SESSION_ENFORCEMENT_ACTION: "block",
    };
    const config = readConfig(settings, undefined, { environment: {}, home });
    const gateway = await startGateway(config, { version: app.version, model: standInModel });
    const link = `${gateway.url}/ui?window=5m#token=${gateway.operatorToken}`;
    console.log(`Three made-up agents are at work. Their calls are judged, and never run.\n\n  ${link}\n`);
    console.log("Answer the deferred calls there. Ctrl-C ends the demo and deletes its data.\n");
    if (flags.openBrowser && process.stdout.isTTY) openBrowser(link, warn);

    try {
      await play({
        gateway: { url: gateway.url, token: gateway.operatorToken },
        cwd: createWorkspace(home),
        paceMs: flags.fast ? 0 : PACE_MS,
        signal,
        look,
        print: console.log,
      });
      console.log("\nThe agents have finished. The dashboard stays up until Ctrl-C.");
      await stopped;
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      await gateway.close();
    }
  });
};

import { once } from "node:events";
import { addServerFlags, type ServerFlags, serverSettings } from "../gateway/flags.js";
import { startGateway } from "../gateway/run.js";
import type { Define } from "../program/app.js";
import { stopOnSignal } from "../terminal/process.js";

export const define: Define = (command, app) => {
  addServerFlags(command).action(async (flags: ServerFlags) => {
    const stopped = once(stopOnSignal().signal, "abort");
    const gateway = await startGateway(app.config(serverSettings(flags)), {
      noAuth: !flags.auth,
      version: app.version,
    });
    console.log(`ClawSentry is listening on ${[gateway.url, gateway.socket].filter(Boolean).join(" and ")}`);
    await stopped;
    await gateway.close();
  });
};

import { UsageError } from "../index.js";
import { operatorName } from "../operator/connect.js";
import type { Define } from "../program/app.js";
import { lookOf, stopSignal } from "../terminal/process.js";
import { addPlaceFlags, openAgent, type PlaceFlags, setupOf } from "./open.js";
import { answerOnce, chat } from "./terminal/chat.js";

interface Flags extends PlaceFlags {
  message?: string;
  session?: string;
}

export const define: Define = (command, app) => {
  addPlaceFlags(command)
    .option("-m, --message <text>", "answer this one message, and end")
    .option("-s, --session <name>", "the conversation (default: the last one)")
    .action(async ({ message, session, ...place }: Flags) => {
      if (message?.trim() === "") throw new UsageError("The message is empty");
      const signal = stopSignal();
      const config = app.config();
      const agent = await openAgent(config, await setupOf(config, place));
      const { stdin: input, stdout: output, stderr: errors } = process;
      const terminal = { input, output, errors, session, signal, look: lookOf(config), by: operatorName() };
      const talking = message === undefined ? chat(agent, terminal) : answerOnce(agent, message, terminal);
      const status = await talking.finally(agent.close);
      // A verdict that nobody waits for any more must not keep this process.
      errors.write("", () => output.write("", () => process.exit(status)));
    });
};

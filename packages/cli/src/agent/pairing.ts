import { managePairing } from "@clawsentry/local-agent";
import type { Define } from "../program/app.js";
import { visible } from "../terminal/index.js";
import { addPlaceFlags, setupOf } from "./open.js";

export const define: Define = (command, app) => {
  addPlaceFlags(command)
    .argument("[words...]", "approve CODE, deny CODE or revoke CHANNEL ID; nothing lists them")
    .action(async (words: string[]) => {
      const answer = await managePairing(await setupOf(app.config(), command.optsWithGlobals()), words);
      console.log(answer.split("\n").map(visible).join("\n"));
    });
};

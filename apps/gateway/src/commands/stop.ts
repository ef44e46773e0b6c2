import { stopGateway, stopResident } from "@clawsentry/cli/state";
import type { Define } from "../app.js";

export const define: Define = (command, app) => {
  command.action(async () => {
    const { paths } = app.config();
    const resident = await stopResident(paths);
    const gateway = await stopGateway(paths);
    if (resident)
      console.log(`Stopped the resident judge (process ${resident}). The next hook starts another.`);
    if (gateway) console.log(`Stopped the gateway (process ${gateway}).`);
    if (!resident && !gateway) console.log("No gateway is running.");
  });
};

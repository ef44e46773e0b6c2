import type { Define } from "../program/app.js";
import { stopGateway, stopResident } from "../state.js";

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

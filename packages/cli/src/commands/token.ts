import { UsageError } from "../index.js";
import type { Define } from "../program/app.js";
import { ensureOperatorToken, replaceOperatorToken, runningGateway, stopResident } from "../state.js";

export const define: Define = (command, app) => {
  command
    .option("--rotate", "replace the stored token with a new one")
    .action(async (flags: { rotate?: boolean }) => {
      const { settings, paths } = app.config();
      if (!flags.rotate) return console.log(settings.CS_OPERATOR_TOKEN ?? ensureOperatorToken(paths));
      if (settings.CS_OPERATOR_TOKEN) throw new UsageError("CS_OPERATOR_TOKEN is set, so change it there");
      if (await runningGateway(paths)) {
        throw new UsageError(
          "The running gateway would go on taking the old token. Run `clawsentry stop` first.",
        );
      }
      console.log(replaceOperatorToken(paths));
      await stopResident(paths);
    });
};

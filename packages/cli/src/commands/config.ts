import { Argument } from "commander";
import { SETTINGS } from "../config/index.js";
import { unsupportedSettings } from "../config/unsupported.js";
import type { Define } from "../program/app.js";
import { settingsOf, showValue } from "../settings/index.js";
import { table, visibleJson } from "../terminal/index.js";
import { lookOf, warn } from "../terminal/process.js";

export const define: Define = (command, app) => {
  command
    .addArgument(new Argument("[action]", "only `show`, the default").choices(["show"]))
    .option("--changed", "only the settings that are not at their default")
    .option("--json", "print them as JSON")
    .action((_, flags: { changed?: boolean; json?: boolean }) => {
      const config = app.config();
      const { settings, paths, origins } = config;
      const values: Record<string, unknown> = {
        ...settings,
        CS_STATE_DIR: paths.stateDir,
        CS_UDS_PATH: paths.socket,
        CS_TRAJECTORY_DB_PATH: paths.database,
      };
      const rows = settingsOf(SETTINGS)
        .filter(([name]) => !flags.changed || origins[name])
        .map(([name, setting]) => ({
          name,
          setting,
          value: showValue(setting, values[name]),
          source: origins[name] ?? "default",
        }));
      if (flags.json) {
        console.log(
          visibleJson(
            Object.fromEntries(rows.map(({ name, value, source }) => [name, { value, source }])),
            2,
          ),
        );
      } else {
        const cells = rows.map(({ name, setting, value, source }) => [
          name,
          source,
          value || `(${setting.otherwise?.replaceAll("`", "") ?? "unset"})`,
        ]);
        console.log(
          table(
            { ...lookOf(config), width: Number.POSITIVE_INFINITY },
            ["SETTING", "FROM", "VALUE"],
            cells,
          ).join("\n"),
        );
      }
      const unsupported = unsupportedSettings(config);
      if (unsupported) warn(unsupported);
    });
};

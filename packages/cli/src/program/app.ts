import type { Command } from "commander";
import { type Config, readConfig, type SettingFlags, type ThisProcess } from "../config/read.js";

/** What every command is handed. */
export interface App {
  version: string;
  /** Call it inside an action. `flags` beat the environment, which beats the env file. */
  config(flags?: SettingFlags): Config;
}

/** Each file in `commands/` exports one as `define`. */
export type Define = (command: Command, app: App) => void | Promise<void>;

export interface CommandEntry {
  name: string;
  aliases?: string[];
  group: "Guard" | "Operate" | "Set up" | "Host";
  summary: string;
  load(): Promise<{ define: Define }>;
}

/** What a bin knows of itself. */
export interface Start extends ThisProcess {
  args: readonly string[];
  version: string;
}

const withEnvFile = (command: Command) =>
  command.option("--env-file <file>", "read settings from this file of KEY=VALUE lines");

/** Makes subcommands that take `--env-file` after their own name too. */
export const subcommandsOf = (command: Command) => (name: string, description: string) =>
  withEnvFile(command.command(name).description(description)).on("option:env-file", (file) =>
    command.setOptionValue("envFile", file),
  );

export function createApp(command: Command, start: Start): App {
  withEnvFile(command);
  return { version: start.version, config: (flags = {}) => readConfig(flags, command.opts().envFile, start) };
}
